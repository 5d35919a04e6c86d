contract "FZFA-C04" {
  title   = "A native result belongs to the request that asked for it"
  promise = "A result or a failure counts only while the handle, id, signature and epoch are those that asked, even if an id is reused."
  witness = "native/ownership.trace"
  oracles = [oracle.request-owner, oracle.restart-timing, oracle.restart-refresh]
  reach   = ["final-result", "stale-result", "reused-id", "replaced-handle", "changed-policy", "lost-request", "swapped-owner", "unnumbered-request", "debounced-restart", "debounced-again"]
  nearby  = ["an id that comes back", "a restart inside a submit, a status, a snapshot or a report", "a changed query, limit or policy", "another handle or id in the same epoch", "a submit that gives no id", "a debounced restart"]
  evidence = [
    "fzfa-session-snapshot-restart-discards-obsolete-result", "fzfa-session-request-epoch-blocks-equal-id-aba-result",
    "fzfa-session-failure-report-rechecks-request-owner", "84641e9", "f28e18d",
  ]
}

contract "FZFA-C06" {
  title   = "A redraw keeps finished work"
  promise = "An unchanged request is submitted once and materialized once. While its successor is pending or has failed, the last complete list stays."
  witness = "native/redraw.trace"
  oracles = [oracle.work-done-once, oracle.result-cache, oracle.picker-view, oracle.picker-kept]
  reach   = ["unchanged-request", "reused-result", "changed-policy", "changed-look", "pool-growth", "uncounted-result", "kept-while-pending", "interrupted", "retry"]
  nearby  = ["each option that decides matches", "each that only decides their look", "a pool that grows", "one source or several", "Ivy"]
  evidence = [
    "fzfa-source-submit-deduplicates-locally", "fzfa-session-render-polls-without-resubmitting",
    "fzfa-session-presentation-change-rematerializes-without-rescore", "84641e9", "6e0c0f2", "648a3a1",
  ]
}

contract "FZFA-C07" {
  title   = "A failure is final and is reported once"
  promise = "A refused or failed request is not tried again. It, or a command's failure, is reported once, and partial output stays."
  witness = "native/failure.trace"
  oracles = [oracle.failure-reports, oracle.stream-reports]
  reach   = ["refused-request", "matcher-failure", "producer-failure", "partial-output", "redraw-after-failure"]
  nearby  = ["a failure before any output, after some, or while the matcher runs", "a read error", "a submit that signals", "a new command after a failed one"]
  evidence = [
    "fzfa-producer-failure-with-partial-output-reports-once", "fzfa-session-running-status-reports-producer-failure-once",
    "fzfa-session-end-to-end-reports-partial-producer-failure", "1ba6033",
  ]
}

contract "FZFA-C08" {
  title    = "Matching settings do not outlive a call"
  promise  = "fzf-native sees fzfa's settings during fzfa's calls and its own afterwards, on return, quit or error."
  witness  = "native/settings.trace"
  oracles  = [oracle.bridged-settings]
  reach    = ["changed-policy", "changed-look", "interrupted"]
  nearby   = ["case, fuzziness, highlighting and line length", "a call that signals or is interrupted", "the scoring of a list"]
  evidence = ["fzfa-setup-does-not-change-direct-native-matching-options", "fzfa-all-completions-lazy-highlight-uses-fzfa-policy", "e75ab46"]
}

oracle "request-owner" {
  model   = "native"
  compare = ["outcome", "handle", "request"]
}

oracle "restart-timing" {
  model   = ["native", "picker"]
  compare = ["command", "spawned", "timers"]
}

oracle "restart-refresh" {
  model   = "native"
  compare = ["refreshes"]
}

oracle "work-done-once" {
  model   = ["native", "picker"]
  compare = ["submits", "submitted", "materialized"]
}

oracle "result-cache" {
  model   = "native"
  compare = ["cached", "keyed"]
}

oracle "failure-reports" {
  model   = ["native", "picker"]
  compare = ["reports"]
}

oracle "bridged-settings" {
  model   = ["native", "picker"]
  compare = ["bridged", "escaped"]
}

defect "unowned-result" {
  inject    = "fzfa-trace-defect-unowned-result"
  caught_by = oracle.request-owner
  fields    = ["outcome"]
}

defect "equal-id-revives-request" {
  inject    = "fzfa-trace-defect-equal-id"
  caught_by = oracle.request-owner
  fields    = ["outcome"]
}

defect "undebounced-restart" {
  inject    = "fzfa-trace-defect-undebounced-restart"
  caught_by = oracle.restart-timing
  fields    = ["timers", "command", "spawned"]
}

defect "silent-restart" {
  inject    = "fzfa-trace-defect-silent-restart"
  caught_by = oracle.restart-refresh
  fields    = ["refreshes"]
}

defect "resubmitted-request" {
  inject    = "fzfa-trace-defect-resubmitted-request"
  caught_by = oracle.work-done-once
  fields    = ["submits"]
}

defect "rematerialized-result" {
  inject    = "fzfa-trace-defect-rematerialized-result"
  caught_by = oracle.work-done-once
  fields    = ["materialized"]
}

defect "cache-outlives-request" {
  inject    = "fzfa-trace-defect-cache-outlives-request"
  caught_by = oracle.result-cache
  fields    = ["cached", "keyed"]
  witness   = "native/cache.trace"
}

defect "failure-told-twice" {
  inject    = "fzfa-trace-defect-told-twice"
  caught_by = oracle.failure-reports
  fields    = ["reports"]
}

defect "failure-never-told" {
  inject    = "fzfa-trace-defect-never-told"
  caught_by = oracle.failure-reports
  fields    = ["reports"]
}

defect "unbridged-settings" {
  inject    = "fzfa-trace-defect-unbridged-settings"
  caught_by = oracle.bridged-settings
  fields    = ["bridged"]
}

defect "escaped-setting" {
  inject    = "fzfa-trace-defect-escaped-setting"
  caught_by = oracle.bridged-settings
  fields    = ["escaped"]
}
