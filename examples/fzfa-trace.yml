# Tests fzfa with fzfa-trace.
name: fzfa-trace

# Where fzfa-trace comes from: its OWNER/NAME, and a tag or a commit, or "" for the default branch.
# "fzfa-trace init --repository OWNER/NAME --ref REF" writes them in, since a pull request from a fork
# may not get variables. The secret FZFA_TRACE_TOKEN reads a private repository.
env:
  FZFA_TRACE_REPOSITORY: ${{ vars.FZFA_TRACE_REPOSITORY }}
  FZFA_TRACE_REF: ${{ vars.FZFA_TRACE_REF }}

on:
  pull_request:
  schedule:
    - cron: "23 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: fzfa-trace-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      # With an empty name, the checkout below would quietly take this repository instead.
      - name: Require FZFA_TRACE_REPOSITORY
        if: env.FZFA_TRACE_REPOSITORY == ''
        run: |
          echo "::error::Write the OWNER/NAME of fzfa-trace's repository after FZFA_TRACE_REPOSITORY, at the top of this workflow."
          exit 1
      - uses: actions/checkout@v5
        with:
          repository: ${{ env.FZFA_TRACE_REPOSITORY }}
          ref: ${{ env.FZFA_TRACE_REF }}
          token: ${{ secrets.FZFA_TRACE_TOKEN || github.token }}
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go build -o fzfa-trace ./cmd/fzfa-trace
      - uses: actions/upload-artifact@v4
        with:
          name: fzfa-trace
          path: fzfa-trace
          if-no-files-found: error
          overwrite: true
          retention-days: 7

  pull-request:
    if: github.event_name == 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        emacs: ["29.1", "30.1", snapshot]
    env:
      FZFA_TRACE_LOAD_PATH: .deps/vertico:.deps/compat:.deps/ivy:.deps/helm:.deps/async
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: .base
          persist-credentials: false
      # fzfa follows fzf-native's default branch, which holds the module already built.
      - uses: actions/checkout@v5
        with:
          repository: dangduc/fzf-native
          path: .deps/fzf-native
          persist-credentials: false
      # The frontends, and the libraries that they need.
      - uses: actions/checkout@v5
        with:
          repository: minad/vertico
          ref: "2.12"
          path: .deps/vertico
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          repository: emacs-compat/compat
          ref: "31.0.0.2"
          path: .deps/compat
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          repository: abo-abo/swiper
          ref: "0.15.1"
          path: .deps/ivy
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          repository: emacs-helm/helm
          ref: "v4.0.7"
          path: .deps/helm
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          repository: jwiegley/emacs-async
          ref: "v1.9.9"
          path: .deps/async
          persist-credentials: false
      - name: Install ugrep
        run: sudo apt-get update && sudo apt-get install -y ugrep
      - uses: purcell/setup-emacs@master
        with:
          version: ${{ matrix.emacs }}
      - uses: actions/download-artifact@v4
        with:
          name: fzfa-trace
          path: ${{ runner.temp }}/bin
      - name: Install fzfa-trace
        id: install
        run: |
          chmod +x "$RUNNER_TEMP/bin/fzfa-trace"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      # This fails on a trace that fails or cannot run, and on a known gap that the base had closed.
      # A base that does not load is not compared, so it cannot block its own fix.
      - name: Replay, and compare with the base
        run: |
          fzfa-trace run --live --fzfa . --base .base --fzf-native .deps/fzf-native --format github
      - name: Write the summary
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        continue-on-error: true
        run: |
          fzfa-trace run --live --fzfa . --base .base --fzf-native .deps/fzf-native --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Qualify
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          fzfa-trace qualify --fzfa . --fzf-native .deps/fzf-native --format github
      - name: Fuzz
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          fzfa-trace fuzz --fzfa . --cases 300 --steps 40 --format github
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failures-emacs-${{ matrix.emacs }}
          path: fzfa-trace-failures
          if-no-files-found: ignore
          overwrite: true

  weekly:
    if: github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: purcell/setup-emacs@master
        with:
          version: "30.1"
      - uses: actions/download-artifact@v4
        with:
          name: fzfa-trace
          path: ${{ runner.temp }}/bin
      - name: Install fzfa-trace
        id: install
        run: |
          chmod +x "$RUNNER_TEMP/bin/fzfa-trace"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - name: Fuzz the same 5,000 cases as every week
        run: |
          fzfa-trace fuzz --fzfa . --cases 5000 --steps 100 --shard "$SHARD" --format github
      - name: Fuzz new and longer cases for ten minutes
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          fzfa-trace fuzz --fzfa . --seed "$GITHUB_RUN_ID" --for 10m --steps 400 --shard "$SHARD" --format github
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failures-shard-${{ matrix.shard }}
          path: fzfa-trace-failures
          if-no-files-found: ignore
          overwrite: true
