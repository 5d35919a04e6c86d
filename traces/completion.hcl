contract "FZFA-C09" {
  title   = "A frontend may destroy the list that it receives"
  promise = "Whatever a frontend does to its list, fzfa's cached lists keep their order, duplicates and text properties."
  oracles = [oracle.returned-list, oracle.cached-lists, oracle.picker-caches]
}

oracle "returned-list" {
  model   = "completion"
  compare = ["result"]
}

oracle "cached-lists" {
  model   = "completion"
  compare = ["snapshots"]
}
