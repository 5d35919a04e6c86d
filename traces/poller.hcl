contract "FZFA-C05" {
  title   = "A generation is committed only once it is rendered"
  promise = "Seeing a generation acknowledges nothing. It is committed after its owner has redrawn, and only to the handle that had it."
  witness = "poller/commit.trace"
  oracles = [oracle.committed-generation, oracle.publication-timing, oracle.picker-redraws]
  reach = [
    "commit", "stale-publication", "declined-refresh", "owner-lost-before-refresh", "owner-lost-during-refresh",
    "throttled", "held-by-input", "immediate-refresh", "several-generations", "refresh-while-nested",
  ]
  nearby = ["a handle replaced before or during the refresh", "a frontend that declines", "a nested minibuffer", "pending input", "the throttle", "several sources"]
  evidence = [
    "fzfa-session-poller-commits-after-scheduled-publication", "fzfa-session-poller-rejects-revoked-publication",
    "fzfa-minibuffer-owner-rejects-nested-session", "fzfa-frontend-exhibit-acknowledges-supported-refresh", "dba133b",
  ]
}

oracle "committed-generation" {
  model   = ["poller", "picker"]
  compare = ["committed", "commits"]
}

oracle "publication-timing" {
  model   = "poller"
  compare = ["refreshes", "queued"]
}

defect "commit-to-replacement" {
  inject    = "fzfa-trace-defect-commit-to-replacement"
  caught_by = oracle.committed-generation
  fields    = ["committed", "commits"]
}

defect "commit-unrendered" {
  inject    = "fzfa-trace-defect-commit-unrendered"
  caught_by = oracle.committed-generation
  fields    = ["committed", "commits"]
}

defect "ownerless-publication" {
  inject    = "fzfa-trace-defect-ownerless-publication"
  caught_by = oracle.publication-timing
  fields    = ["refreshes", "queued"]
}
