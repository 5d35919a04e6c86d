contract "progress" {
  title    = "What has been asked for arrives"
  promise  = "Within two quiet seconds the newest input has been put to every source, the command on the line is the one that runs, and the picker shows their answers, without another key."
  witness  = "picker/progress.trace"
  oracles  = [oracle.answer-arrives, oracle.result-arrives, oracle.rows-arrive, oracle.line-runs]
  reach    = ["queued-refresh", "asked-again", "retry", "commit", "second-picker"]
  nearby   = ["several batches for one request", "a producer that signals", "a key that interrupts a lookup", "a second picker"]
  evidence = ["fzfa-refresh-delay", "fzfa-input-debounce", "fzfa--source-fetch"]
}

contract "pace" {
  title    = "Typing comes first"
  promise  = "An edited command line runs once, after the debounce and the throttle. New results are not drawn while a key waits, nor more often than fzfa-input-throttle allows."
  witness  = "producer/debounce.trace"
  oracles  = [oracle.restart-pace, oracle.redraw-pace]
  reach    = ["debounced-restart", "debounced-again", "throttled", "held-by-input"]
  nearby   = ["an edit just before the debounce ends", "an edit just after a restart"]
  evidence = ["fzfa-shell-command-debounce", "fzfa-shell-command-throttle", "fzfa-input-throttle"]
}

# The command line that the user has edited. The adapter sets the debounce to 200 ms and the throttle to 500.
monitor "line" {
  model = ["native", "picker"]
  state = {
    wanted          = null # the line of the last edit
    direct          = null # that of a restart since, which may or may not cancel the edit
    typed           = []   # the last few lines, any of which may be the one whose start signalled
    running         = ""
    handle          = 0
    earliest        = 0     # when the edit may run
    started         = -1000 # when a command was last restarted
    excused         = false # whether a signal has come between
    stopped         = false
    redraw          = false # whether a restart has yet to redraw
    erased-in-spawn = false
    only            = -1   # in a picker, the one source on show
    watched         = true # whether a frontend is waiting for results
  }
  before "edit" {
    when     = step.command != line.wanted && step.command != line.running
    earliest = max(clock.now + 200, line.started + 500)
  }
  before "edit" {
    excused = line.excused && contains(line.typed, step.command)
    typed   = concat([step.command], slice(line.typed, 0, min(7, length(line.typed))))
    wanted  = step.command
    direct  = null
    stopped = false
  }
  before "restart" {
    direct  = step.command == "none" ? "" : step.command
    started = clock.now
    excused = false
    stopped = false
    redraw  = true
  }
  before "stop" "close" "open" {
    wanted  = null
    direct  = null
    stopped = step.verb != "open"
    redraw  = false
  }
  on "raise" {
    excused = true
    redraw  = false
  }
  on "refresh" { redraw = false }
  on "spawn" {
    when            = !event.overtaken && (step.verb != "open" || event.source == line.only)
    running         = event.command
    handle          = event.handle
    started         = calls.reentered || step.verb == "open" ? line.started : clock.now
    erased-in-spawn = calls.reentered && line.wanted == ""
  }
  on "kill" { running = event.handle == line.handle ? "" : line.running }
  after "open" { stopped = !picker.open }
  on "call" {
    only    = event.only
    handle  = 0
    started = -1000
  }
  before "settle" { watched = picker.open && !picker.nested && !picker.excused }
}

oracle "answer-arrives" {
  model = "producer"
  eventually {
    condition = source.owed == null
    message   = "The producer is never asked for the newest query."
    show      = { query = source.owed }
  }
  eventually {
    when      = source.due
    condition = actual.snapshot == source.list && actual.total == length(source.list)
    message   = "The answer to the newest query is never offered, or not with its count."
    show      = { offered = actual.snapshot, total = actual.total, answer = source.list }
  }
  eventually {
    condition = !source.redraw
    message   = "An answer that came late is never drawn."
    show      = { answer = source.list }
  }
}

oracle "result-arrives" {
  model = "native"
  eventually {
    when      = command.handle != 0 && command.answers && !command.lost && options.key[0] != null
    condition = command.key == options.key && contains(
      command.failed ? (command.retried ? ["failed", "final"] : ["failed"]) : (command.silent ? ["pending", "final"] : ["final"]),
      lookup(actual.outcome, "kind", null)
    )
    message   = "A lookup never comes to an end."
    show      = { outcome = actual.outcome, request = options.key, submitted = command.key }
  }
  eventually {
    when      = command.handle != 0 && command.answers && !command.lost && !command.failed && command.match != null && options.key[0] != null
    condition = lookup(actual.outcome, "candidates", command.match.list) == command.match.list
    message   = "A lookup never gives the newest matches."
    show      = { outcome = actual.outcome, matches = command.match.list }
  }
}

