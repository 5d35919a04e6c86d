contract "cleanup" {
  title    = "A finished picker leaves nothing behind"
  promise  = "However it ends, no handle, timer, buffer, process, overlay, hook, marker or advice remains."
  witness  = "cleanup/busy-picker.trace"
  oracles  = [oracle.commands-stopped, oracle.no-leaks, oracle.live-nothing-left, oracle.stream-commands]
  reach    = ["close-accept", "close-quit", "close-error", "failed-open", "overtaken-spawn", "stop"]
  nearby   = ["accepting, quitting and an error", "a restart, a retry or a publication that is still waiting", "a nested picker", "a command that cannot be spawned"]
  evidence = ["fuzz/CONTRACTS.md"]
}

oracle "commands-stopped" {
  model = ["native", "picker"]
  never {
    on        = "submit"
    condition = event.handle == command.overtaken
    message   = "A command that was replaced while it started is kept in place of the newer one."
  }
  never {
    after     = "teardown"
    condition = command.overtaken != 0 && command.running != []
    message   = "A command that a slower one has displaced is never stopped."
    show      = { running = command.running }
  }
  eventually {
    condition = command.running == [] || command.running == [command.handle] && !line.stopped
    message   = "A command that nobody wants any more is left running."
    show      = { running = command.running }
  }
}

oracle "no-leaks" {
  never {
    after     = "teardown"
    condition = actual.leaks != []
    message   = "Something outlives the picker, and goes on costing time or memory."
    show      = { leaks = actual.leaks }
  }
}

defect "handle-left-running" {
  inject    = "fzfa-trace-defect-handle-left-running"
  caught_by = oracle.commands-stopped
}

defect "leaked-timer" {
  inject    = "fzfa-trace-defect-leaked-timer"
  caught_by = oracle.no-leaks
}

defect "leaked-buffer" {
  inject    = "fzfa-trace-defect-leaked-buffer"
  caught_by = oracle.no-leaks
}

defect "leaked-process" {
  inject    = "fzfa-trace-defect-leaked-process"
  caught_by = oracle.no-leaks
}

defect "leaked-overlay" {
  inject    = "fzfa-trace-defect-leaked-overlay"
  caught_by = oracle.no-leaks
}

defect "leaked-hook" {
  inject    = "fzfa-trace-defect-leaked-hook"
  caught_by = oracle.no-leaks
}

defect "leaked-marker" {
  inject    = "fzfa-trace-defect-leaked-marker"
  caught_by = oracle.no-leaks
}

defect "leaked-advice" {
  inject    = "fzfa-trace-defect-leaked-advice"
  caught_by = oracle.no-leaks
}

defect "endless-idle-timer" {
  inject    = "fzfa-trace-defect-endless-idle-timer"
  caught_by = oracle.no-leaks
}

defect "timer-after-stop" {
  inject    = "fzfa-trace-defect-timer-after-stop"
  caught_by = oracle.no-leaks
  witness   = "producer/after-stop.trace"
}
