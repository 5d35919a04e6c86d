contract "FZFA-C01" {
  title    = "Only the newest producer callback may publish"
  promise  = "Once a newer request has been made, an older callback changes nothing and causes no redraw."
  witness  = "producer/late-answer.trace"
  oracles  = [oracle.newest-answer, oracle.no-stale-rows, oracle.live-newest-answer]
  reach    = ["current-delivery", "stale-delivery", "restart", "queued-refresh", "stale-refresh", "early-answer", "repeated-query"]
  nearby   = ["a query that is repeated or comes back", "answers in every order", "an answer before the producer returns", "duplicates and text properties"]
  evidence = ["fzfa-source-fetch-stale-callback-discarded"]
}

contract "FZFA-C02" {
  title    = "A stopped source does nothing"
  promise  = "After a stop, saved callbacks and queued refreshes change nothing and cause no redraw."
  witness  = "producer/after-stop.trace"
  oracles  = [oracle.stopped-source, oracle.ended-picker, oracle.live-quiet-after-close]
  reach    = ["stop", "queued-refresh-at-stop", "restart", "stale-delivery"]
  nearby   = ["a stop before the answer, or between it and its refresh", "a stop inside the producer or the refresh", "a second stop", "a stop after a restart"]
  evidence = ["fzfa-source-fetch-queued-refresh-rechecks-token", "fzfa-source-fetch-callback-after-stop-is-inert", "f0fd0e0", "e712837"]
}

contract "FZFA-C03" {
  title    = "Classifying a source does not call it"
  promise  = "Making a source, or asking what kind it is, never calls its function. Each request calls it once."
  witness  = "producer/classify.trace"
  oracles  = [oracle.called-once, oracle.source-kind]
  reach    = ["classified", "early-answer"]
  nearby   = ["a list", "functions with no, &optional or &rest parameters", "a producer that answers at once or later"]
  evidence = ["fzfa-candidates-kind-preserves-existing-function-classes", "fzfa-helm-producer-is-not-fired-during-construction", "0c4fcc7"]
}

# What the world knows of a source by itself.
monitor "source" {
  model = "producer"
  state = {
    live    = -1    # the newest request, until a stop
    asked   = null  # its query
    fetched = false # whether a fetch made it, and not a restart
    asking  = -1    # the depth of the step that made it, until that ends
    cut     = false # whether the producer's call signalled
    query   = null  # the query of the last fetch
    owed    = null  # a query that has yet to be asked
    again   = false # whether that is owed because its call was cut short
    fixed   = null  # the candidates, if they are a list or a function that returns one
    list    = []    # the newest answer that came in time
    seen    = []    # the snapshot when the last step ended
    due     = false # whether the snapshot must come to be that answer
    redraw  = false # whether the frontend must be made to draw it
    credit  = 0     # how many redraws the answers account for
    muted   = false
    silent  = false # whether the newest request was made while muted
    stopped = false
  }
  before "source" { fixed = step.list }
  before "mute" { muted = true }
  before "fetch" {
    when  = source.fixed == null && (source.cut || step.query != source.query && step.query != source.asked)
    owed  = step.query
    again = source.cut && step.query == source.query
  }
  before "restart" {
    when  = source.fixed == null
    owed  = step.query
    again = false
  }
  before "fetch" "restart" "edit" {
    when = source.fixed != null
    list = source.fixed
    due  = source.due || step.verb == "restart" || step.verb == "fetch" && step.query != source.query
  }
  before "fetch" {
    query   = step.query
    stopped = false
  }
  before "restart" "edit" {
    stopped = false
    credit  = source.credit + 1
  }
  before "stop" "teardown" {
    live    = -1
    asking  = -1
    cut     = false
    owed    = null
    due     = false
    redraw  = false
    stopped = true
  }
  on "ask" {
    live    = event.request
    asked   = event.query
    fetched = step.verb == "fetch"
    silent  = source.muted && step.verb == "fetch"
    asking  = step.depth
    cut     = false
    owed    = null
    due     = false
    redraw  = false
  }
  on "raise" {
    when   = event.seam == "producer"
    cut    = source.cut || source.asking == step.depth && source.fetched
    silent = true
    due    = false
  }
  on "answer" {
    when   = event.request == source.live
    list   = event.list
    due    = true
    redraw = source.redraw || !source.silent && (!source.fetched || source.asking < 0)
    credit = source.credit + 1
  }
  on "draw" {
    redraw = source.redraw && event.list != source.list
    credit = source.credit - 1
  }
  after "*" {
    seen   = actual.snapshot
    asking = source.asking == step.depth ? -1 : source.asking
  }
}

oracle "newest-answer" {
  model = "producer"
  never {
    after     = "*"
    condition = actual.snapshot != source.seen && actual.snapshot != source.list && !source.stopped
    message   = "The source offers candidates that are not the answer to its newest request."
    show      = { offered = actual.snapshot, answer = source.list }
  }
  never {
    on        = "draw"
    condition = source.credit <= 0 && !source.stopped
    message   = "The list is redrawn although no answer has come in time."
  }
}

oracle "stopped-source" {
  model = "producer"
  never {
    after     = "*"
    condition = source.stopped && actual.snapshot != source.seen && actual.snapshot != [] && actual.snapshot != source.list
    message   = "A source that has been stopped takes a late answer."
    show      = { offered = actual.snapshot }
  }
  never {
    on        = ["draw", "ask", "yield"]
    condition = source.stopped
    message   = "A source that has been stopped redraws the frontend, or asks its producer."
  }
}

oracle "called-once" {
  model = "producer"
  never {
    on        = ["ask", "yield"]
    condition = contains(["", "source", "classify"], step.verb)
    message   = "A source's function runs although nobody has asked for candidates."
  }
  never {
    on        = "ask"
    condition = step.verb == "fetch" && source.live >= 0 && source.fetched && !source.silent && event.query == source.asked && (source.asking < 0 || source.asking == step.depth)
    message   = "A producer is asked again for the query that it has just been asked."
  }
}

oracle "source-kind" {
  model   = "producer"
  compare = ["kind"]
  harm    = "A source is taken for one of another kind, and is called in the wrong way."
}

defect "stale-callback-publishes" {
  inject    = "fzfa-trace-defect-stale-answer-taken"
  caught_by = oracle.newest-answer
}

defect "stale-answer-redraws" {
  inject    = "fzfa-trace-defect-stale-answer-redraws"
  caught_by = oracle.newest-answer
}

defect "aliased-snapshot" {
  inject    = "fzfa-trace-defect-aliased-answer"
  caught_by = oracle.newest-answer
}

defect "publication-after-teardown" {
  inject    = "fzfa-trace-defect-stop-ignored"
  caught_by = oracle.stopped-source
}

defect "redraw-after-stop" {
  inject    = "fzfa-trace-defect-redraw-after-stop"
  caught_by = oracle.stopped-source
}

defect "probing-call" {
  inject    = "fzfa-trace-defect-probing-call"
  caught_by = oracle.called-once
}

defect "asked-twice" {
  inject    = "fzfa-trace-defect-asked-twice"
  caught_by = oracle.called-once
  witness   = "producer/late-answer.trace"
}

defect "one-kind" {
  inject    = "fzfa-trace-defect-one-kind"
  caught_by = oracle.source-kind
  fields    = ["kind"]
}
