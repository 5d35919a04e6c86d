# These oracles compare the subject with the reference model in ways that no contract promises.
# None is in force unless a block in your own catalog refers to it.

oracle "nothing-left" {
  compare = ["leaks", "running"]
  pin     = true
}

oracle "source-holdings" {
  model   = "native"
  compare = ["made", "held"]
  pin     = true
}

oracle "source-spec" {
  model   = "native"
  compare = ["specified"]
  pin     = true
}

oracle "cached-lists" {
  model   = "completion"
  compare = ["snapshots"]
  pin     = true
}

# It leaves the steps of the known gaps to message-told.
oracle "message-events" {
  model   = ["message", "picker"]
  when    = model.minibuffer != "owned" || !contains(["worker", "other"], step.from)
  compare = ["events"]
  pin     = true
}

oracle "request-owner" {
  model   = "native"
  compare = ["outcome", "handle", "request"]
  pin     = true
}

oracle "restart-timing" {
  model   = ["native", "picker"]
  compare = ["command", "spawned", "timers"]
  pin     = true
}

oracle "restart-refresh" {
  model   = "native"
  compare = ["refreshes"]
  pin     = true
}

oracle "work-done-once" {
  model   = ["native", "picker"]
  compare = ["submits", "submitted", "materialized"]
  pin     = true
}

oracle "result-cache" {
  model   = "native"
  compare = ["cached", "keyed"]
  pin     = true
}

oracle "failure-reports" {
  model   = ["native", "picker"]
  compare = ["reports"]
  pin     = true
}

oracle "bridged-settings" {
  model   = ["native", "picker"]
  compare = ["bridged", "escaped"]
  pin     = true
}

oracle "picker-published" {
  model   = "picker"
  when    = !model.stopped && step.verb != "mutate"
  compare = ["snapshots"]
  pin     = true
}

oracle "picker-kept" {
  model   = "picker"
  when    = !model.stopped && step.verb != "mutate"
  compare = ["kept"]
  pin     = true
}

oracle "picker-caches" {
  model   = "picker"
  when    = !model.stopped && step.verb == "mutate"
  compare = ["snapshots", "kept"]
  pin     = true
}

oracle "picker-view" {
  model   = "picker"
  when    = !model.stopped
  compare = ["result", "matched", "totals"]
  pin     = true
}

oracle "picker-redraws" {
  model   = "picker"
  when    = !model.stopped
  compare = ["refreshes", "queued"]
  pin     = true
}

oracle "closed-picker" {
  model   = "picker"
  when    = model.stopped
  compare = ["snapshots", "kept", "result", "matched", "totals", "refreshes", "queued"]
  pin     = true
}

oracle "picker-record" {
  model   = "picker"
  compare = ["recorded"]
  pin     = true
}

oracle "committed-generation" {
  model   = ["poller", "picker"]
  compare = ["committed", "commits"]
  pin     = true
}

oracle "publication-timing" {
  model   = "poller"
  compare = ["refreshes", "queued"]
  pin     = true
}

oracle "published-state" {
  model   = "producer"
  when    = !model.stopped
  compare = ["snapshot", "total", "filtered", "last-result", "token", "epoch"]
  pin     = true
}

oracle "refresh-order" {
  model   = "producer"
  when    = !model.stopped
  compare = ["refreshes", "seen", "queued"]
  pin     = true
}

oracle "request-record" {
  model   = "producer"
  compare = ["query", "command", "issued"]
  pin     = true
}

oracle "inert-after-stop" {
  model   = "producer"
  when    = model.stopped
  compare = ["snapshot", "total", "filtered", "last-result", "token", "epoch", "refreshes", "seen", "queued"]
  pin     = true
}

oracle "candidate-calls" {
  model   = ["producer", "picker"]
  compare = ["calls", "asked", "kind"]
  pin     = true
}
