subject "fzfa" {
  prefixes = ["fzf"]
  shared   = ["vertico-mode", "icomplete-mode", "ivy-mode", "embark-default-action-overrides", "embark-keymap-alist"]

  # The models assume these, so a changed default is no failure. A virtual millisecond is 1/1024 s.
  pinned = {
    fzfa-project-backend        = "nil"
    fzfa-max-candidates         = "100"
    fzfa-case-mode              = "smart"
    fzfa-fuzzy                  = "t"
    fzfa-highlight              = "200"
    fzfa-max-line-length        = "256"
    fzfa-separator              = "?#"
    fzfa-input-throttle         = "0.1953125"  # 200 ms
    fzfa-shell-command-debounce = "0.1953125"  # 200 ms
    fzfa-shell-command-throttle = "0.48828125" # 500 ms
    vertico-mode                = "nil"
    icomplete-mode              = "nil"
    ivy-mode                    = "nil"
  }

  # What the models drive, directly or through one another. Mutate makes its faults in these.
  functions = [
    "fzfa-make-source", "fzfa--source-fetch", "fzfa--multi-candidates-fetch",
    "fzfa-source--restart", "fzfa-source--debounce-restart", "fzfa-source--stop",
    "fzfa--read", "fzfa--tag",
    "fzfa--make-poll-fn", "fzfa--multi-poll-bumps", "fzfa--multi-poll-commit", "fzfa--poll-generation",
    "fzfa--source-async-out", "fzfa--source-submit", "fzfa--source-clear-request", "fzfa--source-request-owned-p",
    "fzfa--source-materialize-session-output", "fzfa--source-terminal-request-output", "fzfa--async-note-producer-failure",
    "fzfa--bridge-defcustoms", "fzfa--print", "fzfa--minibuffer-owner-p",
  ]

  native     = "fzf-native"
  setup      = "fzfa-trace-backend-install"
  live_setup = "fzfa-trace-live-scorer-install"
}

driver "lisp/*.el" {
  early = true
}
