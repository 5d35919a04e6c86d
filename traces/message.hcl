model "message" {
  help      = "A message, with or without a minibuffer that fzfa owns."
  needs     = ["fzfa--print"]
  reference = true
  expect    = ["told"]
  steps     = 3

  # Spelling out the default, once, is for the reader, so the first minibuffer step is never idle.
  state = { minibuffer = word("none"), declared = false }

  field "events" {
    help    = "what this step's print did: each log entry and inline cue"
    log     = true
    private = true
  }

  field "told" {
    help = "the texts that this step's print has logged, echoed, cued in the owner's buffer and miscued in any other, or none"
    value = model.events == [] ? word("none") : {
      logged                                     = [model.events[0].text]
      (model.events[0].echo ? "echoed" : "cued") = [model.events[0].text]
    }
  }

  field "minibuffer" {
    help  = "owned or none"
    fact  = true
    value = state.minibuffer
  }

  verb "minibuffer" {
    help      = "opens a minibuffer that fzfa owns, or leaves none open (the default)"
    outermost = true
    weight    = 8
    param "state" { words = ["owned", "none"] }
    require {
      condition = !state.declared || step.state != state.minibuffer
      message   = "The minibuffer is already in that state."
    }
    set {
      minibuffer = step.state
      declared   = true
    }
  }

  verb "print" {
    help   = "reports TEXT while the owner's buffer, a worker's or any other is current"
    lane   = "source"
    weight = 12
    param "text" {
      type   = "text"
      values = ["problem 7", "100% done", "no %s here", "你好", "`quoted'"]
      small  = ["problem 7"]
    }
    param "from" {
      keyword = "from"
      words   = ["owner", "worker", "other"]
    }
    require {
      condition = state.minibuffer == "owned" || step.from != "owner"
      message   = "No minibuffer is owned, so there is no owner's buffer."
    }
    reach "message-from-owner" { when = step.from == "owner" }
    reach "message-from-elsewhere" { when = state.minibuffer == "owned" && step.from != "owner" }
    reach "message-without-owner" { when = state.minibuffer == "none" }
    call "message" {}
    log "events" {
      kind   = word("log")
      text   = step.text
      echo   = state.minibuffer == "none"
      buffer = step.from
    }
    log "events" {
      when   = state.minibuffer == "owned"
      kind   = word("inline")
      text   = step.text
      buffer = word("owner")
    }
  }
}

contract "FZFA-C10" {
  title    = "Messages respect the minibuffer's owner"
  severity = "low"
  promise  = "A message is logged once. With an owning minibuffer there is no echo and a cue comes from the owner's buffer. Without one there is no cue."
  witness  = "message/ownership.trace"
  oracles  = [oracle.message-told, oracle.live-messages]
  reach    = ["message-from-owner", "message-from-elsewhere", "message-without-owner"]
  nearby   = ["a minibuffer that has closed, or lies under another", "an error or a second message while one is logged", "text that looks like a format string"]
  evidence = ["e04916c"]
}

# Whether fzfa owned the active minibuffer when the print at each depth began.
monitor "owner" {
  model = ["message", "picker", "live"]
  state = { now = false, at = {} }
  before "minibuffer" { now = step.state == "owned" }
  before "print" { now = picker.open && !picker.nested }
  before "print" { now = actual.depth == 1 }
  before "print" { at = merge(owner.at, { (step.depth) = owner.now }) }
}

oracle "message-told" {
  model = ["message", "picker", "live"]
  never {
    after     = "print"
    when      = actual.raised == "none"
    condition = actual.told != { logged = [step.text], (owner.at[step.depth] ? "cued" : "echoed") = [step.text] }
    message   = "A message is missing from the log, is repeated, or is shown over the picker."
    show      = { told = actual.told }
  }
}

defect "cue-from-worker" {
  inject    = "fzfa-trace-defect-cue-from-worker"
  caught_by = oracle.message-told
}

defect "unlogged-message" {
  inject    = "fzfa-trace-defect-unlogged-message"
  caught_by = oracle.message-told
}
