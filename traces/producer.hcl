contract "FZFA-C01" {
  title    = "Only the newest producer callback may publish"
  promise  = "Once a newer request has been made, an older callback changes nothing and causes no redraw."
  witness  = "producer/late-answer.trace"
  oracles  = [oracle.published-state, oracle.refresh-order, oracle.request-record, oracle.picker-published, oracle.picker-redraws, oracle.live-newest-answer]
  reach    = ["current-delivery", "stale-delivery", "restart", "queued-refresh", "stale-refresh", "early-answer", "repeated-query"]
  nearby   = ["a query that is repeated or comes back", "answers in every order", "an answer before the producer returns", "duplicates and text properties"]
  evidence = ["fzfa-source-fetch-stale-callback-discarded"]
}

contract "FZFA-C02" {
  title    = "A stopped source does nothing"
  promise  = "After a stop, saved callbacks and queued refreshes change nothing and cause no redraw."
  witness  = "producer/after-stop.trace"
  oracles  = [oracle.inert-after-stop, oracle.closed-picker, oracle.live-quiet-after-close]
  reach    = ["stop", "queued-refresh-at-stop", "restart", "stale-delivery"]
  nearby   = ["a stop before the answer, or between it and its refresh", "a stop inside the producer or the refresh", "a second stop", "a stop after a restart"]
  evidence = ["fzfa-source-fetch-queued-refresh-rechecks-token", "fzfa-source-fetch-callback-after-stop-is-inert", "f0fd0e0", "e712837"]
}

contract "FZFA-C03" {
  title    = "Classifying a source does not call it"
  promise  = "Making a source, or asking what kind it is, never calls its function. Each request calls it once."
  witness  = "producer/classify.trace"
  oracles  = [oracle.candidate-calls]
  reach    = ["classified", "early-answer"]
  nearby   = ["a list", "functions with no, &optional or &rest parameters", "a producer that answers at once or later"]
  evidence = ["fzfa-candidates-kind-preserves-existing-function-classes", "fzfa-helm-producer-is-not-fired-during-construction", "0c4fcc7"]
}

oracle "published-state" {
  model   = "producer"
  when    = !model.stopped
  compare = ["snapshot", "total", "filtered", "last-result", "token", "epoch"]
}

oracle "refresh-order" {
  model   = "producer"
  when    = !model.stopped
  compare = ["refreshes", "seen", "queued"]
}

oracle "request-record" {
  model   = "producer"
  compare = ["query", "command", "issued"]
}

oracle "inert-after-stop" {
  model   = "producer"
  when    = model.stopped
  compare = ["snapshot", "total", "filtered", "last-result", "token", "epoch", "refreshes", "seen", "queued"]
}

oracle "candidate-calls" {
  model   = ["producer", "picker"]
  compare = ["calls", "asked", "kind"]
}

defect "stale-callback-publishes" {
  inject    = "fzfa-trace-defect-stale-publish"
  caught_by = oracle.published-state
  fields    = ["snapshot", "total", "filtered", "last-result"]
}

defect "aliased-snapshot" {
  inject    = "fzfa-trace-defect-aliased-snapshot"
  caught_by = oracle.published-state
  fields    = ["snapshot"]
}

defect "restart-revokes-nothing" {
  inject    = "fzfa-trace-defect-restart-revokes-nothing"
  caught_by = oracle.published-state
  fields    = ["token", "epoch"]
}

defect "refresh-before-state" {
  inject    = "fzfa-trace-defect-early-refresh"
  caught_by = oracle.refresh-order
  fields    = ["seen"]
}

defect "unqueued-refresh" {
  inject    = "fzfa-trace-defect-unqueued-refresh"
  caught_by = oracle.refresh-order
  fields    = ["queued", "refreshes"]
}

defect "forgotten-query" {
  inject    = "fzfa-trace-defect-forgotten-query"
  caught_by = oracle.request-record
  fields    = ["query"]
}

defect "publication-after-teardown" {
  inject    = "fzfa-trace-defect-late-publish"
  caught_by = oracle.inert-after-stop
  fields    = ["snapshot", "total", "filtered", "last-result", "queued"]
}

defect "refresh-after-stop" {
  inject    = "fzfa-trace-defect-refresh-after-stop"
  caught_by = oracle.inert-after-stop
  fields    = ["refreshes", "seen"]
}

defect "stop-revokes-nothing" {
  inject    = "fzfa-trace-defect-stop-revokes-nothing"
  caught_by = oracle.inert-after-stop
  fields    = ["token", "epoch"]
}

defect "probing-call" {
  inject    = "fzfa-trace-defect-probing-call"
  caught_by = oracle.candidate-calls
  fields    = ["calls"]
}
