# What the tests of reports need, whatever the built-in catalog says: a compared field and a known gap.
oracle "as-modelled" {
  model   = "producer"
  compare = ["snapshot", "calls"]
}

contract "OWN" {
  title   = "As modelled"
  promise = "A source does what its model does."
  oracles = [oracle.as-modelled]
}

known_gap "counts-twice" {
  contract = contract.OWN
  when     = step.verb == "fetch" && step.query == "twice"
  accept   = { calls = 2 }
  harm     = "A slow producer runs twice."
}
