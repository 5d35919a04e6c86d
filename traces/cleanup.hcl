contract "cleanup" {
  title    = "A finished picker leaves nothing behind"
  promise  = "However it ends, no handle, timer, buffer, process, overlay, hook, marker or advice remains."
  witness  = "cleanup/busy-picker.trace"
  oracles  = [oracle.nothing-left, oracle.source-holdings, oracle.source-spec, oracle.live-nothing-left]
  reach    = ["close-accept", "close-quit", "close-error", "failed-open", "overtaken-spawn", "stop"]
  nearby   = ["accepting, quitting and an error", "a restart, a retry or a publication that is still waiting", "a nested picker", "a command that cannot be spawned"]
  evidence = ["fuzz/CONTRACTS.md"]
}

oracle "nothing-left" {
  compare = ["leaks", "running"]
}

oracle "source-holdings" {
  model   = "native"
  compare = ["made", "held"]
}

oracle "source-spec" {
  model   = "native"
  compare = ["specified"]
}

defect "spec-ignored" {
  inject    = "fzfa-trace-defect-spec-ignored"
  caught_by = oracle.source-spec
  witness   = "cleanup/holdings.trace"
}

defect "stop-keeps-overlays" {
  inject    = "fzfa-trace-defect-stop-keeps-overlays"
  caught_by = oracle.source-holdings
  fields    = ["held"]
  witness   = "cleanup/holdings.trace"
}

defect "leaked-handle" {
  inject    = "fzfa-trace-defect-leaked-handle"
  caught_by = oracle.nothing-left
  fields    = ["running"]
}

defect "leaked-timer" {
  inject    = "fzfa-trace-defect-leaked-timer"
  caught_by = oracle.nothing-left
  fields    = ["leaks"]
}

defect "leaked-buffer" {
  inject    = "fzfa-trace-defect-leaked-buffer"
  caught_by = oracle.nothing-left
  fields    = ["leaks"]
}

defect "leaked-process" {
  inject    = "fzfa-trace-defect-leaked-process"
  caught_by = oracle.nothing-left
  fields    = ["leaks"]
}

defect "leaked-overlay" {
  inject    = "fzfa-trace-defect-leaked-overlay"
  caught_by = oracle.nothing-left
  fields    = ["leaks"]
}

defect "leaked-hook" {
  inject    = "fzfa-trace-defect-leaked-hook"
  caught_by = oracle.nothing-left
  fields    = ["leaks"]
}

defect "leaked-marker" {
  inject    = "fzfa-trace-defect-leaked-marker"
  caught_by = oracle.nothing-left
  fields    = ["leaks"]
}

defect "leaked-advice" {
  inject    = "fzfa-trace-defect-leaked-advice"
  caught_by = oracle.nothing-left
  fields    = ["leaks"]
}

defect "timer-after-stop" {
  inject    = "fzfa-trace-defect-timer-after-stop"
  caught_by = oracle.nothing-left
  fields    = ["leaks"]
  witness   = "producer/after-stop.trace"
}
