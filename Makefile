export PATH := $(CURDIR)/.tools/lint/bin:$(PATH)

# Each package is tested from its own folder.
override FZFA_DIR := $(abspath $(FZFA_DIR))
override FZFA_HARNESS_DIR := $(abspath $(FZFA_HARNESS_DIR))
export FZFA_DIR FZFA_HARNESS_DIR

.PHONY: build test lint bench

build:
	go build -o fzfa-trace ./cmd/fzfa-trace

test:
	@.ci/test

lint:
	@unformatted=$$(git ls-files -z '*.go' | xargs -0 gofmt -l) && test -z "$$unformatted" || \
	  { echo "gofmt would change or cannot read: $$unformatted"; exit 1; }
	go vet ./...
	golangci-lint run ./...
	.ci/lint-elisp

bench:
	EMACS=$$(.ci/find-emacs) go test -run '^$$' -bench . -timeout 30m ./...
