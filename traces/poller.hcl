contract "FZFA-C05" {
  title   = "A generation is committed only once it is rendered"
  promise = "Seeing a generation acknowledges nothing. It is committed after its owner has redrawn, and only to the handle that had it."
  oracles = [oracle.committed-generation, oracle.publication-timing, oracle.picker-redraws]
}

oracle "committed-generation" {
  model   = ["poller", "picker"]
  compare = ["committed", "commits"]
}

oracle "publication-timing" {
  model   = "poller"
  compare = ["refreshes", "queued"]
}
