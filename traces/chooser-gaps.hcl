# Ways in which fzfa 1.0.4's picker departs from its own docstrings. docs/findings.md describes each.

known_gap "replay-runs-filter" {
  contract = contract.replay
  severity = "high"
  harm     = "Replaying a picker that ended with its line on show runs the saved filter as a shell command."
  when     = length(model.misread) > 0
  accept = {
    text     = model.misread[0].text
    point    = model.misread[0].point
    shown    = model.misread[0].shown
    result   = model.misread[0].result
    commands = model.misread[0].commands
    prompt   = expected.prompt == "none" ? "none" : merge(expected.prompt, { filtered = model.misread[0].count, total = model.misread[0].count })
  }
  mend = "fzfa-trace-mend-replay-runs-filter"
}

known_gap "empty-list-line" {
  contract = contract.editing
  severity = "high"
  harm     = "A picker over an empty list leaves out its line, so whatever the user types is run as a shell command."
  when     = model.seeded-empty-list
  accept   = { text = "", point = 0, cursor = false }
  mend     = "fzfa-trace-mend-empty-list-line"
}

known_gap "empty-list-takes-text" {
  contract = contract.selection
  harm     = "A picker over an empty list requires no match, so RET submits any text."
  when     = model.lone-empty-list
  accept   = { refused = false, request = merge(expected.request, { match = false }) }
}

known_gap "match-not-enforced" {
  contract = contract.selection
  harm     = "Under Vertico and icomplete, RET on no rows submits the typed text although a match is required."
  when     = model.refused && model.frontend != "ivy" && !model.lone-empty-list
  accept   = { refused = false }
}

known_gap "separators-in-choice" {
  contract = contract.selection
  severity = "high"
  harm     = "Once the display key has shown the line, RET returns the row with ## in it, so another file is opened than was chosen."
  when     = model.chosen-over-line
  accept   = { leftover = 2 }
}

known_gap "exit-gets-argument" {
  contract = contract.selection
  harm     = "A preview's :exit handler of no arguments, as it is documented, gets one and so never runs."
  when     = length(model.exact-exits) > 0
  accept   = { calls = [for call in expected.calls : call if !contains(model.exact-exits, call)] }
}

known_gap "tag-in-history" {
  contract = contract.history
  harm     = "With several sources, the history gets the choice with an invisible tag, so it never counts as recent."
  witness  = "findings/tag-in-history.trace"
  when     = length(model.tagged-pick) > 0
  accept   = { remembered = model.tagged-pick }
  mend     = "fzfa-trace-mend-tagged-history"
}

known_gap "tie-ignores-history" {
  contract = contract.ranking
  severity = "low"
  harm     = "With several sources, a recent choice does not win a tie between equal scores."
  when     = model.untied-rows != expected.shown
  accept   = { shown = model.untied-rows, result = model.untied }
}

known_gap "unasked-after-key" {
  contract = contract.arrival
  harm     = "A producer that a key interrupts is not asked again, so its rows stay old until the input changes."
  when     = step.verb == "rush"
  accept   = { asked = slice(expected.asked, 1, length(expected.asked)) }
  ends     = true
}

known_gap "stale-scores" {
  contract = contract.ranking
  harm     = "While a list's line is on show, erasing the filter leaves the rows in the order of that filter's scores."
  when     = length(model.stale) > 0
  ends     = true
  accept = {
    shown    = model.stale[0].shown
    result   = model.stale[0].result
    previews = model.stale[0].previews
    windows  = model.stale[0].windows
  }
}

known_gap "rows-without-source" {
  contract = contract.ranking
  harm     = "Once a narrowed list's line is shown, its rows belong to no source, and choosing one does nothing."
  when     = length(model.exposed) > 0
  accept   = { shown = [for row in expected.shown : merge(row, { source = "none" })], result = model.untagged }
  mend     = "fzfa-trace-mend-untagged-list"
}

known_gap "unfolded-start" {
  contract = contract.editing
  severity = "low"
  harm     = "A picker that opens compact shows its line in full."
  when     = model.opened-folded
  accept   = { folded = false }
}

known_gap "empty-prompt-command" {
  contract = contract.presentation
  severity = "low"
  harm     = "A prompt function gets an empty :command for a list, where nil is documented, and so takes it for a command."
  when     = model.lone-list
  accept   = { prompt-command = true }
}

# Users meet this only as replay-runs-filter. It matters to those who pin the record.
known_gap "unrecorded-edit" {
  contract = contract.replay
  model    = "chooser"
  harm     = "An edited command line is lost to a replay unless it was hidden again before the end."
  when     = model.hidden-lines != expected.recorded-lines
  accept   = { recorded-lines = model.hidden-lines }
}

known_gap "late-instant-preview" {
  contract = contract.preview
  harm     = "With a delay of 0, under Vertico and Ivy, the row that typing selects is not previewed until the next key."
  when     = length(model.lagged) > 0
  accept   = { previews = model.lagged[0].previews, windows = model.lagged[0].windows }
  mend     = "fzfa-trace-mend-late-preview"
}

known_gap "grep-buffers-left" {
  contract = contract.preview
  harm     = "Each file that grep's preview has shown stays open after the picker, in a buffer whose hooks have not all run."
  when     = model.depth == 0 && model.unclosed != expected.buffers
  accept   = { buffers = model.unclosed }
  mend     = "fzfa-trace-mend-grep-buffers"
}

known_gap "default-apply-ignored" {
  contract = contract.apply
  harm     = "In a picker over one source, the apply key does not visit a file, a line or a buffer."
  when     = length(model.unapplied) > 0
  accept   = { windows = model.unapplied[0].windows, on-copy = model.unapplied[0].copy }
  mend     = "fzfa-trace-mend-default-apply"
}

known_gap "tagged-apply" {
  contract = contract.apply
  harm     = "With several sources, :apply gets the candidate with an invisible tag, so it names no buffer or bookmark."
  when     = length(model.tagged-apply) > 0
  accept   = { calls = model.tagged-apply }
}

known_gap "apply-outlasts-choice" {
  contract = contract.apply
  harm     = "After the apply key, RET on another row leaves the user in the buffer that was applied, not the one chosen."
  when     = anytrue([for windows in model.pinned : windows != expected.windows])
  accept   = { windows = model.pinned[0] }
  mend     = "fzfa-trace-mend-pinned-apply"
}
