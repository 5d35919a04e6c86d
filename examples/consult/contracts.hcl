subject "consult" {
  # The defaults differ between versions. A virtual millisecond is 1/1024 s.
  pinned = {
    consult-async-split-style    = "nil"
    consult-async-min-input      = "1"
    consult-async-input-debounce = "0.125" # 128 ms
    consult-async-input-throttle = "0.5"   # 512 ms
    consult-async-refresh-delay  = "0.125"
  }
  functions = ["consult--async-sink", "consult--async-throttle"]
}

driver "consult-trace*.el" {}

model "search" {
  help    = "An asynchronous search with previews, and perhaps another inside it."
  needs   = ["consult--read", "consult--dynamic-collection"]
  include = ["wait", "settle"]
  steps   = 16

  # The input of each open search, innermost first.
  state = { inputs = [] }

  event "open" { params = ["session"] }
  event "input" { params = ["session", "text"] }
  event "search" { params = ["session", "text"] }
  event "draw" { params = ["session", "rows"] }
  event "select" { params = ["session", "row"] }
  event "preview" { params = ["session", "row"] }
  event "exit" { params = ["session"] }
  event "closed" { params = ["session"] }

  field "rows" { help = "what the innermost search shows" }

  verb "open" {
    help   = "starts a search, which previews at once or after 256 ms"
    weight = 6
    param "preview" { words = ["prompt", "delayed"] }
    require {
      condition = length(state.inputs) < 2
      message   = "Two searches are open already."
    }
    reach "nested" { when = state.inputs != [] }
    set { inputs = concat([""], state.inputs) }
  }

  verb "type" {
    help   = "replaces the input"
    weight = 20
    param "text" {
      type   = "text"
      values = ["a", "ab", "b", ""]
    }
    require {
      condition = state.inputs != [] && state.inputs[0] != step.text
      message   = "Open a search first, and type something that it does not have yet."
    }
    reach "retyped" { when = state.inputs[0] != "" }
    set { inputs = concat([step.text], slice(state.inputs, 1, length(state.inputs))) }
  }

  verb "next" {
    help = "selects the next row"
    require {
      condition = state.inputs != []
      message   = "Open a search first."
    }
  }

  verb "interrupt" {
    help   = "a key that changes nothing will arrive during the next search"
    weight = 4
  }

  verb "close" {
    help   = "ends the innermost search"
    weight = 4
    param "how" { words = ["accept", "quit"] }
    require {
      condition = state.inputs != []
      message   = "Open a search first."
    }
    reach "closed-with-input" { when = state.inputs[0] != "" }
    set { inputs = slice(state.inputs, 1, length(state.inputs)) }
  }
}

monitor "world" {
  # The open sessions, innermost first.
  state = { open = [], now = 0 }
  on "open" { open = concat([event.session], world.open) }
  on "closed" { open = without(world.open, event.session) }
  on "time" { now = event.now }
}

monitor "search" {
  per   = "session"
  state = {
    input     = ""
    typed-at  = null
    erased    = null  # the input, if it has just been erased
    retyped   = false # whether the input was erased and typed again
    asked     = null
    asked-at  = null
    rows      = []
    selected  = "none"
    previewed = "none"
    covered   = false
    exited    = false
  }
  before "open" { covered = true }
  on "input" {
    input    = event.text
    typed-at = world.now
    erased   = event.text == "" ? search.input : null
    retyped  = event.text == search.erased
  }
  on "select" { selected = event.row }
  on "preview" { previewed = event.row }
  on "exit" { exited = true }
  on "draw" {
    rows     = event.rows
    selected = concat(event.rows, ["none"])[0]
  }
  on "search" {
    when     = event.text != search.asked
    asked    = event.text
    asked-at = world.now
  }
}

contract "newest-input" {
  title   = "The newest input wins"
  promise = "Only the current input is searched for, and its rows are shown in the end, even if a key interrupts the search."
  witness = "traces/newest-input.trace"
  oracles = [oracle.newest-input]
  reach   = ["retyped"]
}

oracle "newest-input" {
  never {
    on        = "search"
    condition = event.text != search.input
    message   = "Consult searches for an input that the user has replaced."
    show      = { searched = event.text, input = search.input }
  }
  eventually {
    when      = world.open != [] && world.open[0] == search.session && search.input != ""
    condition = search.rows == ["${search.input} 1", "${search.input} 2"]
    message   = "The rows on show are not those of the input."
    show      = { input = search.input, rows = search.rows }
  }
}

