# How fzfa 1.0.4's picker works inside. These are off unless a contract of your own lists them.

oracle "read-arguments" {
  model   = "chooser"
  pin     = true
  harm    = "None in itself: completing-read gets other arguments, or other completion styles are in force."
  compare = ["request"]
}

oracle "menu-closes" {
  model   = "chooser"
  pin     = true
  harm    = "None in itself: the narrow menu is removed later, though perhaps before it is drawn again."
  compare = ["menu-left"]
}

oracle "session-slots" {
  model   = "chooser"
  pin     = true
  harm    = "None in itself: the minibuffer's session has other slots."
  compare = ["session"]
}

oracle "ivy-options" {
  model   = "chooser"
  pin     = true
  harm    = "None in itself: Ivy's prompt options are bound in another way."
  compare = ["overridden"]
}

oracle "rank-dropped" {
  model   = "chooser"
  pin     = true
  harm    = "None in itself: a source that is out of sight keeps a rank."
  compare = ["hidden-ranks"]
}

oracle "replay-record" {
  model   = "chooser"
  pin     = true
  harm    = "None in itself: the entry in fzfa--sessions has another form."
  compare = ["record", "recorded-lines"]
}

oracle "candidate-order" {
  model   = "chooser"
  pin     = true
  harm    = "None in itself: the table's answer has other tags or properties."
  compare = ["result"]
}

oracle "row-metadata" {
  model   = "chooser"
  pin     = true
  harm    = "None in itself: a note is aligned, or an action is carried, in another way."
  compare = ["row"]
}
