contract "FZFA-C04" {
  title   = "A native result belongs to the request that asked for it"
  promise = "A result or a failure counts only while the handle, id, signature and epoch are those that asked, even if an id is reused."
  oracles = [oracle.request-owner, oracle.restart-timing, oracle.restart-refresh]
}

contract "FZFA-C06" {
  title   = "A redraw keeps finished work"
  promise = "An unchanged request is submitted once and materialized once. While its successor is pending or has failed, the last complete list stays."
  oracles = [oracle.work-done-once, oracle.picker-view]
}

contract "FZFA-C07" {
  title   = "A failure is final and is reported once"
  promise = "A refused or failed request is not tried again. It, or a command's failure, is reported once, and partial output stays."
  oracles = [oracle.failure-reports]
}

contract "FZFA-C08" {
  title   = "Matching settings do not outlive a call"
  promise = "fzf-native sees fzfa's settings during fzfa's calls and its own afterwards, on return, quit or error."
  oracles = [oracle.bridged-settings]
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

oracle "failure-reports" {
  model   = ["native", "picker"]
  compare = ["reports"]
}

oracle "bridged-settings" {
  model   = ["native", "picker"]
  compare = ["bridged", "escaped"]
}
