package fzfaformat

import (
	"iter"
	"slices"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// maxGeneration bounds a handle's generation, each of which takes a step to reach.
const maxGeneration = 10_000

var oldHandle, newHandle = value.Word("old"), value.Word("new")

// advances is the only way to give a handle a generation, which is fixed in the format.
var advances = several("advance").where(func(step, before move) error {
	return models.Unless(step.args[0].Equal(before.args[0]), "A handle's generation cannot change once it has been polled.")
})

var pollerTarget = target{
	name: "state-poller", modelName: "poller",
	shape:   []slot{one("start"), advances, one("poll"), one("replace"), advances, one("run")},
	outline: "start, poll, replace and run, with any advance directly after the step that names its handle",
	read:    readPoller, write: writePoller,
}

func readPoller(im *importer, initial, list sexp.Form) {
	state := im.plist(initial, "the initial state", "generations", "initial-handle")
	generations := map[string]sexp.Form{}
	// In an alist, the first entry of a name counts.
	for _, entry := range slices.Backward(im.list(state["generations"])) {
		if entry.Opener != "(" || len(entry.Items) != 3 || entry.Items[0].Atom.Kind() != value.WordKind || !entry.Items[1].Atom.Is(".") {
			im.fail(entry, "expected (HANDLE . GENERATION)")
			return
		}
		im.natural(entry.Items[2])
		generations[entry.Items[0].String()] = entry.Items[2]
	}
	begin := func(verb string, handle sexp.Form, name value.Value) {
		generation, ok := generations[handle.String()]
		if !ok {
			im.fail(handle, "the handle %s is not among :generations", clip(handle.String()))
		} else if generation.Atom.Int() > maxGeneration {
			im.fail(generation, "a generation can be at most %d", maxGeneration)
			return
		}
		im.play(handle, verb, name)
		for range generation.Atom.Int() {
			im.play(generation, "advance", name)
		}
	}
	actions := im.exactly(list, 3, "the actions tick, replace-handle and run-publication")
	begin("start", state["initial-handle"], oldHandle)
	im.arguments(actions[0], "tick")
	im.play(actions[0], "poll")
	if handle := im.arguments(actions[1], "replace-handle HANDLE")[0]; handle.Atom.Equal(state["initial-handle"].Atom) {
		im.drop(1, "replace-handle", "the source has that handle already")
	} else {
		begin("replace", handle, newHandle)
	}
	im.arguments(actions[2], "run-publication")
	im.play(actions[2], "run")
}

func writePoller(plan *interp.Plan) (value.Value, iter.Seq[value.Value]) {
	polled := slices.IndexFunc(plan.Actions, func(a interp.Action) bool { return a.Verb.Name == "poll" })
	pair := func(handle value.Value, advances []interp.Action) value.Value {
		return value.List(handle, value.Word("."), value.Int(len(advances)))
	}
	generations := value.List(pair(oldHandle, plan.Actions[1:polled]), pair(newHandle, plan.Actions[polled+2:len(plan.Actions)-1]))
	return value.Record(value.Entry("generations", generations), value.Entry("initial-handle", oldHandle)),
		slices.Values([]value.Value{action("tick"), action("replace-handle", newHandle), action("run-publication")})
}
