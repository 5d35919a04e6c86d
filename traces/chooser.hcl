# What fzfa documents about using a picker. docs/chooser.md states the promises, and chooser-gaps.hcl has the known gaps.

contract "selection" {
  title    = "A choice goes to the command that offered it"
  severity = "high"
  promise  = "The command gets the candidate with its properties, or a file with its directory, and visits it. Text that is no candidate is returned only if no match is required, and empty input gives the default."
  witness  = "chooser/selection.trace"
  oracles  = [oracle.choice, oracle.returned-value, oracle.chosen-place, oracle.required-match]
  reach    = ["call-single", "call-multi", "accept-candidate", "accept-text", "accept-default", "accept-untagged", "accept-refused", "quit-picker", "dismiss-picker"]
  nearby   = ["the same text in two sources", "empty input", "RET on no rows", "a frontend that returns nil, or drops invisible text"]
  evidence = ["fzfa-completing-read", "fzfa-multi-read", "fzfa-visit-file", "fzfa-visit-grep", "fzfa-visit-buffer"]
}

contract "history" {
  title    = "A choice is remembered by its source"
  promise  = "Its text goes to the front of that source's history, and of no other, alone or among several sources."
  witness  = "chooser/history.trace"
  oracles  = [oracle.choice-history]
  reach    = ["call-again", "accept-from-history"]
  nearby   = ["an entry that is chosen again", "a blank line", "text that is no candidate"]
  evidence = ["fzfa-completing-read", "fzfa--read"]
}

contract "nesting" {
  title    = "A picker survives another inside it"
  promise  = "When the inner one closes, the outer one is still open and has its own rows, under their own sources."
  witness  = "chooser/nesting.trace"
  oracles  = [oracle.open-pickers, oracle.outer-picker]
  reach    = ["nested-picker", "accept-after-nested", "call-in-prompt"]
  nearby   = ["the same source in both", "an inner picker that is quit", "three pickers"]
  evidence = ["fzfa--current-session", "fzfa--minibuffer-owner-p"]
}

contract "narrowing" {
  title    = "The narrow key shows one source, or all again"
  promise  = "Its menu lists a key for each source and stays until it is answered. A source's key narrows, the narrow key widens, and any other changes nothing. Under Ivy the same keys are actions."
  witness  = "chooser/narrowing.trace"
  oracles  = [oracle.narrow-state, oracle.narrowed-rows]
  reach    = ["narrow", "narrow-switch", "widen", "menu-dismissed", "narrow-hides-line"]
  nearby   = ["a source whose key fzfa chooses", "quitting the menu", "a key that comes before the first redraw", "no narrow key"]
  evidence = ["fzfa-multi-narrow-key", "fzfa-multi-read"]
}

contract "editing" {
  title    = "The minibuffer holds the filter and, on request, the command line"
  promise  = "The display key cycles the line of the one source on show. Its separators cannot be deleted. Other keys insert themselves or do what the frontend says. A command runs as its line reads, in its directory."
  witness  = "chooser/editing.trace"
  oracles  = [oracle.input-text, oracle.input-cursor, oracle.command-lines]
  reach    = ["display-cycle", "line-edited", "separator-deleted", "key-inserted", "prefilled"]
  nearby   = ["initial input with a position", "a list's empty line", "no display key"]
  evidence = ["fzfa-display-key", "fzfa-completing-read"]
}

contract "ranking" {
  title    = "The best match comes first"
  promise  = "The rows are the filter's matches in the user's case mode. Sources are in the order of their best scores, and a list's ties go to the recent, then the short. With no filter, sources are as declared and recent picks lead each."
  witness  = "chooser/ranking.trace"
  oracles  = [oracle.shown-rows]
  reach    = ["groups-reordered", "recent-first", "leaders-first", "case-changed"]
  nearby   = ["equal scores", "a command beside a list", "a list that is pushed to Ivy", "filters that differ only in case"]
  evidence = ["fzfa-case-mode", "fzfa--read", "fzfa--sort-by-history"]
}

contract "presentation" {
  title    = "The prompt and each row describe what is on show"
  severity = "low"
  promise  = "The prompt function gets the current counts, selection and source. A row has its own source's header, title and annotation. Another frontend's prompt is left alone."
  witness  = "chooser/presentation.trace"
  oracles  = [oracle.prompt-data, oracle.row-looks, oracle.other-prompts]
  reach    = ["row-inspected", "cut-to-limit", "nested-command"]
  nearby   = ["a prompt function that returns nil", "a nested minibuffer", "an Emacs without Ivy"]
  evidence = ["fzfa-prompt-function", "fzfa-max-candidates", "fzfa-completing-read"]
}

