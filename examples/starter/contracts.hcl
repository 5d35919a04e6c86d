# This file is laid over the built-in catalog, which "fzfa-trace contracts" prints.
# A block with a new name is added, and one with a built-in name replaces it.
# "fzfa-trace doc MODEL" lists the fields that a block can name.
#
# To try the example, take the "# " off each line below.

# # This oracle is checked after every step of every producer trace.
# oracle "total-counts-snapshot" {
#   model = "producer"
#   assert {
#     condition = actual.total == length(actual.snapshot)
#     message   = "total must count the snapshot"
#   }
# }
#
# # A contract is a promise, with the trace that shows it and the oracles that hold fzfa to it.
# contract "honest-total" {
#   title   = "The total counts what was published"
#   promise = "After every step, a source's total is the length of its snapshot."
#   witness = "traces/first.trace"
#   oracles = [oracle.total-counts-snapshot]
# }
