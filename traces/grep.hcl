contract "FZFA-C12" {
  title    = "The line cap reaches the producer"
  promise  = "A positive fzfa-max-line-length is passed to the search command and bounds its rows. With nil or zero, rows come whole."
  witness  = "grep/line-cap.trace"
  oracles  = [oracle.line-cap]
  reach    = ["row-below-cap", "row-at-cap", "row-above-cap", "row-without-cap"]
  nearby   = ["wide characters", "a negative cap", "the flags for rg and ag"]
  evidence = ["fzfa--max-columns-flag"]
  open     = ["The cap that the native reader applies to candidates is not tested: that needs fzf-native 2.7."]
}

contract "FZFA-C13" {
  title    = "ugrep finds ordinary files and leaves out those known to hide a NUL"
  promise  = "The command of fzfa-ugrep succeeds and prints every ordinary file. It prints nothing from an Info file or from emms/cache."
  witness  = "grep/exclusions.trace"
  oracles  = [oracle.ordinary-files, oracle.excluded-files]
  reach    = ["search-past-info-file", "search-past-info-part", "search-past-cache", "search-past-nested-cache"]
  nearby   = ["spaces in paths", "names close to an excluded one", "files in subfolders"]
  evidence = ["fzfa-ugrep-command"]
  open     = ["The final candidates, and a late NUL in any other file, are not tested: that needs fzf-native 2.7."]
}

oracle "ordinary-files" {
  model   = "grep"
  compare = ["status", "found"]
}

oracle "excluded-files" {
  model   = "grep"
  compare = ["unwanted"]
}

oracle "line-cap" {
  model   = "grep"
  compare = ["flag", "widths"]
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
  fields    = ["widths", "flag"]
}

defect "cap-stays-on" {
  inject    = "fzfa-trace-defect-cap-stays-on"
  caught_by = oracle.line-cap
  fields    = ["widths", "flag"]
}

# ugrep matches a glob that has a slash against the whole path, so fzfa 1.0.4
# leaves out emms/cache only at the top of the search.
known_gap "nested-emms-cache" {
  contract = contract.FZFA-C13
  when     = length(model.nested-caches) > 0
  accept   = { unwanted = model.nested-caches }
}

# ugrep 3.11 and 7.6 print a row whole if it is one character too wide, against
# their own manual. fzfa passes the right flag.
known_gap "row-one-past-cap" {
  contract = contract.FZFA-C12
  when     = length(model.one-past-cap) > 0
  accept = {
    widths = [for i, width in expected.widths : contains(model.one-past-cap, expected.found[i]) ? width + 1 : width]
  }
}
