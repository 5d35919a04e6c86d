# Contracts that no model reaches.

contract "FZFA-N01" {
  title    = "Emacs 31's built-in frontend is capped and refreshable"
  promise  = "The built-in completions window gets no more candidates than its cap, redraws for a new generation, and returns the candidate that it shows as selected."
  nearby   = ["more candidates than the cap", "a new generation between moving and accepting"]
  evidence = ["caec167"]
  open     = ["It needs Emacs 31."]
}
