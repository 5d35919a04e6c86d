contract "cleanup" {
  title   = "A finished picker leaves nothing behind"
  promise = "However it ends, no handle, timer, buffer, process, overlay, hook, marker or advice remains."
  oracles = [oracle.nothing-left]
}

oracle "nothing-left" {
  compare = ["leaks", "running"]
}
