contract "source-options" {
  title    = "A source takes its options from its arguments, or else from its spec"
  promise  = "fzfa-make-source takes the command, candidates, directory, history, display and name from the spec unless they are given as arguments, and starts no command."
  witness  = "native/options.trace"
  oracles  = [oracle.options-taken]
  nearby   = ["an argument alone, as the Helm frontend gives them", "a spec alone", "an argument that contradicts the spec"]
  evidence = ["fzfa-make-source"]
}

# Sources are compared with each other, so no slot is named here or in the driver.
oracle "options-taken" {
  model = "native"
  never {
    on        = "make"
    condition = event.from == "spec" && event.parts != []
    message   = "An option makes one source as an argument and another in the spec, so one of the two is ignored."
    show      = { spec = event.parts, argument = event.others }
  }
  never {
    on        = "make"
    condition = event.from == "both" && event.parts != []
    message   = "An option in the spec wins over the argument."
    show      = { both = event.parts, argument = event.others }
  }
  never {
    on        = "spawn"
    condition = step.verb == "make"
    message   = "A command runs although its source has only been made."
  }
}

defect "spec-ignored" {
  inject    = "fzfa-trace-defect-spec-ignored"
  caught_by = oracle.options-taken
}
