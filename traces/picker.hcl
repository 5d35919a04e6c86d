# A picker meets every contract at once. These oracles divide its fields by situation,
# so that a difference is laid to the contract that it breaks.

oracle "picker-published" {
  model   = "picker"
  when    = !model.stopped && step.verb != "mutate"
  compare = ["snapshots"]
}

oracle "picker-kept" {
  model   = "picker"
  when    = !model.stopped && step.verb != "mutate"
  compare = ["kept"]
}

oracle "picker-caches" {
  model   = "picker"
  when    = !model.stopped && step.verb == "mutate"
  compare = ["snapshots", "kept"]
}

oracle "picker-view" {
  model   = "picker"
  when    = !model.stopped
  compare = ["result", "matched", "totals"]
}

oracle "picker-redraws" {
  model   = "picker"
  when    = !model.stopped
  compare = ["refreshes", "queued"]
}

oracle "closed-picker" {
  model   = "picker"
  when    = model.stopped
  compare = ["snapshots", "kept", "result", "matched", "totals", "refreshes", "queued"]
}

oracle "picker-record" {
  model   = "picker"
  compare = ["recorded"]
}

defect "picker-filter-not-recorded" {
  inject    = "fzfa-trace-defect-filter-not-recorded"
  caught_by = oracle.picker-record
  witness   = "picker/typing.trace"
}

defect "picker-stale-callback" {
  inject    = "fzfa-trace-defect-stale-publish"
  caught_by = oracle.picker-published
  fields    = ["snapshots"]
  witness   = "picker/answers.trace"
}

defect "picker-unqueued-refresh" {
  inject    = "fzfa-trace-defect-unqueued-refresh"
  caught_by = oracle.picker-redraws
  fields    = ["queued", "refreshes"]
  witness   = "picker/answers.trace"
}

defect "publication-after-close" {
  inject    = "fzfa-trace-defect-late-publish"
  caught_by = oracle.closed-picker
  fields    = ["snapshots", "kept", "result", "matched", "totals", "refreshes"]
  witness   = "picker/answers.trace"
}

defect "close-queues-work" {
  inject    = "fzfa-trace-defect-stop-queues-work"
  caught_by = oracle.closed-picker
  fields    = ["queued"]
  witness   = "picker/answers.trace"
}

defect "blank-while-pending" {
  inject    = "fzfa-trace-defect-blank-while-pending"
  caught_by = oracle.picker-view
  fields    = ["result", "matched", "totals"]
  witness   = "picker/pending.trace"
}

defect "dropped-while-pending" {
  inject    = "fzfa-trace-defect-blank-while-pending"
  caught_by = oracle.picker-kept
  fields    = ["kept"]
  witness   = "picker/pending.trace"
}

defect "lookup-shares-cache" {
  inject    = "fzfa-trace-defect-shared-result"
  caught_by = oracle.picker-caches
  fields    = ["snapshots", "kept"]
  witness   = "picker/lent-list.trace"
}

defect "push-shares-cache" {
  inject    = "fzfa-trace-defect-shared-push"
  caught_by = oracle.picker-caches
  fields    = ["snapshots"]
  witness   = "picker/lent-list.trace"
}