defect "first-input-wins" {
  inject    = "fzfa-trace-defect-first-input-wins"
  caught_by = oracle.newest-input
}

# Input below the minimum length cancels the waiting search, but the throttle still takes that input for the current one.
known_gap "retyped-input" {
  contract = contract.newest-input
  oracle   = oracle.newest-input
  when     = search.retyped && event.text == null
  requires = "library:consult>=2.0"
  witness  = "traces/retyped.trace"
  harm     = "An input that is erased and quickly typed again is never searched for."
}

contract "throttle" {
  title   = "Searches are throttled"
  promise = "A search for a new input starts at most once in each consult-async-input-throttle."
  witness = "traces/throttle.trace"
  oracles = [oracle.throttle]
  reach   = ["retyped"]
}

# A search that comes due under another minibuffer may be put off, and so come close to the next.
oracle "throttle" {
  never {
    on        = "search"
    when      = !search.covered && search.asked != null && event.text != search.asked
    condition = world.now - search.asked-at < 512
    message   = "A search starts too soon after the one before."
    show      = { after-ms = world.now - search.asked-at }
  }
}

defect "unthrottled" {
  inject    = "fzfa-trace-defect-unthrottled"
  caught_by = oracle.throttle
}

# The time since the last search is added to the debounce, where it should be taken from the throttle.
# That search may be one that was left out, since its input had not changed.
known_gap "throttle-adds" {
  contract = contract.throttle
  oracle   = oracle.throttle
  when     = world.now - search.typed-at >= 128 && world.now - search.typed-at <= 128 + search.typed-at - search.asked-at
  requires = "library:consult<1.0"
  witness  = "traces/throttle.trace"
  harm     = "Typing just after a search starts another almost at once."
}

contract "preview" {
  title   = "The preview follows the selection"
  promise = "The selected row is previewed in the end, and the preview is taken back before the search exits."
  witness = "traces/preview.trace"
  oracles = [oracle.preview]
}

oracle "preview" {
  eventually {
    when      = world.open != [] && world.open[0] == search.session && search.selected != "none"
    condition = search.previewed == search.selected
    message   = "The preview shows another row than the selected one."
    show      = { selected = search.selected, previewed = search.previewed }
  }
  never {
    on        = "closed"
    condition = search.previewed != "none" || !search.exited
    message   = "A preview is left on show after the search."
  }
}

defect "no-preview" {
  inject    = "fzfa-trace-defect-no-preview"
  caught_by = oracle.preview
}

contract "after-exit" {
  title   = "Nothing happens after exit"
  promise = "Once a search has exited, it searches, draws and previews no more."
  witness = "traces/after-exit.trace"
  oracles = [oracle.after-exit]
  reach   = ["closed-with-input"]
}

oracle "after-exit" {
  never {
    on        = ["search", "draw", "preview"]
    condition = search.exited
    message   = "A search that has ended goes on working."
  }
}

defect "late-preview" {
  inject    = "fzfa-trace-defect-late-preview"
  caught_by = oracle.after-exit
}

contract "nested" {
  title   = "A nested search leaves the outer one alone"
  promise = "While a search is open inside another, and as it ends, the outer one is neither redrawn nor ended."
  witness = "traces/nested.trace"
  oracles = [oracle.nested]
  reach   = ["nested"]
}

oracle "nested" {
  never {
    on        = ["draw", "exit"]
    condition = world.open != [] && world.open[0] != event.session
    message   = "The outer search is changed while the user is in the inner one."
  }
}

defect "inner-ends-outer" {
  inject    = "fzfa-trace-defect-inner-ends-outer"
  caught_by = oracle.nested
}

contract "cleanup" {
  title   = "Nothing leaks"
  promise = "A finished search leaves no timer, buffer, process, overlay, hook or advice."
  witness = "traces/after-exit.trace"
  oracles = [oracle.no-leaks]
}

oracle "no-leaks" {
  never {
    after     = "teardown"
    condition = actual.leaks != []
    message   = "Something outlives the search."
    show      = { leaks = actual.leaks }
  }
}

defect "hook-left" {
  inject    = "fzfa-trace-defect-hook-left"
  caught_by = oracle.no-leaks
}

variant "patient" {
  inject = "fzfa-trace-variant-patient"
}
