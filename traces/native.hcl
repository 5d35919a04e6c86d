contract "FZFA-C04" {
  title   = "A native result belongs to the request that asked for it"
  promise = "A result or a failure counts only for the command, the query and the options that asked for it, even if an id is reused."
  witness = "native/ownership.trace"
  oracles = [oracle.own-result, oracle.own-rows]
  reach   = ["final-result", "stale-result", "reused-id", "replaced-handle", "changed-policy", "cached-request"]
  nearby  = ["an id that comes back", "a restart inside a snapshot or a report", "a changed query, limit or policy", "a cache hit"]
  evidence = [
    "fzfa-session-snapshot-restart-discards-obsolete-result", "fzfa-session-request-epoch-blocks-equal-id-aba-result",
    "fzfa-session-failure-report-rechecks-request-owner", "84641e9", "f28e18d",
  ]
}

contract "FZFA-C06" {
  title   = "A redraw keeps finished work"
  promise = "An unchanged request is submitted once and materialized once. While its successor is pending or has failed, the last complete list stays."
  witness = "native/redraw.trace"
  oracles = [oracle.no-repeated-work, oracle.rows-stay]
  reach   = ["unchanged-request", "reused-result", "changed-policy", "changed-look", "pool-growth", "kept-while-pending", "interrupted", "retry"]
  nearby  = ["each option that decides matches", "each that only decides their look", "a pool that grows", "one source or several", "Ivy"]
  evidence = [
    "fzfa-source-submit-deduplicates-locally", "fzfa-session-render-polls-without-resubmitting",
    "fzfa-session-presentation-change-rematerializes-without-rescore", "84641e9", "6e0c0f2", "648a3a1",
  ]
}

contract "FZFA-C07" {
  title   = "A failure is final and is reported once"
  promise = "A refused or failed request is not tried again. It, or a command's failure, is reported once, and partial output stays."
  witness = "native/failure.trace"
  oracles = [oracle.told-once, oracle.failure-told, oracle.failure-is-final, oracle.stream-reports]
  reach   = ["refused-request", "matcher-failure", "producer-failure", "partial-output", "redraw-after-failure", "retried-failure"]
  nearby  = ["a failure before any output, after some, or while the matcher runs", "a read error", "a submit that signals", "a new command after a failed one"]
  evidence = [
    "fzfa-producer-failure-with-partial-output-reports-once", "fzfa-session-running-status-reports-producer-failure-once",
    "fzfa-session-end-to-end-reports-partial-producer-failure", "1ba6033",
  ]
}

contract "FZFA-C08" {
  title    = "Matching settings do not outlive a call"
  promise  = "fzf-native sees fzfa's settings during fzfa's calls and its own afterwards, on return, quit or error."
  witness  = "native/settings.trace"
  oracles  = [oracle.settings-seen, oracle.settings-restored]
  reach    = ["changed-policy", "changed-look", "interrupted"]
  nearby   = ["case, fuzziness, highlighting and line length", "a call that signals or is interrupted", "the scoring of a list"]
  evidence = ["fzfa-setup-does-not-change-direct-native-matching-options", "fzfa-all-completions-lazy-highlight-uses-fzfa-policy", "e75ab46"]
}

oracle "own-result" {
  model = "native"
  never {
    on = "result"
    condition = !command.mixed && contains(["final", "partial"], lookup(event.outcome, "kind", null)) && !contains(command.matches, {
      key = options.key, list = event.outcome.candidates, filtered = event.outcome.filtered, total = event.outcome.total
    })
    message = "A lookup gives matches that this command has not found for this query and these options."
    show    = { outcome = event.outcome, request = options.key }
  }
  never {
    on        = "result"
    condition = lookup(event.outcome, "kind", null) == "failed" && !command.lost && !(command.failed && command.key == options.key)
    message   = "A lookup fails because of a request that is not its own."
    show      = { outcome = event.outcome }
  }
  never {
    on        = "result"
    condition = !calls.reentered && contains(["pending", "failed"], lookup(event.outcome, "kind", null)) && !contains(["none", command.total], event.outcome.total)
    message   = "A lookup gives a count of lines that is not the command's."
    show      = { outcome = event.outcome, lines = command.total }
  }
}

oracle "no-repeated-work" {
  model = ["native", "picker"]
  never {
    on        = "submit"
    condition = command.firm && !command.failed && !calls.reentered && event.handle == command.handle && event.key == command.key
    message   = "The matcher starts all over on a request that has not changed."
  }
  never {
    on        = "snapshot"
    condition = command.firm && !calls.reentered && event.handle == command.handle && event.look == command.look && command.copied
    message   = "Matches that have not changed are copied again on a redraw."
  }
}

# What has happened inside a source's snapshot.
monitor "copy" {
  model = ["native", "picker"]
  per   = "source"
  state = {
    asked     = false # whether the outermost step has asked for one
    outdated  = false # whether the matcher has moved on since
    overtaken = false # whether a redraw has then seen that, and no request has been made since
  }
  on "snapshot" {
    when     = step.depth == 0
    asked    = true
    outdated = false
  }
  on "match" "failure" { outdated = copy.asked && step.depth > 0 }
  on "report" "draw" "result" { overtaken = copy.overtaken || copy.outdated && step.depth > 0 }
  on "submit" { overtaken = false }
  after "*" {
    when     = copy.asked && step.depth == 0
    asked    = false
    outdated = false
  }
}

