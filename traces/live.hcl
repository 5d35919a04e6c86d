contract "FZFA-C14" {
  title    = "A live minibuffer shows what matches its input"
  promise  = "The mini-window grows to fit the first candidates, narrows with the query, and is whole and fresh again when the query is erased. Keys typed ahead count. Late answers appear without a key and move no focus, and accepting returns the selected candidate."
  witness  = "live/display.trace"
  oracles  = [oracle.live-display, oracle.live-user]
  reach    = ["several-rows-at-open", "narrowed", "no-match", "erased-to-empty", "late-rows", "keys-before-prompt", "answer-in-other-window", "accept-without-rows", "close-accept"]
  nearby   = ["no match, one and many", "erasing key by key or at once", "a key during scoring", "a nested minibuffer", "Vertico, Ivy and Helm", "a real command"]
  evidence = ["9633ff6"]
}

oracle "live-display" {
  model   = "live"
  harm    = "The picker shows rows that do not match the input, lacks some that do, or stops with an error."
  when    = !model.stale && !(model.stopped && contains(["deliver", "teardown"], step.verb)) && step.verb != "print"
  compare = ["shown", "logged"]
}

defect "no-fitting" {
  inject    = "fzfa-trace-defect-no-fitting"
  caught_by = oracle.live-display
  fields    = ["shown"]
}

defect "no-filtering" {
  inject    = "fzfa-trace-defect-no-filtering"
  caught_by = oracle.live-display
  fields    = ["shown"]
}

defect "stale-empty-query" {
  inject    = "fzfa-trace-defect-stale-empty-query"
  caught_by = oracle.live-display
  fields    = ["shown"]
}

oracle "live-user" {
  model   = "live"
  harm    = "Typed keys are lost, the selected window changes by itself, or the picker returns something other than what was chosen."
  compare = ["input", "asked", "depth", "focus", "accepted"]
}

defect "live-result-lost" {
  inject    = "fzfa-trace-defect-live-result-lost"
  caught_by = oracle.live-user
  fields    = ["accepted"]
  witness   = "live/keys.trace"
}

defect "live-keys-discarded" {
  inject    = "fzfa-trace-defect-live-keys-discarded"
  caught_by = oracle.live-user
  fields    = ["input"]
  witness   = "live/keys.trace"
}

defect "live-focus-taken" {
  inject    = "fzfa-trace-defect-live-focus-taken"
  caught_by = oracle.live-user
  fields    = ["focus"]
  witness   = "live/windows.trace"
}

variant "live-slow-refresh" {
  inject = "fzfa-trace-variant-live-slow-refresh"
  model  = "live"
}

variant "live-fresh-lists" {
  inject = "fzfa-trace-variant-live-fresh-lists"
  model  = "live"
}

# The oracles below check other contracts again, by what is on the screen.

oracle "live-newest-answer" {
  model   = "live"
  harm    = "Rows for an earlier input replace those for the current one."
  when    = model.stale && !model.stopped
  compare = ["shown", "logged"]
}

defect "live-stale-answer" {
  inject    = "fzfa-trace-defect-live-stale-answer"
  caught_by = oracle.live-newest-answer
  fields    = ["shown"]
  witness   = "live/answers.trace"
}

oracle "live-quiet-after-close" {
  model   = "live"
  harm    = "An answer that comes after the picker has closed draws something, or signals an error."
  when    = model.stopped && contains(["deliver", "teardown"], step.verb)
  compare = ["shown", "logged"]
}

defect "live-redraw-after-close" {
  inject    = "fzfa-trace-defect-live-redraw-after-close"
  caught_by = oracle.live-quiet-after-close
  fields    = ["logged"]
  witness   = "live/answers.trace"
}

# Using a lent list again is lawful only while the screen stays right.
oracle "live-lent-lists" {
  model   = "live"
  harm    = "Rows vanish, or the picker stops with an error, because the frontend has changed a list that fzfa still uses."
  when    = actual.reused
  compare = ["shown", "logged"]
}

defect "live-lent-cache" {
  inject    = "fzfa-trace-defect-live-lent-cache"
  caught_by = oracle.live-lent-lists
  witness   = "live/lent-list.trace"
}

oracle "live-messages" {
  model   = "live"
  harm    = "A message is lost, comes twice, or is drawn over the picker."
  when    = step.verb == "print"
  compare = ["notice", "logged", "shown"]
}

defect "live-told-twice" {
  inject    = "fzfa-trace-defect-told-twice"
  caught_by = oracle.live-messages
  fields    = ["logged"]
  witness   = "live/messages.trace"
}

oracle "live-nothing-left" {
  model   = "live"
  harm    = "A timer, a command or a hook goes on after its picker has closed."
  compare = ["leaks"]
}

defect "live-leaked-timer" {
  inject    = "fzfa-trace-defect-leaked-timer"
  caught_by = oracle.live-nothing-left
  witness   = "live/answers.trace"
}

# Ways in which fzfa 1.0.4 breaks its contracts that only a live trace shows.

# The refresh is dropped while another minibuffer is on top, and nothing makes up for it.
# icomplete caches no empty list, so it asks again if it had nothing to show.
known_gap "covered-refresh" {
  contract = contract.FZFA-C14
  model    = "live"
  harm     = "An answer that comes while another prompt is open does not appear until the next edit."
  when     = step.verb == "unnest" && model.covered != "none" && (model.frontend != "icomplete" || model.covered != [])
  accept   = { shown = model.covered }
  mend     = "fzfa-trace-mend-covered-refresh"
}

# icomplete puts a number at the end of the list that lent-tail lends it. When a key interrupts
# the scorer, fzfa sorts that list. The error costs icomplete its hook, and the display freezes.
known_gap "lent-tail-error" {
  contract = contract.FZFA-C09
  model    = "live"
  harm     = "Under icomplete, fast typing freezes the list while the input goes on changing."
  when     = model.frontend == "icomplete" && model.tail-reused
  accept   = { logged = ["Error in post-command-hook (icomplete-post-command-hook): (wrong-type-argument listp 0)"] }
  mend     = "fzfa-trace-mend-icomplete-hook"
}

# Before 0.14.1, Ivy asks the table with the input alone and then as try-completion does,
# and fzfa answers neither with a list. A command's poll still asks for the empty query, but Ivy draws nothing.
known_gap "old-ivy-lookup" {
  contract = contract.FZFA-C14
  model    = "live"
  requires = "library:ivy<0.14.1"
  harm     = "Under an Ivy older than 0.14.1, the picker opens with an error and no candidates."
  when     = step.verb == "open" && model.frontend == "ivy"
  accept = {
    shown     = []
    snapshots = [for list in(expected.snapshots == null ? [] : expected.snapshots) : model.polling ? list : []]
    calls     = model.polling && expected.calls != null ? expected.calls : 0
    asked     = model.polling && expected.asked != "none" ? "" : "none"
    logged    = ["Error in post-command-hook (ivy--queue-exhibit): (wrong-type-argument sequencep t)"]
  }
  mend = "fzfa-trace-mend-ivy-lookup"
}