contract "replay" {
  title    = "A replay opens the last picker as it was left"
  promise  = "Accepted or quit, it comes back with its sources, narrowing, filter and command lines, and its command acts on the choice, in the folder where it first ran. The filter is never run as a command."
  witness  = "chooser/replay.trace"
  oracles  = [oracle.replayed-picker]
  reach    = ["replay-picker", "replay-narrowed", "replay-shown-line"]
  nearby   = ["an edited line", "a line that is on show", "a replay of a replay"]
  evidence = ["fzfa-replay", "fzfa--sessions"]
}

contract "preview" {
  title    = "The selection is previewed, and the picker puts everything back"
  promise  = "The selected row is previewed in the user's window on request, or once the user has rested for the delay. No other row is, and none after the exit. Nor is a file that is excluded or too large, and no suppressed hook runs. The minibuffer keeps the focus. At the exit the windows are as before, and what was opened for a preview is closed."
  witness  = "chooser/preview.trace"
  oracles  = [oracle.previewed-rows, oracle.preview-windows, oracle.preview-focus, oracle.preview-buffers, oracle.preview-hooks]
  reach    = ["preview", "preview-skipped", "preview-due-at-exit", "preview-from-other-window", "window-restored"]
  nearby   = ["a file that the user has open", "a handler that signals", "a preview that is due as the picker closes"]
  evidence = ["fzfa-preview-delay", "fzfa-preview-key", "fzfa-preview-functions", "fzfa-preview-show", "fzfa-preview-excluded-files", "fzfa-preview-file-size-limit", "fzfa-preview-suppressed-functions", "fzfa--temporary-files"]
}

contract "apply" {
  title    = "The apply key acts on the selection, and the picker stays open"
  promise  = "The source's :apply gets the candidate, or else its category visits it in the user's window. That visit outlasts a quit, and gives way to a choice."
  witness  = "chooser/apply.trace"
  oracles  = [oracle.applied, oracle.applied-file]
  reach    = ["apply", "apply-then-quit", "apply-then-accept"]
  nearby   = ["a source without :apply", "a function that signals", "no rows"]
  evidence = ["fzfa-apply-current", "fzfa-apply-functions", "fzfa-completing-read"]
}

contract "arrival" {
  title    = "Rows that come later are shown without a key"
  promise  = "A producer's answer to the current filter, and a command's new lines, join the rows, and stay if the command fails. They do not take the selection from the user's row. An answer to an earlier filter or an earlier picker, and output after the end, change nothing. A producer that a key interrupts is asked again."
  witness  = "chooser/arrival.trace"
  oracles  = [oracle.arrived-rows, oracle.asked-again, oracle.kept-selection]
  reach    = ["late-answer", "stale-answer", "stale-answer-in-next-picker", "late-output", "stale-output", "command-ended", "late-rows-under-selection", "key-interrupts-producer"]
  nearby   = ["an empty answer", "an answer to a source that is out of sight", "the user in another window", "a replay"]
  evidence = ["fzfa-completing-read"]
}

contract "extensions" {
  title    = "Extensions can tell a picker, and act on its rows"
  promise  = "The minibuffer is marked as fzfa's, which fzfa-posframe asks. After the picker has closed, Embark's default action sends a row to the command that offered it."
  severity = "low"
  witness  = "chooser/extensions.trace"
  oracles  = [oracle.marked-minibuffer, oracle.collected-row]
  reach    = ["collect"]
  nearby   = ["a picker with no preview", "the same text in two sources"]
  evidence = ["fzfa--minibuffer-marker", "fzfa--multi-default-action"]
}

# Where several oracles compare one field, the step says whose promise a difference breaks.

oracle "choice" {
  model   = "chooser"
  harm    = "The wrong command acts on the choice, or in the wrong folder, or a preview is not told how its picker has ended."
  when    = step.verb != "apply" && step.verb != "collect"
  compare = ["calls"]
}

oracle "returned-value" {
  model   = "chooser"
  harm    = "The command gets something else than was chosen, or nothing."
  compare = ["returned", "leftover"]
}

oracle "chosen-place" {
  model   = "chooser"
  harm    = "After RET the user is not at the file, line or buffer that was chosen."
  when    = step.verb == "accept"
  compare = ["windows"]
}

oracle "required-match" {
  model   = "chooser"
  harm    = "RET submits text that is no candidate to a command that needs one, or refuses text that is allowed."
  compare = ["refused"]
}

oracle "choice-history" {
  model   = "chooser"
  harm    = "A choice is missing from its history, or is there in a form that never matches again."
  compare = ["remembered"]
}