# Where the matcher has succeeded with a request that had failed.
monitor "recovery" {
  model = ["native", "picker"]
  per   = "source"
  state = { depth = 0 } # of that step, until the outermost one ends
  on "match" { depth = command.retried ? step.depth : recovery.depth }
  after "*" { depth = step.depth == 0 ? 0 : recovery.depth }
}

# A matcher's failure that comes, and is told, while a command's failure is on show.
monitor "interruption" {
  model = ["native", "picker"]
  per   = "source"
  state = {
    showing = false # whether the outermost step has told of a command's failure
    failed  = false # whether the request has failed since, with an earlier result still to be had
    told    = false # whether a redraw inside has told of that, and no request has been made since
  }
  on "report" {
    showing = interruption.showing || step.depth == 0 && event.cause != "matcher"
    told    = interruption.told || interruption.failed && step.depth > 0 && event.cause == "matcher"
  }
  on "failure" { failed = interruption.showing && event.cause == "matcher" && command.match != null && command.match.key == command.key }
  on "submit" { told = false }
  after "*" {
    when    = step.depth == 0
    showing = false
    failed  = false
  }
}

# What the world knows of the failures with one cause.
monitor "failures" {
  model = ["native", "picker"]
  per   = "cause"
  state = {
    of      = null # whether a command or a request has failed so
    credit  = 0    # how many more reports there may be
    showing = -1   # the depth of the step that is reporting it
  }
  on "failure" {
    of     = event.of
    credit = failures.credit + 1
  }
  on "raise" { credit = failures.credit + 1 }
  on "report" {
    # After a restart inside its call, a report may be the old command's or the new one's.
    credit  = calls.restarted && step.depth == 0 ? failures.credit : max(0, failures.credit - 1)
    showing = failures.showing < 0 ? step.depth : failures.showing
  }
  after "*" {
    when    = failures.showing == step.depth
    showing = -1
  }
}

oracle "told-once" {
  model = ["native", "picker"]
  never {
    on        = "report"
    condition = failures.of != null && failures.credit == 0
    message   = "The user is told of one failure twice."
    show      = { cause = event.cause }
  }
  never {
    on        = "report"
    condition = !calls.troubled
    message   = "The user gets a message although nothing has failed."
  }
}

oracle "failure-told" {
  model = ["native", "picker"]
  eventually {
    when      = command.answers && !command.lost && options.key[0] != null && line.watched && (line.only < 0 || line.only == command.source)
    condition = command.untold == null && (command.exit == null || command.failed)
    message   = "A command or its matcher has failed, and the user is never told why."
  }
}

oracle "failure-is-final" {
  model = ["native", "picker"]
  never {
    on        = "submit"
    condition = command.firm && command.failed && !calls.reentered && event.handle == command.handle && event.key == command.key
    message   = "A request that has failed is tried again on every redraw."
  }
}

oracle "settings-seen" {
  model = ["native", "picker"]
  never {
    on        = "submit"
    condition = event.key[2] != options.set.case || event.key[3] != options.set.fuzzy
    message   = "A command's lines are matched without the user's settings for case and fuzziness."
  }
  never {
    on        = "score"
    condition = event.case != options.set.case || event.fuzzy != options.set.fuzzy
    message   = "Candidates are scored without the user's settings for case and fuzziness."
  }
  never {
    on        = "spawn"
    condition = event.line-length != options.set.line-length
    message   = "A command is read without the user's limit on the length of a line."
  }
  never {
    on        = "snapshot"
    condition = event.look != options.look
    message   = "Matches are highlighted without the user's settings."
  }
  never {
    on        = "result"
    condition = lookup(event.outcome, "kind", null) == "final" && command.look != null && command.look != options.look
    message   = "Matches keep their old highlighting after the user has changed it."
  }
}

oracle "settings-restored" {
  model = ["native", "picker"]
  never {
    after     = "*"
    condition = actual.escaped != []
    message   = "fzfa's settings stay in force for other users of fzf-native."
    show      = { escaped = actual.escaped }
  }
}

defect "earlier-result" {
  inject    = "fzfa-trace-defect-earlier-result"
  caught_by = oracle.own-result
}

defect "submitted-twice" {
  inject    = "fzfa-trace-defect-submitted-twice"
  caught_by = oracle.no-repeated-work
}

defect "rematerialized-result" {
  inject    = "fzfa-trace-defect-rematerialized-result"
  caught_by = oracle.no-repeated-work
}

defect "failure-told-twice" {
  inject    = "fzfa-trace-defect-message-repeated"
  caught_by = oracle.told-once
}

defect "failure-never-told" {
  inject    = "fzfa-trace-defect-message-dropped"
  caught_by = oracle.failure-told
}

defect "failure-retried" {
  inject    = "fzfa-trace-defect-failure-retried"
  caught_by = oracle.failure-is-final
}

defect "settings-withheld" {
  inject    = "fzfa-trace-defect-settings-withheld"
  caught_by = oracle.settings-seen
}

defect "setting-left-behind" {
  inject    = "fzfa-trace-defect-setting-left-behind"
  caught_by = oracle.settings-restored
}
