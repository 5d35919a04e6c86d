# What the world knows in several models. Monitors are updated in the order of their files' names,
# so those here come before those of the picker and the poller.

monitor "clock" {
  model = ["producer", "native", "poller", "picker"]
  state = { now = 0 }
  on "time" { now = event.now }
}

# How the outermost step has gone so far.
monitor "calls" {
  model = ["native", "poller", "picker"]
  state = {
    reentered = false # whether a step has run inside one of its calls
    raised    = null  # the seam that has signalled in it
    quit      = false # whether that was a quit, which ends the command before anything is displayed
    restarted = false # whether a step inside it could have replaced or stopped a command
    pending   = false # whether a key waits to be read
    whole     = true  # whether none of that has disturbed it
    troubled  = false # whether anything at all has failed in this trace
  }
  before "*" {
    reentered = step.depth > 0
    raised    = step.depth > 0 ? calls.raised : null
    quit      = step.depth > 0 && calls.quit
    restarted = step.depth > 0 && (calls.restarted || contains(["restart", "stop", "swap", "wait"], step.verb))
    whole     = step.depth == 0 && !calls.pending
  }
  before "input" { pending = step.state == "pending" }
  before "settle" { pending = false }
  on "raise" {
    raised   = event.seam
    quit     = event.signal == "quit"
    whole    = false
    troubled = true
  }
  on "failure" "lost" { troubled = true }
}

# The user's options, and the request that they make with the query.
monitor "options" {
  model = ["native", "picker"]
  state = {
    set = {
      limit     = 100, case = "smart", fuzzy = true, filter-length = "none", filter-logic = "or",
      highlight = 200, highlighter = "plain", line-length = 256
    }
    key  = [null, 100, "smart", true, "none", "or"]
    look = [200, "plain"]
  }
  before "set" { set = merge(options.set, { (step.option) = step.value }) }
  before "set" {
    key  = [options.key[0], options.set.limit, options.set.case, options.set.fuzzy, options.set.filter-length, options.set.filter-logic]
    look = [options.set.highlight, options.set.highlighter]
  }
  before "lookup" "type" {
    when = step.query != options.key[0]
    key  = concat([step.query], slice(options.key, 1, 6))
  }
  on "call" { key = concat([""], slice(options.key, 1, 6)) }
}

# The command that each source runs, and its newest request.
monitor "command" {
  model = ["native", "picker"]
  per   = "source"
  state = {
    running   = []
    handle    = 0    # the one that the source should be using
    overtaken = 0    # one that was replaced while it started
    abandoned = 0    # one that ran when a later one could not start
    total     = 0    # how many lines the command has written
    silent    = true # whether it has yet to write one or to end, so that no result is final
    key       = null # the newest request
    id        = 0
    mixed     = false # whether the matcher has given it the id of one that was made inside it
    accepted  = null  # the newest that was given an id
    firm      = false # whether nothing has come between that and the source since
    failed    = false
    retried   = false # whether the matcher has since tried it again by itself, for new lines, and succeeded
    match     = null  # the matcher's answer to it
    matches   = []    # its last few answers
    look      = null  # how the last matches that were copied out are highlighted
    copied    = false # whether those are the newest
    answers   = true  # whether the handle can still be asked
    lost      = false # whether the request has no id, or is tangled with one that was refused
    untold    = null  # the cause of the request's failure, until it is reported
    exit      = null  # the same of the command's
  }
  on "spawn" { running = concat(command.running, [event.handle]) }
  on "spawn" {
    when      = event.overtaken
    overtaken = event.handle
  }
  on "spawn" "kill" {
    when    = event.overtaken == null ? event.handle == command.handle : !event.overtaken
    handle  = event.overtaken == null ? 0 : event.handle
    total   = 0
    silent  = true
    key     = null
    firm    = false
    failed  = false
    match   = null
    matches = []
    look    = null
    answers = true
    lost    = false
    untold  = null
    exit    = null
  }
  on "kill" { running = without(command.running, event.handle) }
  on "raise" { abandoned = step.verb == "open" && event.seam == "spawn" ? command.handle : command.abandoned }
  on "output" {
    total  = event.total
    silent = false
    copied = false
  }
  on "submit" {
    when     = event.handle == command.handle
    key      = event.key
    id       = event.id
    mixed    = calls.reentered && step.depth == 0 && event.id == command.id
    accepted = event.id > 0 ? event.key : command.accepted
    firm     = !calls.reentered
    failed   = false
    retried  = false
    copied   = false
    lost     = command.lost && calls.reentered
    untold   = null
  }
  on "match" {
    match  = { key = command.accepted, list = event.list, filtered = event.filtered, total = event.total }
    copied = false
  }
  on "match" { matches = concat([command.match], slice(command.matches, 0, min(7, length(command.matches)))) }
  on "match" {
    when    = command.failed && command.key == command.accepted
    retried = true
    untold  = null
  }
  on "snapshot" {
    when   = event.handle == command.handle
    look   = event.look
    copied = true
  }
  on "lost" {
    firm    = false
    answers = command.answers && event.how != "gone"
    lost    = command.lost || event.how == "zero"
  }
  on "failure" {
    when   = event.of == "request"
    key    = event.cause == "injected" ? options.key : command.key
    failed = true
    lost   = command.lost || calls.reentered && event.cause != "matcher"
    untold = event.cause != "matcher" || command.key == command.accepted && !command.failed ? event.cause : command.untold
  }
  on "failure" { exit = event.of == "command" ? event.cause : command.exit }
  on "report" {
    untold = command.untold == event.cause ? null : command.untold
    exit   = command.exit == event.cause ? null : command.exit
  }
  # A snapshot that signals or is interrupted may never reach the source.
  on "raise" {
    firm = false
    look = null
  }
  before "*" {
    firm = command.firm && step.depth == 0 && step.verb != "clear"
    look = step.depth == 0 ? command.look : null
  }
  after "downgrade" "swap" { answers = false }
}
