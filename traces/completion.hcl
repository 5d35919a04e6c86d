contract "FZFA-C09" {
  title   = "A frontend may destroy the list that it receives"
  promise = "Whatever a frontend does to its list, fzfa's cached lists keep their order, duplicates and text properties."
  witness = "completion/lent-list.trace"
  oracles = [oracle.returned-list, oracle.lists-survive, oracle.live-lent-lists]
  reach = [
    "mutate-sort", "mutate-reverse", "mutate-truncate", "mutate-dedup", "mutate-dot", "mutate-nconc",
    "several-sources", "lookup-after-mutation", "ivy-push",
  ]
  nearby   = ["one source or several", "duplicates that differ only in properties", "the empty query", "a list that is pushed to Ivy"]
  evidence = ["836ae54"]
}

oracle "returned-list" {
  model   = "completion"
  compare = ["result"]
  harm    = "The picker offers other candidates than its sources have."
}

oracle "lists-survive" {
  model = "picker"
  never {
    on        = "spoil"
    condition = true
    message   = "The frontend's change to its own list has damaged one that the picker will show again."
    show      = { source = event.source, part = event.part }
  }
}

defect "nil-result" {
  inject    = "fzfa-trace-defect-nil-result"
  caught_by = oracle.returned-list
  fields    = ["result"]
}

defect "stripped-properties" {
  inject    = "fzfa-trace-defect-stripped-properties"
  caught_by = oracle.returned-list
  fields    = ["result"]
}

defect "result-shares-snapshot" {
  inject    = "fzfa-trace-defect-shared-result"
  caught_by = oracle.returned-list
  fields    = ["result"]
}

defect "lookup-shares-cache" {
  inject    = "fzfa-trace-defect-shared-result"
  caught_by = oracle.lists-survive
  witness   = "picker/lent-list.trace"
}

defect "push-shares-cache" {
  inject    = "fzfa-trace-defect-shared-push"
  caught_by = oracle.lists-survive
  witness   = "picker/lent-list.trace"
}
