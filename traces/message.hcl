contract "FZFA-C10" {
  title   = "Messages respect the minibuffer's owner"
  promise = "A message is logged once. With an owning minibuffer there is no echo and a cue comes from the owner's buffer. Without one there is no cue."
  oracles = [oracle.message-events]
}

oracle "message-events" {
  model   = ["message", "picker"]
  compare = ["events"]
}
