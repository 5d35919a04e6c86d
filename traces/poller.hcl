contract "FZFA-C05" {
  title   = "A generation is committed only once it is rendered"
  promise = "Seeing a generation acknowledges nothing. It is committed after its owner has redrawn, and only to the handle that had it."
  witness = "poller/commit.trace"
  oracles = [oracle.generation-rendered, oracle.owner-redraws]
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

# What the world knows of the frontend that a poller serves.
monitor "frontend" {
  model = "poller"
  state = {
    owned     = true
    renders   = true
    immediate = false
    shown     = false
    capable   = true  # whether fzf-native still has its request API
    repeats   = 0     # the redraws since anything last happened
    paced     = -1000 # when the last redraw was that holds the next one back
    replaced  = false # whether a handle has been replaced since the last redraw
  }
  before "owner" { owned = step.state == "back" }
  before "stop" "teardown" { owned = false }
  before "frontend" { renders = step.state == "renders" }
  before "immediate" { immediate = true }
  before "shown" { shown = true }
  before "downgrade" { capable = false }
  on "kill" { replaced = true }
  before "*" {
    when    = step.depth > 0 || !contains(["poll", "run", "wait", "settle"], step.verb)
    repeats = 0
  }
  on "render" {
    repeats  = frontend.repeats + 1
    paced    = frontend.shown && !frontend.replaced && !calls.reentered && frontend.owned ? clock.now : -1000
    replaced = calls.reentered
  }
}

monitor "generation" {
  model = "poller"
  per   = "source"
  state = {
    owed    = false # whether the newest generation has yet to be drawn
    drawing = false # whether a redraw began after it came
  }
  on "advance" {
    owed    = !event.gone
    drawing = false
  }
  on "kill" { owed = false }
  on "refresh" {
    drawing = true
    owed    = generation.owed && !frontend.immediate
  }
  on "render" { owed = generation.owed && !(generation.drawing && frontend.owned) }
}

oracle "generation-rendered" {
  model = "poller"
  eventually {
    when      = frontend.owned && frontend.renders && frontend.capable
    condition = !generation.owed
    message   = "A command's newest result is never drawn."
  }
  never {
    on        = "render"
    condition = frontend.repeats >= 3
    message   = "The list is redrawn again and again although nothing changes."
  }
}

oracle "owner-redraws" {
  model = ["poller", "picker"]
  never {
    on        = "refresh"
    condition = !frontend.owned && !calls.reentered
    message   = "A picker redraws a minibuffer that is not its own."
  }
  never {
    on        = "draw"
    condition = picker.nested && !picker.ended && !calls.reentered
    message   = "A picker draws its candidates in a minibuffer that is not its own."
  }
  never {
    on        = "draw"
    condition = event.buffer != "owner" && !picker.nested && !picker.ended
    message   = "A picker draws its candidates in the window that the user has gone to."
  }
}

defect "commit-unrendered" {
  inject    = "fzfa-trace-defect-commit-unrendered"
  caught_by = oracle.generation-rendered
}

defect "ownerless-publication" {
  inject    = "fzfa-trace-defect-ownerless-publication"
  caught_by = oracle.owner-redraws
}

defect "drawn-elsewhere" {
  inject    = "fzfa-trace-defect-drawn-elsewhere"
  caught_by = oracle.owner-redraws
  witness   = "picker/windows.trace"
}
