contract "FZFA-C14" {
  title    = "A live minibuffer shows what matches its input"
  promise  = "The mini-window grows to fit the first candidates, narrows with the query, and is whole and fresh again when the query is erased. Late answers appear without a key, and accepting returns the selected candidate."
  witness  = "live/display.trace"
  oracles  = [oracle.live-display]
  reach    = ["several-rows-at-open", "narrowed", "no-match", "erased-to-empty", "late-rows", "close-accept"]
  nearby   = ["no match, one and many", "erasing key by key or at once", "a key during scoring", "a nested minibuffer", "Vertico and Ivy"]
  evidence = ["9633ff6"]
}

oracle "live-display" {
  model   = "live"
  compare = ["shown", "input", "depth", "accepted", "calls", "asked", "logged"]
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

# The oracles below check other contracts again, with nothing scripted but the producer.

oracle "live-published" {
  model   = "live"
  when    = !model.stopped && step.verb == "deliver"
  compare = ["snapshots"]
}

defect "live-stale-callback" {
  inject    = "fzfa-trace-defect-stale-publish"
  caught_by = oracle.live-published
  witness   = "live/answers.trace"
}

oracle "live-inert" {
  model   = "live"
  when    = model.stopped
  compare = ["snapshots"]
}

defect "live-answer-after-close" {
  inject    = "fzfa-trace-defect-stop-revokes-nothing"
  caught_by = oracle.live-inert
  witness   = "live/answers.trace"
}

oracle "live-caches" {
  model   = "live"
  when    = !model.stopped && step.verb != "deliver"
  compare = ["snapshots"]
}

defect "live-lent-snapshot" {
  inject    = "fzfa-trace-defect-live-lent-snapshot"
  caught_by = oracle.live-caches
  witness   = "live/lent-list.trace"
}

oracle "live-messages" {
  model   = "live"
  when    = step.verb == "print"
  compare = ["events", "notice", "logged"]
}

defect "live-told-twice" {
  inject    = "fzfa-trace-defect-told-twice"
  caught_by = oracle.live-messages
  fields    = ["events", "logged"]
  witness   = "live/messages.trace"
}

oracle "live-nothing-left" {
  model   = "live"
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
  when     = step.verb == "unnest" && model.covered != "none" && (model.frontend != "icomplete" || model.covered != [])
  accept   = { shown = model.covered }
  mend     = "fzfa-trace-mend-covered-refresh"
}

# icomplete puts a number at the end of the list that lent-tail lends it. When a key interrupts
# the scorer, fzfa sorts that list. The error costs icomplete its hook, and the display freezes.
known_gap "lent-tail-error" {
  contract = contract.FZFA-C09
  model    = "live"
  when     = model.frontend == "icomplete" && model.tail-reused
  accept   = { logged = ["Error in post-command-hook (icomplete-post-command-hook): (wrong-type-argument listp 0)"] }
  mend     = "fzfa-trace-mend-icomplete-hook"
}

# Ivy 0.13.4 asks the table with the input alone and then as try-completion does, and fzfa answers
# neither with a list. Under Ivy 0.15, which asks as all-completions does, this gap is not there.
known_gap "old-ivy-lookup" {
  contract = contract.FZFA-C14
  model    = "live"
  when     = step.verb == "open" && model.frontend == "ivy"
  accept = {
    shown     = []
    snapshots = [for list in expected.snapshots : []]
    calls     = 0
    asked     = "none"
    logged    = ["Error in post-command-hook (ivy--queue-exhibit): (wrong-type-argument sequencep t)"]
  }
  mend = "fzfa-trace-mend-ivy-lookup"
}
