contract "FZFA-C10" {
  title    = "Messages respect the minibuffer's owner"
  promise  = "A message is logged once. With an owning minibuffer there is no echo and a cue comes from the owner's buffer. Without one there is no cue."
  witness  = "message/ownership.trace"
  oracles  = [oracle.message-told, oracle.live-messages]
  reach    = ["message-from-owner", "message-from-elsewhere", "message-without-owner"]
  nearby   = ["a minibuffer that has closed, or lies under another", "an error or a second message while one is logged", "text that looks like a format string"]
  evidence = ["e04916c"]
}

oracle "message-told" {
  model   = ["message", "picker"]
  compare = ["told"]
  harm    = "A message is missing from the log, is repeated, or is shown over the picker."
}

defect "cue-from-worker" {
  inject    = "fzfa-trace-defect-cue-from-worker"
  caught_by = oracle.message-told
  fields    = ["told"]
}

defect "unlogged-message" {
  inject    = "fzfa-trace-defect-unlogged-message"
  caught_by = oracle.message-told
  fields    = ["told"]
}