oracle "open-pickers" {
  model   = "chooser"
  harm    = "A picker closes, or stays open, against the user's keys."
  compare = ["depth"]
}

oracle "outer-picker" {
  model   = "chooser"
  harm    = "After a picker inside it, a picker has lost its rows or no longer knows whose they are."
  when    = model.resumed
  compare = ["shown"]
}

oracle "narrow-state" {
  model   = "chooser"
  harm    = "The user cannot see which key narrows to which source."
  compare = ["menu", "ivy-keys"]
}

oracle "narrowed-rows" {
  model   = "chooser"
  harm    = "A key at the narrow menu shows the wrong sources."
  when    = step.verb == "narrow"
  compare = ["shown"]
}

oracle "input-text" {
  model   = "chooser"
  harm    = "The input or the cursor is not where the user's keys have put it."
  when    = step.verb != "replay"
  compare = ["text"]
}

oracle "input-cursor" {
  model   = "chooser"
  harm    = "The cursor is not where the user's keys have put it, or the line is folded when it should not be."
  compare = ["point", "cursor", "folded"]
}

oracle "command-lines" {
  model   = "chooser"
  harm    = "A shell command runs that the user has not asked for, or in the wrong directory."
  when    = step.verb != "replay"
  compare = ["commands"]
}

oracle "shown-rows" {
  model   = "chooser"
  harm    = "Matching rows are missing, or the best one is not first."
  when    = !contains(["replay", "narrow", "deliver", "emit", "exit"], step.verb) && !model.resumed
  compare = ["shown"]
}

oracle "prompt-data" {
  model   = "chooser"
  harm    = "The prompt shows wrong counts, or the wrong source or directory."
  compare = ["prompt", "prompt-command", "counter"]
}

oracle "row-looks" {
  model   = "chooser"
  harm    = "A row has another source's header or annotation, or none, or the annotations are ragged."
  compare = ["looks", "aligned", "category"]
}

oracle "other-prompts" {
  model   = "chooser"
  harm    = "An Ivy command that is run from inside a picker has lost its count, or shows the picker's."
  compare = ["ivy-intact"]
}

oracle "replayed-picker" {
  model   = "chooser"
  harm    = "A replay loses the filter or the rows, or runs a shell command that the user never wrote as one."
  when    = step.verb == "replay"
  compare = ["shown", "text", "commands"]
}

oracle "previewed-rows" {
  model   = "chooser"
  harm    = "A preview is missing, comes too early or too late, or is not of the selected row."
  compare = ["previews"]
}

oracle "preview-windows" {
  model   = "chooser"
  harm    = "A window shows something that the user has not selected, or is not put back."
  when    = step.verb != "accept" && step.verb != "apply"
  compare = ["windows"]
}

oracle "preview-focus" {
  model   = "chooser"
  harm    = "The next key goes to another window than the user expects."
  compare = ["selected"]
}

oracle "preview-buffers" {
  model   = "chooser"
  harm    = "Buffers pile up, or one of the user's own is killed or changed."
  compare = ["buffers"]
}

oracle "preview-hooks" {
  model   = "chooser"
  harm    = "Passing over a file starts its language server, or puts it among the recent files."
  compare = ["woken"]
}

oracle "applied" {
  model   = "chooser"
  harm    = "The apply key does nothing, or acts on something else than the selection."
  when    = step.verb == "apply"
  compare = ["calls", "windows"]
}

oracle "applied-file" {
  model   = "chooser"
  harm    = "After the apply key the user has a preview that will be closed, and not the file."
  compare = ["on-copy"]
}

oracle "arrived-rows" {
  model   = "chooser"
  harm    = "Rows that have come are not shown until the next key, or rows for an earlier filter or picker are."
  when    = contains(["deliver", "emit", "exit"], step.verb)
  compare = ["shown"]
}

oracle "kept-selection" {
  model   = "chooser"
  harm    = "Rows that arrive move the selection, so RET takes another row than the user chose."
  when    = step.verb == "deliver" || step.verb == "emit"
  compare = ["selection"]
}

oracle "asked-again" {
  model   = "chooser"
  harm    = "After fast typing a source shows old rows, or none, until the input changes again."
  when    = step.verb == "rush"
  compare = ["asked"]
}

oracle "marked-minibuffer" {
  model   = "chooser"
  harm    = "With fzfa-posframe, Embark's menu opens outside the picker's frame."
  when    = actual.marked != "none"
  compare = ["marked"]
}

oracle "collected-row" {
  model   = "chooser"
  harm    = "RET on a row in an Embark collection does nothing, or runs another source's command."
  when    = step.verb == "collect"
  compare = ["calls"]
}
