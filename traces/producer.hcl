contract "FZFA-C01" {
  title   = "Only the newest producer callback may publish"
  promise = "Once a newer request has been made, an older callback changes nothing and causes no redraw."
  oracles = [oracle.published-state, oracle.refresh-order, oracle.picker-published]
}

contract "FZFA-C02" {
  title   = "A stopped source does nothing"
  promise = "After a stop, saved callbacks and queued refreshes change nothing and cause no redraw."
  oracles = [oracle.inert-after-stop]
}

contract "FZFA-C03" {
  title   = "Classifying a source does not call it"
  promise = "Making a source, or asking what kind it is, never calls its function. Each request calls it once."
  oracles = [oracle.candidate-calls]
}

oracle "published-state" {
  model   = "producer"
  when    = !model.stopped
  compare = ["snapshot", "total", "filtered", "last-result", "token", "epoch", "query", "command", "issued"]
}

oracle "refresh-order" {
  model   = "producer"
  when    = !model.stopped
  compare = ["refreshes", "seen", "queued"]
}

oracle "inert-after-stop" {
  model = ["producer", "picker"]
  when  = model.stopped
  compare = [
    "snapshot", "total", "filtered", "last-result", "token", "epoch", "query", "command", "issued",
    "refreshes", "seen", "queued", "result", "snapshots", "kept", "matched", "totals",
  ]
}

oracle "candidate-calls" {
  model   = ["producer", "picker"]
  compare = ["calls", "asked", "kind"]
}
