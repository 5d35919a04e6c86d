oracle "picker-published" {
  model   = "picker"
  when    = !model.stopped && step.verb != "mutate"
  compare = ["snapshots"]
}

oracle "picker-view" {
  model   = "picker"
  when    = !model.stopped && step.verb != "mutate"
  compare = ["result", "kept", "matched", "totals"]
}

oracle "picker-redraws" {
  model   = "picker"
  when    = !model.stopped
  compare = ["refreshes", "queued"]
}

oracle "picker-caches" {
  model   = "picker"
  when    = !model.stopped && step.verb == "mutate"
  compare = ["result", "snapshots", "kept", "matched", "totals"]
}
