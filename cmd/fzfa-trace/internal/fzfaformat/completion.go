package fzfaformat

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/value"
)

var emptyLookup = one("lookup").where(func(step, _ move) error {
	return models.Unless(step.args[0].Text() == "", "It looks up only the empty query.")
})

var completionTarget = target{
	name: "completion-list", modelName: "completion",
	shape:   []slot{one("source"), several("source"), emptyLookup, one("mutate"), emptyLookup},
	outline: `sources, then lookup "", one mutate and lookup ""`,
	read:    readCompletion, write: writeCompletion,
}

func readCompletion(im *importer, initial, list sexp.Form) {
	sources := im.plist(initial, "the initial state", "sources")["sources"]
	for i, source := range im.list(sources) {
		im.play(source, "source", value.Text(fmt.Sprint("source-", i)), im.candidates(source))
	}
	actions := im.exactly(list, 3, "the actions lookup, frontend-mutate and lookup")
	im.lookup(actions[0])
	args := im.arguments(actions[1], "frontend-mutate OPERATION ARGUMENT")
	switch how := word(args[0]); {
	case completion.Mutation.Accepts(how) != nil:
		im.fail(args[0], "expected one of the operations %s", strings.Join(completion.Mutation.Words, ", "))
	case !how.Is("dot") && !word(args[1]).Is("nil"):
		im.fail(args[1], "expected nil: only dot has an argument")
	case !im.planner.Allows(im.model.Verb("mutate"), models.Args{how}):
		im.drop(1, "frontend-mutate", how.Text()+" would not change the list")
	default:
		if how.Is("dot") {
			im.note("fzfa's dot ends the list in %d after its first cell; this one ends it in 0 after its last.", im.natural(args[1]))
		}
		im.play(actions[1], "mutate", how)
	}
	im.lookup(actions[2])
}

func (im *importer) lookup(action sexp.Form) {
	if im.text(im.arguments(action, `lookup ""`)[0]) != "" {
		im.fail(action, `expected (lookup "")`)
	}
	im.play(action, "lookup", value.Text(""))
}

func writeCompletion(plan *interp.Plan) (value.Value, iter.Seq[value.Value]) {
	last := len(plan.Actions) - 1
	sources := value.ListOf(plan.Actions[:last-2], func(source interp.Action) value.Value { return source.Args[1] })
	how, argument := plan.Actions[last-1].Args[0], value.Word("nil")
	if how.Is("dot") {
		argument = value.Int(0)
	}
	lookup := action("lookup", value.Text(""))
	return value.Record(value.Entry("sources", sources)), slices.Values([]value.Value{lookup, action("frontend-mutate", how, argument), lookup})
}
