# Faults that the oracles in chooser.hcl must reject, then lawful changes that they must accept.

defect "action-of-first-source" {
  inject    = "fzfa-trace-defect-action-of-first-source"
  caught_by = oracle.choice
  witness   = "chooser/selection.trace"
  fields    = ["calls"]
}

defect "preview-not-told" {
  inject    = "fzfa-trace-defect-preview-not-told"
  caught_by = oracle.choice
  witness   = "chooser/selection.trace"
  fields    = ["calls"]
}

defect "choice-dropped" {
  inject    = "fzfa-trace-defect-choice-dropped"
  caught_by = oracle.returned-value
  witness   = "chooser/selection.trace"
  fields    = ["returned"]
}

defect "visit-lost" {
  inject    = "fzfa-trace-defect-visit-lost"
  caught_by = oracle.chosen-place
  witness   = "chooser/selection.trace"
  fields    = ["windows"]
}

defect "match-not-required" {
  inject    = "fzfa-trace-defect-match-not-required"
  caught_by = oracle.required-match
  witness   = "chooser/selection.trace"
}

defect "history-not-pushed" {
  inject    = "fzfa-trace-defect-history-not-pushed"
  caught_by = oracle.choice-history
  witness   = "chooser/history.trace"
}

defect "inner-closes-outer" {
  inject    = "fzfa-trace-defect-inner-closes-outer"
  caught_by = oracle.open-pickers
  witness   = "chooser/nesting.trace"
}

defect "headers-lost-after-nesting" {
  inject    = "fzfa-trace-defect-headers-lost-after-nesting"
  caught_by = oracle.outer-picker
  witness   = "chooser/nesting.trace"
  fields    = ["shown"]
}

defect "late-rows-not-drawn" {
  inject    = "fzfa-trace-defect-late-rows-not-drawn"
  caught_by = oracle.arrived-rows
  witness   = "chooser/arrival.trace"
}

defect "any-answer-taken" {
  inject    = "fzfa-trace-defect-any-answer-taken"
  caught_by = oracle.arrived-rows
  witness   = "chooser/arrival.trace"
}

defect "producers-dropped-by-key" {
  inject    = "fzfa-trace-defect-producers-dropped-by-key"
  caught_by = oracle.asked-again
  witness   = "chooser/arrival.trace"
}

defect "selection-reset-by-rows" {
  inject    = "fzfa-trace-defect-selection-reset-by-rows"
  caught_by = oracle.kept-selection
  witness   = "chooser/arrival.trace"
}

defect "marker-not-set" {
  inject    = "fzfa-trace-defect-marker-not-set"
  caught_by = oracle.marked-minibuffer
  witness   = "chooser/extensions.trace"
}

defect "no-default-action" {
  inject    = "fzfa-trace-defect-no-default-action"
  caught_by = oracle.collected-row
  witness   = "chooser/extensions.trace"
}

defect "blank-menu" {
  inject    = "fzfa-trace-defect-blank-menu"
  caught_by = oracle.narrow-state
  witness   = "chooser/narrowing.trace"
  fields    = ["menu"]
}

defect "narrow-ignored" {
  inject    = "fzfa-trace-defect-narrow-ignored"
  caught_by = oracle.narrowed-rows
  witness   = "chooser/narrowing.trace"
  fields    = ["shown"]
}

defect "line-never-shown" {
  inject    = "fzfa-trace-defect-line-never-shown"
  caught_by = oracle.input-text
  witness   = "chooser/editing.trace"
  fields    = ["text"]
}

defect "cursor-at-start" {
  inject    = "fzfa-trace-defect-cursor-at-start"
  caught_by = oracle.input-cursor
  witness   = "chooser/editing.trace"
  fields    = ["point"]
}

defect "directory-ignored" {
  inject    = "fzfa-trace-defect-directory-ignored"
  caught_by = oracle.command-lines
  witness   = "chooser/editing.trace"
  fields    = ["commands"]
}

defect "scores-ignored" {
  inject    = "fzfa-trace-defect-scores-ignored"
  caught_by = oracle.shown-rows
  witness   = "chooser/ranking.trace"
  fields    = ["shown"]
}

