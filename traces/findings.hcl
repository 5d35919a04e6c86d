# Ways in which fzfa 1.0.4 breaks its contracts. docs/findings.md describes each.

# fzfa 1.0.4 looks at the current buffer instead of the active minibuffer.
known_gap "worker-buffer-message" {
  contract = contract.FZFA-C10
  when     = step.from == "worker" && model.minibuffer == "owned" && model.raised == "none"
  accept   = { events = [{ kind = "log", text = step.text, echo = true, buffer = "worker" }] }
}

# The same fault, from any other buffer.
known_gap "other-buffer-message" {
  contract = contract.FZFA-C10
  when     = step.from == "other" && model.minibuffer == "owned" && model.raised == "none"
  accept   = { events = [{ kind = "log", text = step.text, echo = true, buffer = "other" }] }
}

# The list that a frontend gets ends in the last source's own kept list.
known_gap "lent-tail" {
  contract = contract.FZFA-C09
  model    = "picker"
  when     = anytrue([for tail in model.overwritten : !tail.restarted])
  accept = {
    kept = [for i, list in expected.kept : i == model.overwritten[0].source ? model.overwritten[0].list : list]
  }
  mend = "fzfa-trace-mend-lent-tail"
}

# The same fault, where a restart has made one list both the kept list and the snapshot.
known_gap "lent-snapshot" {
  contract = contract.FZFA-C09
  model    = "picker"
  when     = anytrue([for tail in model.overwritten : tail.restarted])
  accept = {
    kept      = [for i, list in expected.kept : i == model.overwritten[0].source ? model.overwritten[0].list : list]
    snapshots = [for i, list in expected.snapshots : i == model.overwritten[0].source ? model.overwritten[0].list : list]
  }
  mend = "fzfa-trace-mend-lent-snapshot"
}

# Commands are spawned before anything is in place to stop them.
known_gap "abandoned-handles" {
  contract = contract.cleanup
  model    = "picker"
  when     = length(model.abandoned) > 0
  accept   = { running = model.abandoned }
  mend     = "fzfa-trace-mend-abandoned-handles"
}

# A matcher's failure is marked as reported only after its message has returned.
known_gap "repeated-failure-report" {
  contract = contract.FZFA-C07
  model    = ["native", "picker"]
  when     = length(model.being-reported) > 0
  accept   = { reports = sort(concat(expected.reports, model.being-reported)) }
}

# A command's failure is reported before ownership is checked again.
known_gap "obsolete-failure-report" {
  contract = contract.FZFA-C07
  model    = ["native", "picker"]
  when     = length(model.obsolete-failures) > 0
  accept   = { reports = sort(concat(expected.reports, model.obsolete-failures)) }
  mend     = "fzfa-trace-mend-obsolete-failure"
}

# A restart keeps the handle that it has spawned, even if a stop or another restart came meanwhile.
known_gap "overtaken-spawn" {
  contract = contract.cleanup
  model    = "native"
  when     = length(model.overtaken) > 0
  accept   = { handle = model.overtaken[0], running = concat(expected.running, model.overtaken) }
  mend     = "fzfa-trace-mend-overtaken-spawn"
}

# The same fault in a picker, seen as the restart's redraw begins.
known_gap "overtaken-edit" {
  contract = contract.cleanup
  model    = "picker"
  when     = length(model.overtaken) > 0
  accept   = { running = concat(expected.running, model.overtaken) }
  mend     = "fzfa-trace-mend-overtaken-spawn"
}

# An empty list is taken for no :candidates at all, so any text is accepted.
known_gap "empty-list-match" {
  contract = contract.selection
  model    = "chooser"
  when     = model.lone-empty-list
  accept   = { request = merge(expected.request, { match = false }) }
}

# The same fault leaves out its line, so that whatever the user types is run as a shell command.
known_gap "empty-list-line" {
  contract = contract.editing
  model    = "chooser"
  when     = model.seeded-empty-list
  accept   = { text = "", point = 0, cursor = false }
  mend     = "fzfa-trace-mend-empty-list-line"
}
