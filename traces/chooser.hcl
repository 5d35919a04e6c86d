# What fzfa documents about using a picker. docs/chooser.md states the rules.

contract "selection" {
  title    = "A choice goes to the source that offered it"
  promise  = "That source's action gets the candidate with its properties, its history gets the bare text, and its preview alone is told. A picker that is extracted, injected or under Helm does not open."
  witness  = "chooser/selection.trace"
  oracles  = [oracle.choice, oracle.choice-history, oracle.read-arguments, oracle.session-slots]
  reach    = ["accept-candidate", "accept-text", "accept-default", "accept-untagged", "quit-picker", "dismiss-picker", "divert-extract", "divert-inject", "divert-helm", "divert-no-helm"]
  nearby   = ["the same text in two sources", "a source without an action", "empty input", "text that is no candidate", "a frontend that returns nil, or drops invisible text"]
  evidence = ["fzfa--read", "fzfa-completing-read", "fzfa--multi-build-router", "fzfa--ensure-category-override"]
}

contract "narrowing" {
  title    = "The narrow key shows one source, or all again"
  promise  = "Its menu lists each source's key and stays until it is answered. A source's key narrows, the narrow key widens, and any other changes nothing. Under Ivy the same keys are actions."
  witness  = "chooser/narrowing.trace"
  oracles  = [oracle.narrow-state, oracle.menu-closes]
  reach    = ["narrow", "narrow-switch", "widen", "menu-dismissed", "narrow-hides-line"]
  nearby   = ["a source without a key", "quitting the menu", "a key that comes before the first redraw", "no narrow key"]
  evidence = ["fzfa-multi-narrow-key", "fzfa--format-narrow-hint", "fzfa--multi-narrowed-p", "fzfa--read"]
}

contract "editing" {
  title    = "The minibuffer holds the filter and, on request, the command line"
  promise  = "The display key cycles the line of the one source on show. Other keys insert themselves or do what the frontend says. A command runs as its line reads, in its directory."
  witness  = "chooser/editing.trace"
  oracles  = [oracle.input-text, oracle.command-lines]
  reach    = ["display-cycle", "line-edited", "key-inserted", "prefilled"]
  nearby   = ["initial input with a position", "a list's empty line", "no display key"]
  evidence = ["fzfa-display-key", "fzfa-completing-read", "fzfa--icomplete-cursor-override", "fzfa--read"]
}

contract "ranking" {
  title    = "The best match comes first"
  promise  = "Sources are in the order of their best scores, and a list's ties go to the recent, then the short. With no filter, sources are as declared and recent picks lead each."
  witness  = "chooser/ranking.trace"
  oracles  = [oracle.candidate-order, oracle.rank-dropped]
  reach    = ["groups-reordered", "recent-first", "leaders-first", "score-outlives-query"]
  nearby   = ["equal scores", "a command beside a list", "a list that is pushed to Ivy"]
  evidence = ["fzfa--read", "fzfa--history-rank", "fzfa--rank-and-highlight"]
}

contract "presentation" {
  title    = "The prompt and each row describe what is on show"
  promise  = "The prompt function gets the current counts, selection and source. A row has its own source's header, title, annotation and action."
  witness  = "chooser/presentation.trace"
  oracles  = [oracle.prompt-data, oracle.ivy-options, oracle.row-metadata]
  reach    = ["row-inspected", "cut-to-limit", "nested-command"]
  nearby   = ["a prompt function that returns nil", "a source without a name", "a nested minibuffer", "an Emacs without Ivy"]
  evidence = ["fzfa-prompt-function", "fzfa-max-candidates", "fzfa--minibuffer-format-reset", "fzfa--minibuffer-marker", "fzfa--tag", "fzfa--read"]
}

contract "replay" {
  title    = "A picker leaves a record of how it ended"
  promise  = "Accepted or quit, it records its specs and prompt, the source on show, the filter, and each source's line and display."
  witness  = "chooser/replay.trace"
  oracles  = [oracle.replay-record, oracle.picker-record]
  reach    = ["record-narrowed"]
  nearby   = ["an edited line", "a widened picker"]
  evidence = ["fzfa--sessions", "fzfa--sessions-push"]
}

oracle "choice" {
  model   = "chooser"
  compare = ["calls", "returned"]
}

oracle "choice-history" {
  model   = "chooser"
  compare = ["remembered"]
}

oracle "read-arguments" {
  model   = "chooser"
  compare = ["request"]
}

oracle "narrow-state" {
  model   = "chooser"
  compare = ["narrowed", "menu", "ivy-keys"]
}

oracle "menu-closes" {
  model   = "chooser"
  compare = ["menu-left"]
}

oracle "session-slots" {
  model   = "chooser"
  compare = ["session"]
}

