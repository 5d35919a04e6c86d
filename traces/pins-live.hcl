# These compare a private slot of fzfa's sources. They apply only if a catalog names them.

oracle "live-published" {
  model   = "live"
  pin     = true
  harm    = "A source's private list is not the newest answer, which users need not notice."
  when    = !model.stopped && step.verb == "deliver"
  compare = ["snapshots"]
}

defect "live-stale-callback" {
  inject    = "fzfa-trace-defect-live-stale-answer"
  caught_by = oracle.live-published
  witness   = "live/answers.trace"
}

oracle "live-inert" {
  model   = "live"
  pin     = true
  harm    = "A closed source's private list changes, which users need not notice."
  when    = model.stopped
  compare = ["snapshots"]
}

defect "live-answer-after-close" {
  inject    = "fzfa-trace-defect-stop-revokes-nothing"
  caught_by = oracle.live-inert
  witness   = "live/answers.trace"
}

oracle "live-caches" {
  model   = "live"
  pin     = true
  harm    = "A source's private list changes without an answer, which users need not notice."
  when    = !model.stopped && step.verb != "deliver"
  compare = ["snapshots"]
}

defect "live-lent-snapshot" {
  inject    = "fzfa-trace-defect-live-lent-snapshot"
  caught_by = oracle.live-caches
  witness   = "live/lent-list.trace"
}