defect "history-ignored" {
  inject    = "fzfa-trace-defect-history-ignored"
  caught_by = oracle.shown-rows
  witness   = "chooser/ranking.trace"
  fields    = ["shown"]
}

defect "case-mode-ignored" {
  inject    = "fzfa-trace-defect-case-mode-ignored"
  caught_by = oracle.shown-rows
  witness   = "chooser/ranking.trace"
  fields    = ["shown"]
}

defect "total-as-filtered" {
  inject    = "fzfa-trace-defect-total-as-filtered"
  caught_by = oracle.prompt-data
  witness   = "chooser/presentation.trace"
  fields    = ["prompt"]
}

defect "annotations-dropped" {
  inject    = "fzfa-trace-defect-annotations-dropped"
  caught_by = oracle.row-looks
  witness   = "chooser/presentation.trace"
  fields    = ["looks"]
}

defect "ivy-count-lost" {
  inject    = "fzfa-trace-defect-ivy-count-blanked"
  caught_by = oracle.other-prompts
  witness   = "chooser/presentation.trace"
}

defect "replay-forgets-filter" {
  inject    = "fzfa-trace-defect-replay-forgets-filter"
  caught_by = oracle.replayed-picker
  witness   = "chooser/replay.trace"
  fields    = ["text"]
}

defect "replay-shows-nothing" {
  inject    = "fzfa-trace-defect-replay-shows-nothing"
  caught_by = oracle.replayed-picker
  witness   = "chooser/replay.trace"
  fields    = ["shown"]
}

defect "replay-respawns" {
  inject    = "fzfa-trace-defect-replay-respawns"
  caught_by = oracle.replayed-picker
  witness   = "chooser/replay.trace"
  fields    = ["commands"]
}

defect "preview-not-debounced" {
  inject    = "fzfa-trace-defect-preview-not-debounced"
  caught_by = oracle.previewed-rows
  witness   = "chooser/preview.trace"
}

defect "preview-never-due" {
  inject    = "fzfa-trace-defect-preview-never-due"
  caught_by = oracle.previewed-rows
  witness   = "chooser/preview.trace"
}

defect "preview-after-exit" {
  inject    = "fzfa-trace-defect-preview-after-exit"
  caught_by = oracle.previewed-rows
  witness   = "chooser/preview.trace"
}

defect "preview-in-both-windows" {
  inject    = "fzfa-trace-defect-preview-in-both-windows"
  caught_by = oracle.preview-windows
  witness   = "chooser/preview.trace"
  fields    = ["windows"]
}

defect "preview-takes-focus" {
  inject    = "fzfa-trace-defect-preview-takes-focus"
  caught_by = oracle.preview-focus
  witness   = "chooser/preview.trace"
}

defect "preview-buffers-kept" {
  inject    = "fzfa-trace-defect-preview-buffers-kept"
  caught_by = oracle.preview-buffers
  witness   = "chooser/preview.trace"
}

defect "preview-runs-hooks" {
  inject    = "fzfa-trace-defect-preview-runs-hooks"
  caught_by = oracle.preview-hooks
  witness   = "chooser/preview.trace"
}

defect "apply-dropped" {
  inject    = "fzfa-trace-defect-apply-dropped"
  caught_by = oracle.applied
  witness   = "chooser/apply.trace"
  fields    = ["calls"]
}

defect "apply-shows-nothing" {
  inject    = "fzfa-trace-defect-apply-shows-nothing"
  caught_by = oracle.applied
  witness   = "chooser/apply.trace"
  fields    = ["windows"]
}

defect "apply-keeps-preview" {
  inject    = "fzfa-trace-defect-apply-shows-nothing"
  caught_by = oracle.applied-file
  witness   = "chooser/apply.trace"
}

variant "decorated-rows" {
  inject = "fzfa-trace-variant-decorated-rows"
  model  = "chooser"
}

variant "slow-idle-timers" {
  inject = "fzfa-trace-variant-slow-idle-timers"
  model  = "chooser"
}

variant "repeated-previews" {
  inject = "fzfa-trace-variant-repeated-previews"
  model  = "chooser"
}
