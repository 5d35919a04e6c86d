# Lawful changes, which every oracle must accept. Each function's docstring says what it changes.

variant "unqueued-refresh" {
  inject = "fzfa-trace-variant-unqueued-refresh"
  model  = ["producer", "picker"]
}

variant "plain-timers" {
  inject = "fzfa-trace-variant-plain-timers"
  model  = ["producer", "poller", "picker"]
}

variant "idle-delays" {
  inject = "fzfa-trace-variant-idle-delays"
  model  = ["producer", "poller", "picker"]
}

variant "extra-status" {
  inject = "fzfa-trace-variant-extra-status"
  model  = ["native", "poller", "picker"]
}

variant "deferred-stops" {
  inject = "fzfa-trace-variant-deferred-stops"
  model  = ["native", "picker"]
}

variant "copied-answers" {
  inject = "fzfa-trace-variant-copied-answers"
  model  = ["producer", "picker"]
}

variant "reworded-reports" {
  inject = "fzfa-trace-variant-reworded-reports"
  model  = ["native", "picker"]
}

variant "cue-before-log" {
  inject = "fzfa-trace-variant-cue-before-log"
  model  = ["message", "picker"]
}
