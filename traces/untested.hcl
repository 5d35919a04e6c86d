# Contracts that no model reaches.

contract "FZFA-C11" {
  title    = "Valid rows survive, and nothing from a NUL on does"
  promise  = "A command's valid rows reach the frontend byte for byte, also if they are not UTF-8. A row with a NUL, and every row after it, never does."
  nearby   = ["output split inside a character or an escape sequence", "CRLF", "empty, long and unfinished rows", "a failing exit"]
  evidence = ["fzfa-async-submit-preserves-raw-byte-query"]
  open     = ["It needs the real reader of fzf-native 2.7. The scripted backend reads no bytes."]
}

contract "FZFA-N01" {
  title    = "Emacs 31's built-in frontend is capped and refreshable"
  promise  = "The built-in completions window gets no more candidates than its cap, redraws for a new generation, and returns the candidate that it shows as selected."
  nearby   = ["more candidates than the cap", "a new generation between moving and accepting"]
  evidence = ["caec167"]
  open     = ["It needs Emacs 31."]
}
