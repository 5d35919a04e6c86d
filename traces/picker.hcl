# What the world knows of a picker, and of each of its sources' rows.

monitor "picker" {
  model = "picker"
  state = {
    frontend = null
    only     = -1     # the one source on show, or -1
    line     = "none" # its command line, if that is on show
    query    = ""
    open     = false
    ended    = false
    nested   = false
    excused  = false # whether a redraw may have been lost for good reason, since the last whole lookup
    credit   = 0     # how many more redraws a pause may bring
  }
  on "call" {
    frontend = event.frontend
    only     = event.only
    line     = event.line
    query    = ""
    ended    = false
    excused  = event.frontend == "static-ivy" || event.frontend == "ivy" && calls.pending
  }
  on "prompt" { open = true }
  before "lookup" "type" { query = step.query }
  before "edit" { line = step.command }
  before "close" "teardown" {
    open  = false
    ended = true
  }
  after "open" { ended = !picker.open }
  before "nest" {
    nested  = true
    excused = true
  }
  before "unnest" { nested = false }
  before "set" { excused = true }
  on "raise" { excused = true }
  # Ivy is pushed to, and a push that a key interrupts is not made again.
  before "input" { excused = picker.excused || picker.frontend == "ivy" }
  after "lookup" "edit" {
    when    = calls.whole
    excused = picker.frontend == "static-ivy"
  }
  on "answer" { credit = picker.credit + 1 }
  on "match" "spawn" "kill" { credit = picker.credit + 2 }
  before "settle" { credit = picker.credit + 5 }
  on "draw" { credit = step.verb == "settle" ? picker.credit - 1 : picker.credit }
  after "settle" { credit = 0 }
}

monitor "view" {
  model = "picker"
  per   = "source"
  state = {
    kind    = null
    live    = -1    # the newest request to its producer
    asked   = null  # that request's query
    asking  = -1    # the depth of the step that made it, until that ends
    cut     = false # whether the producer's call signalled
    list    = []    # the newest answer that came in time
    stale   = null  # the last one that did not
    current = []    # the rows that answer the input now
    earlier = []    # those that have done so since the last draw
    rows    = []    # the rows that were drawn last
    drawn   = []
    wrong   = false # whether a draw has had rows that were none of those
  }
  on "offer" {
    kind    = event.kind
    live    = -1
    asked   = null
    cut     = false
    list    = event.list
    current = event.list
    earlier = []
    rows    = []
  }
  on "ask" {
    live   = event.request
    asked  = event.query
    asking = step.depth
    cut    = false
  }
  on "raise" { cut = view.cut || event.seam == "producer" && view.asking == step.depth }
  on "answer" { stale = event.request == view.live ? view.stale : event.list }
  on "answer" {
    when    = event.request == view.live
    list    = event.list
    current = containing(event.list, picker.query)
    # An edited line's answer may be shown whole until it has been filtered.
    earlier = concat(view.earlier, picker.line == "none" ? [view.current] : [view.current, event.list])
  }
  before "lookup" "type" {
    when    = view.kind != "command"
    current = containing(view.list, step.query)
    earlier = concat(view.earlier, [view.current])
  }
  on "match" {
    when    = command.accepted == options.key
    current = event.list
    earlier = concat(view.earlier, [view.current])
  }
  before "lookup" "type" "set" {
    when    = view.kind == "command" && command.match != null && command.match.key == options.key
    current = command.match.list
    earlier = concat(view.earlier, [view.current])
  }
  on "kill" {
    current = []
    earlier = concat(view.earlier, [view.current])
  }
  on "draw" {
    when  = !view.wrong
    drawn = picker.only == view.source && having(event.list, "tag", view.source) == [] ? event.list : having(event.list, "tag", view.source)
  }
  on "draw" {
    when    = !view.wrong
    wrong   = !calls.quit && view.drawn != view.rows && view.drawn != view.current && !contains(view.earlier, view.drawn) && (view.drawn != [] || view.kind != "command" || line.wanted == null)
    rows    = view.drawn
    earlier = calls.reentered ? view.earlier : []
  }
  after "*" {
    asking  = view.asking == step.depth ? -1 : view.asking
    earlier = length(view.earlier) > 64 ? slice(view.earlier, 32, length(view.earlier)) : view.earlier
  }
}

oracle "no-stale-rows" {
  model = "picker"
  never {
    after     = "*"
    condition = view.wrong && !picker.ended && view.stale != null && view.rows == containing(view.stale, picker.query)
    message   = "The picker shows the answer to a query that the user had already replaced."
    show      = { shown = view.rows, answer = view.current }
  }
}

oracle "own-rows" {
  model = "picker"
  never {
    after     = "*"
    condition = view.wrong && !picker.ended && view.kind == "command" && view.rows != []
    message   = "The picker shows matches that the command has not found for the input."
    show      = { shown = view.rows, matches = view.current }
  }
}

oracle "rows-stay" {
  model = "picker"
  never {
    after     = "*"
    condition = view.wrong && !picker.ended && (view.kind == "command" ? view.rows == [] : view.stale == null || view.rows != containing(view.stale, picker.query))
    message   = "The picker shows neither the matches of the input nor the last complete list."
    show      = { shown = view.rows, matches = view.current }
  }
  never {
    on        = "ask"
    condition = picker.line == "none" && event.query == view.asked && !view.cut && view.asking < 0
    message   = "A producer is asked again for a query that has not changed."
  }
  never {
    on        = "draw"
    condition = step.verb == "settle" && picker.credit <= 0
    message   = "The list is redrawn again and again although nothing changes."
  }
}

oracle "ended-picker" {
  model = "picker"
  never {
    on        = ["draw", "ask", "spawn", "submit"]
    condition = picker.ended
    message   = "A picker that has ended still draws, or gives its sources work."
  }
}

defect "picker-takes-stale-answer" {
  inject    = "fzfa-trace-defect-stale-answer-taken"
  caught_by = oracle.no-stale-rows
  witness   = "picker/answers.trace"
}

defect "reordered-matches" {
  inject    = "fzfa-trace-defect-reordered-matches"
  caught_by = oracle.own-rows
  witness   = "picker/pending.trace"
}

defect "blank-until-answered" {
  inject    = "fzfa-trace-defect-blank-until-answered"
  caught_by = oracle.rows-stay
  witness   = "picker/pending.trace"
}

defect "draw-after-close" {
  inject    = "fzfa-trace-defect-draw-after-close"
  caught_by = oracle.ended-picker
  witness   = "picker/answers.trace"
}
