# Tests fzfa with fzfa-trace. Set the repository variable FZFA_TRACE_REPOSITORY to the OWNER/NAME
# of fzfa-trace's repository. Optional: the variable FZFA_TRACE_REF pins a tag or a commit, and
# the secret FZFA_TRACE_TOKEN reads a private repository.
name: fzfa-trace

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
        if: vars.FZFA_TRACE_REPOSITORY == ''
        run: |
          echo "::error::Set the repository variable FZFA_TRACE_REPOSITORY to the OWNER/NAME of fzfa-trace's repository, under Settings, Secrets and variables, Actions."
          exit 1
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.FZFA_TRACE_REPOSITORY }}
          ref: ${{ vars.FZFA_TRACE_REF }}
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
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: .base
          persist-credentials: false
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
      # Once traces/ exists, a bare "run" leaves out the built-in traces.
      - name: Replay
        run: |
          fzfa-trace run builtin: traces --fzfa . --no-skip --format github
      # The replay above gives the verdict, so a base that does not load cannot block its own fix.
      - name: Compare with the base
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        continue-on-error: true
        run: |
          fzfa-trace run builtin: traces --fzfa . --base .base --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Qualify
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          fzfa-trace qualify --fzfa . --format github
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