oracle "rows-arrive" {
  model = "picker"
  never {
    after     = "open"
    condition = !picker.open && actual.raised == "none" && calls.raised == null
    message   = "The picker does not open."
  }
  never {
    after     = ["lookup", "edit"]
    condition = calls.whole && view.kind != "command" && (picker.only < 0 || picker.only == view.source) && view.rows != view.current && !view.wrong
    message   = "The picker does not show the candidates that match the input."
    show      = { shown = view.rows, matches = view.current }
  }
  eventually {
    when      = line.watched && (picker.only < 0 || picker.only == view.source) && view.kind == "producer"
    condition = view.asked == (picker.line == "none" ? picker.query : picker.line) && !view.cut
    message   = "A producer is never asked for the newest input."
    show      = { asked = view.asked }
  }
  eventually {
    when      = line.watched && (picker.only < 0 || picker.only == view.source) && view.kind != "command"
    condition = view.rows == view.current
    message   = "An answer that came late is never drawn."
    show      = { shown = view.rows, matches = view.current }
  }
  eventually {
    when      = line.watched && (picker.only < 0 || picker.only == view.source) && command.handle != 0 && command.answers && !command.lost && !command.failed
    condition = command.match != null && command.match.key == options.key && (command.silent || view.rows == command.match.list)
    message   = "A command's matches for the newest input are never drawn."
    show      = { shown = view.rows, request = options.key, match = command.match }
  }
  eventually {
    when      = line.watched && picker.only == view.source && view.kind != "command"
    condition = actual.counts == [length(view.current), length(view.list)]
    message   = "The prompt's counts are not those of the list."
    show      = { counts = actual.counts, matches = view.current }
  }
  eventually {
    when      = line.watched && picker.only == view.source && command.match != null && command.match.total != "none" && command.answers && !command.lost && !command.failed
    condition = actual.counts == [command.match.filtered, command.match.total]
    message   = "The prompt's counts are not the command's."
    show      = { counts = actual.counts, match = command.match }
  }
}

monitor "edit" {
  model = "producer"
  state = {
    query    = null # that of the last edit
    owed     = false
    earliest = 0
    started  = -1000
  }
  before "edit" {
    query    = step.query
    owed     = source.fixed == null
    earliest = max(clock.now + 200, edit.started + 500)
  }
  before "restart" "stop" { owed = false }
  on "raise" { owed = edit.owed && event.seam != "timer" }
  on "ask" {
    when    = step.verb != "fetch"
    owed    = false
    started = clock.now
  }
}

oracle "line-runs" {
  model = ["producer", "native", "picker"]
  eventually {
    condition = !edit.owed
    message   = "An edited line is never put to the producer."
  }
  eventually {
    when      = line.watched && !line.excused && (line.wanted != null || line.direct != null) && (line.only < 0 || line.handle != 0)
    condition = line.running == line.wanted || line.running == line.direct
    message   = "The command that runs is not the one on the line."
    show      = { running = line.running, line = line.direct == null ? line.wanted : line.direct }
  }
  eventually {
    condition = !line.redraw
    message   = "The old command's rows stay on show after a restart."
  }
}

oracle "restart-pace" {
  model = ["producer", "native", "picker"]
  never {
    on        = "ask"
    condition = step.verb != "fetch" && step.verb != "restart" && !source.stopped && source.owed == null && (clock.now < edit.earliest || event.query != edit.query)
    message   = "An edited line is put to the producer while the user is still typing."
  }
  never {
    on        = "spawn"
    condition = step.verb != "restart" && step.verb != "open" && !calls.reentered && (event.command == line.wanted ? clock.now < line.earliest : line.only < 0 || line.wanted == null)
    message   = "A command is run while the user is still typing it."
    show      = { command = event.command }
  }
}

oracle "redraw-pace" {
  model = "poller"
  never {
    on        = "refresh"
    condition = !calls.reentered && (calls.pending || clock.now - frontend.paced < 200)
    message   = "Results are drawn while the user types, or so often that the list flickers."
  }
}

defect "refresh-withheld" {
  inject    = "fzfa-trace-defect-refresh-withheld"
  caught_by = oracle.answer-arrives
  witness   = "producer/late-answer.trace"
}

defect "always-pending" {
  inject    = "fzfa-trace-defect-always-pending"
  caught_by = oracle.result-arrives
  witness   = "native/redraw.trace"
}

defect "frontend-not-told" {
  inject    = "fzfa-trace-defect-frontend-not-told"
  caught_by = oracle.rows-arrive
}

defect "edit-dropped" {
  inject    = "fzfa-trace-defect-edit-dropped"
  caught_by = oracle.line-runs
  witness   = "producer/debounce.trace"
}

defect "undebounced-restart" {
  inject    = "fzfa-trace-defect-undebounced-restart"
  caught_by = oracle.restart-pace
}

defect "unthrottled-redraws" {
  inject    = "fzfa-trace-defect-unthrottled-redraws"
  caught_by = oracle.redraw-pace
  witness   = "poller/timing.trace"
}

defect "refresh-before-state" {
  inject    = "fzfa-trace-defect-redraw-before-answer"
  caught_by = oracle.answer-arrives
  witness   = "producer/late-answer.trace"
}