oracle "ivy-options" {
  model   = "chooser"
  compare = ["overridden"]
}

oracle "input-text" {
  model   = "chooser"
  compare = ["text", "point", "cursor", "folded"]
}

oracle "command-lines" {
  model   = "chooser"
  compare = ["commands"]
}

oracle "candidate-order" {
  model   = "chooser"
  compare = ["result"]
}

oracle "rank-dropped" {
  model   = "chooser"
  compare = ["hidden-ranks"]
}

oracle "prompt-data" {
  model   = "chooser"
  compare = ["prompt", "prompt-command", "counter", "intrusions", "marked"]
}

oracle "row-metadata" {
  model   = "chooser"
  compare = ["row"]
}

oracle "replay-record" {
  model   = "chooser"
  compare = ["record", "recorded-lines"]
}

defect "action-of-first-source" {
  inject    = "fzfa-trace-defect-action-of-first-source"
  caught_by = oracle.choice
  fields    = ["calls", "returned"]
}

defect "preview-not-told" {
  inject    = "fzfa-trace-defect-preview-not-told"
  caught_by = oracle.choice
  fields    = ["calls"]
}

defect "history-not-pushed" {
  inject    = "fzfa-trace-defect-history-not-pushed"
  caught_by = oracle.choice-history
}

defect "match-not-required" {
  inject    = "fzfa-trace-defect-match-not-required"
  caught_by = oracle.read-arguments
}

defect "blank-menu" {
  inject    = "fzfa-trace-defect-blank-menu"
  caught_by = oracle.narrow-state
  fields    = ["menu"]
}

defect "narrow-ignored" {
  inject    = "fzfa-trace-defect-narrow-ignored"
  caught_by = oracle.narrow-state
  fields    = ["narrowed"]
}

defect "menu-stays" {
  inject    = "fzfa-trace-defect-menu-stays"
  caught_by = oracle.menu-closes
}

defect "apply-dropped" {
  inject    = "fzfa-trace-defect-apply-dropped"
  caught_by = oracle.session-slots
}

defect "ivy-count-blanked" {
  inject    = "fzfa-trace-defect-ivy-count-blanked"
  caught_by = oracle.ivy-options
}

defect "line-never-shown" {
  inject    = "fzfa-trace-defect-line-never-shown"
  caught_by = oracle.input-text
  fields    = ["text", "point", "folded"]
}

defect "directory-ignored" {
  inject    = "fzfa-trace-defect-directory-ignored"
  caught_by = oracle.command-lines
}

defect "scores-ignored" {
  inject    = "fzfa-trace-defect-scores-ignored"
  caught_by = oracle.candidate-order
}

defect "rank-without-rows" {
  inject    = "fzfa-trace-defect-rank-without-rows"
  caught_by = oracle.rank-dropped
}

defect "history-ignored" {
  inject    = "fzfa-trace-defect-history-ignored"
  caught_by = oracle.candidate-order
}

defect "total-as-filtered" {
  inject    = "fzfa-trace-defect-total-as-filtered"
  caught_by = oracle.prompt-data
  fields    = ["prompt"]
}

defect "annotations-dropped" {
  inject    = "fzfa-trace-defect-annotations-dropped"
  caught_by = oracle.row-metadata
}

defect "filter-not-recorded" {
  inject    = "fzfa-trace-defect-filter-not-recorded"
  caught_by = oracle.replay-record
  fields    = ["record"]
}

# Ways in which fzfa 1.0.4 departs from its own docstrings.

# With several sources, the history gets the candidate with its invisible tag, so it never counts as recent.
known_gap "tagged-history" {
  contract = contract.selection
  when     = length(model.tagged-pick) > 0
  accept   = { remembered = model.tagged-pick }
}

# With several sources, a tie is looked up in the history with its tag on, and so is never found.
known_gap "tagged-tie" {
  contract = contract.ranking
  when     = model.untied != expected.result
  accept   = { result = model.untied }
}

# Showing a list's line restarts it, and a restart does not tag. A choice then belongs to no source.
known_gap "untagged-list" {
  contract = contract.ranking
  when     = length(model.exposed) > 0
  accept   = { result = model.untagged }
  mend     = "fzfa-trace-mend-untagged-list"
}

# A picker that opens compact shows its line in full.
known_gap "unfolded-start" {
  contract = contract.editing
  when     = model.opened-folded
  accept   = { folded = false }
}

# The prompt function's :command is "" for a list, where nil is documented.
known_gap "empty-prompt-command" {
  contract = contract.presentation
  when     = model.lone-list
  accept   = { prompt-command = true }
}

# An edit reaches the record only if the line was hidden again before the end.
known_gap "unrecorded-edit" {
  contract = contract.replay
  when     = model.hidden-lines != expected.recorded-lines
  accept   = { recorded-lines = model.hidden-lines }
}
