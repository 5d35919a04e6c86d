export PATH := $(CURDIR)/.tools/lint/bin:$(PATH)

# Each package is tested from its own folder.
override FZFA_DIR := $(abspath $(FZFA_DIR))
override FZFA_HARNESS_DIR := $(abspath $(FZFA_HARNESS_DIR))
override FZF_NATIVE_DIR := $(abspath $(FZF_NATIVE_DIR))
export FZFA_DIR FZFA_HARNESS_DIR FZF_NATIVE_DIR

.PHONY: build test test-real lint bench

build:
	go build -o fzfa-trace ./cmd/fzfa-trace

test:
	@.ci/test

# Needs fzfa with its Helm file in FZFA_DIR, a built fzf-native in FZF_NATIVE_DIR,
# and Vertico, Ivy, Helm and their libraries in FZFA_TRACE_LOAD_PATH.
test-real:
	EMACS=$$(.ci/find-emacs) FZFA_TRACE_REQUIRE_TOOLS=1 go test -count=1 -timeout 30m -run '^TestReal' ./...

lint:
	@unformatted=$$(git ls-files -z '*.go' | xargs -0 gofmt -l) && test -z "$$unformatted" || \
	  { echo "gofmt would change or cannot read: $$unformatted"; exit 1; }
	go vet ./...
	golangci-lint run ./...
	.ci/lint-elisp

bench:
	EMACS=$$(.ci/find-emacs) go test -run '^$$' -bench . -timeout 30m ./...
