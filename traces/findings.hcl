# Ways in which fzfa 1.0.4 breaks its contracts. docs/findings.md describes each.

# fzfa 1.0.4 looks at the current buffer instead of the active minibuffer.
known_gap "worker-buffer-message" {
  contract = contract.FZFA-C10
  severity = "low"
  harm     = "A message from a process's buffer is echoed over the picker."
  oracle   = oracle.message-told
  when     = step.from == "worker" && owner.at[step.depth] && actual.told == { logged = [step.text], echoed = [step.text] }
  witness  = "findings/worker-buffer-message.trace"
}

known_gap "other-buffer-message" {
  contract = contract.FZFA-C10
  severity = "low"
  harm     = "A message from any other buffer is echoed over the picker."
  oracle   = oracle.message-told
  when     = step.from == "other" && owner.at[step.depth] && actual.told == { logged = [step.text], echoed = [step.text] }
  witness  = "findings/other-buffer-message.trace"
}

# The list that a frontend gets ends in the last source's own list of matches.
known_gap "lent-tail" {
  contract = contract.FZFA-C09
  oracle   = oracle.lists-survive
  harm     = "While a search is pending, the last source's rows can come back shortened or out of order, or raise an error."
  when     = event.last && event.part == "matches"
  witness  = "findings/lent-tail.trace"
}

# The same fault, where a restart has made one list both the matches and the snapshot.
known_gap "lent-snapshot" {
  contract = contract.FZFA-C09
  oracle   = oracle.lists-survive
  harm     = "A producer whose command line has been edited can lose candidates for good."
  when     = event.last && event.part == "both" && picker.line != "none"
  witness  = "findings/lent-snapshot.trace"
}

# Commands are spawned before anything is in place to stop them.
known_gap "abandoned-handles" {
  contract = contract.cleanup
  oracle   = oracle.commands-stopped
  harm     = "If one command cannot start, those before it run on unseen until the next garbage collection."
  when     = contains(command.running, command.abandoned)
  ends     = true
  witness  = "findings/abandoned-handles.trace"
}

# A matcher's failure is marked as reported only after its message has returned.
known_gap "repeated-failure-report" {
  contract = contract.FZFA-C07
  oracle   = oracle.told-once
  harm     = "A matcher's failure is reported again and again while its message is on show."
  when     = event.cause == "matcher" && failures.showing >= 0 && step.depth > failures.showing
  witness  = "findings/repeated-failure-report.trace"
}

# A command's failure is reported before ownership is checked again.
known_gap "obsolete-failure-report" {
  contract = contract.FZFA-C07
  severity = "low"
  oracle   = oracle.told-once
  harm     = "The failure of a command that has been replaced is reported a second time."
  when     = failures.of == "command" && calls.restarted
  witness  = "findings/obsolete-failure-report.trace"
}

# A snapshot is cached on its return, over whatever a redraw inside it has cached.
known_gap "overtaken-snapshot" {
  contract = contract.progress
  oracle   = [oracle.rows-arrive, oracle.told-once]
  harm     = "If highlighting waits while a newer result is drawn, the older one takes its place, or a failure is told again."
  when     = copy.overtaken
  ends     = true
  witness  = "findings/overtaken-snapshot.trace"
}

# A status is acted on after the command's failure has been told, whatever a redraw has seen meanwhile.
known_gap "overtaken-status" {
  contract = contract.FZFA-C07
  oracle   = oracle.told-once
  harm     = "If the matcher recovers while a command's failure is on show, its own old failure is told again."
  severity = "low"
  when     = event.cause == "matcher" && recovery.depth > step.depth
  witness  = "findings/overtaken-status.trace"
}

# The same fault, in the later commits that show partial results. It has no witness, which 1.0.4 would pass as RESOLVED.
known_gap "overtaken-partial" {
  contract = contract.FZFA-C07
  oracle   = oracle.told-once
  harm     = "A matcher's failure that is told while a command's failure is on show is told again."
  severity = "low"
  when     = event.cause == "matcher" && interruption.told
}

# A restart keeps the handle that it has spawned, even if a stop or another restart came meanwhile.
known_gap "overtaken-spawn" {
  contract = contract.cleanup
  oracle   = [oracle.commands-stopped, oracle.line-runs, oracle.result-arrives, oracle.rows-arrive, oracle.failure-told]
  harm     = "A command that was slow to start takes the place of a newer one, which runs on unseen."
  when     = command.overtaken != 0 && command.running != []
  ends     = true
  witness  = "findings/overtaken-spawn.trace"
}

# The same fault, where the restart that came meanwhile was to an empty line.
known_gap "overtaken-edit" {
  contract = contract.progress
  oracle   = oracle.line-runs
  harm     = "A command that was slow to start runs on after its line has been erased."
  when     = line.erased-in-spawn && line.wanted == ""
  ends     = true
  witness  = "findings/overtaken-edit.trace"
}

# The query counts as asked before the producer has returned.
known_gap "unasked-query" {
  contract = contract.progress
  oracle   = oracle.rows-arrive
  harm     = "A producer that signalled, or that a key interrupted, shows nothing until the query changes."
  when     = view.cut
  witness  = "findings/unasked-query.trace"
}

# The same fault, in a source by itself.
known_gap "unasked-fetch" {
  contract = contract.progress
  oracle   = oracle.answer-arrives
  harm     = "A producer that signalled, or that a key interrupted, is not asked that query again."
  when     = source.owed != null && source.again
  witness  = "findings/unasked-fetch.trace"
}
