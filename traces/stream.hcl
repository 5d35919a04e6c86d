contract "FZFA-C11" {
  title    = "Valid rows survive, and nothing from a NUL on does"
  promise  = "A command's valid rows reach the frontend byte for byte, also if they are not UTF-8, and so do the same rows from Lisp. A row with a NUL, and every row after it, never does."
  witness  = "stream/bytes.trace"
  oracles  = [oracle.stream-rows]
  reach    = ["split-character", "split-escape", "split-crlf", "row-not-utf-8", "empty-row", "unfinished-row", "row-with-nul", "failing-exit", "same-rows-from-lisp"]
  nearby   = ["output split inside a character or an escape sequence", "CRLF", "empty, long and unfinished rows", "a failing exit"]
  evidence = ["fzfa-async-submit-preserves-raw-byte-query"]
}

oracle "stream-rows" {
  model   = "stream"
  harm    = "A command's rows are missing from the picker, or appear changed."
  when    = !model.long && !model.waiting && model.kind != "ugrep"
  compare = ["rows", "errors"]
}

defect "rows-undecoded" {
  inject    = "fzfa-trace-defect-rows-undecoded"
  caught_by = oracle.stream-rows
  fields    = ["rows"]
}

defect "rows-deduplicated" {
  inject    = "fzfa-trace-defect-rows-deduplicated"
  caught_by = oracle.stream-rows
  fields    = ["rows"]
}

# The oracles below check other contracts again, through the real fzf-native.

oracle "stream-cap" {
  model   = "stream"
  harm    = "Long rows fill the picker although the cap is on, or are lost although it allows them."
  when    = model.long && !model.waiting
  compare = ["rows", "errors"]
}

defect "reader-uncapped" {
  inject    = "fzfa-trace-defect-reader-uncapped"
  caught_by = oracle.stream-cap
  fields    = ["rows"]
  witness   = "stream/line-cap.trace"
}

oracle "stream-ugrep" {
  model   = "stream"
  harm    = "fzfa-ugrep lacks rows of ordinary files, or shows some from a file that hides a NUL."
  when    = model.kind == "ugrep"
  compare = ["rows", "errors", "reports"]
}

defect "ugrep-rows-lost" {
  inject    = "fzfa-trace-defect-ugrep-rows-lost"
  caught_by = oracle.stream-ugrep
  fields    = ["rows"]
  witness   = "stream/ugrep.trace"
}

oracle "stream-reports" {
  model   = "stream"
  harm    = "A command fails without a word, or its failure is reported more than once."
  when    = model.kind != "ugrep"
  compare = ["reports"]
}

defect "failure-hidden" {
  inject    = "fzfa-trace-defect-failure-hidden"
  caught_by = oracle.stream-reports
  witness   = "stream/endings.trace"
}

oracle "stream-commands" {
  model   = "stream"
  harm    = "A command runs on unseen after its picker has closed or replaced it."
  compare = ["commands"]
}

defect "command-kept" {
  inject    = "fzfa-trace-defect-command-kept"
  caught_by = oracle.stream-commands
  witness   = "stream/endings.trace"
}
