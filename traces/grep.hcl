contract "FZFA-C12" {
  title    = "The line cap reaches the producer"
  promise  = "A positive fzfa-max-line-length bounds the rows of the search command, and drops any command's longer rows. A negative one cuts them. With nil or zero, rows come whole."
  witness  = "grep/line-cap.trace"
  oracles  = [oracle.line-cap, oracle.stream-cap]
  reach    = ["row-below-cap", "row-at-cap", "row-above-cap", "row-without-cap"]
  nearby   = ["wide characters", "the flags for rg and ag"]
  evidence = ["fzfa--max-columns-flag"]
}

contract "FZFA-C13" {
  title    = "ugrep finds ordinary files and leaves out those known to hide a NUL"
  promise  = "The command of fzfa-ugrep succeeds and prints every ordinary file. It prints nothing from an Info file or from emms/cache."
  witness  = "grep/exclusions.trace"
  oracles  = [oracle.ordinary-files, oracle.excluded-files, oracle.stream-ugrep]
  reach    = ["search-past-info-file", "search-past-info-part", "search-past-cache", "search-past-nested-cache"]
  nearby   = ["spaces in paths", "names close to an excluded one", "files in subfolders"]
  evidence = ["fzfa-ugrep-command"]
}

oracle "ordinary-files" {
  model   = "grep"
  harm    = "fzfa-ugrep fails, or misses an ordinary file."
  compare = ["status", "found"]
}

oracle "excluded-files" {
  model   = "grep"
  harm    = "A NUL from an Info file or the EMMS cache ends the search early, with an error."
  compare = ["unwanted"]
}

oracle "line-cap" {
  model   = "grep"
  harm    = "Long lines are lost from the search although the cap should cut them, or are cut although it is off."
  compare = ["widths"]
}

defect "grep-excludes-nothing" {
  inject    = "fzfa-trace-defect-grep-excludes-nothing"
  caught_by = oracle.excluded-files
}

defect "grep-finds-nothing" {
  inject    = "fzfa-trace-defect-grep-finds-nothing"
  caught_by = oracle.ordinary-files
  fields    = ["found"]
}

defect "grep-fails" {
  inject    = "fzfa-trace-defect-grep-fails"
  caught_by = oracle.ordinary-files
  fields    = ["status"]
}

defect "cap-not-passed" {
  inject    = "fzfa-trace-defect-cap-not-passed"
  caught_by = oracle.line-cap
  fields    = ["widths"]
}

defect "cap-stays-on" {
  inject    = "fzfa-trace-defect-cap-stays-on"
  caught_by = oracle.line-cap
  fields    = ["widths"]
}

# ugrep matches a glob that has a slash against the whole path, so fzfa 1.0.4
# leaves out emms/cache only at the top of the search.
known_gap "nested-emms-cache" {
  contract = contract.FZFA-C13
  harm     = "A search from above the Emacs folder ends early, with an error, at a NUL in the EMMS cache."
  when     = length(model.nested-caches) > 0
  accept   = { unwanted = model.nested-caches }
}

# ugrep 3.11 and 7.6 print a row whole if it is one character too wide, against
# their own manual. fzfa passes the right flag.
known_gap "row-one-past-cap" {
  contract = contract.FZFA-C12
  severity = "low"
  harm     = "A line that is exactly one character wider than the cap is missing from fzfa-ugrep."
  when     = length(model.one-past-cap) > 0
  accept = {
    widths = [for i, width in expected.widths : contains(model.one-past-cap, expected.found[i]) ? width + 1 : width]
  }
}
