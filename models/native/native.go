// Package native models a command source and its requests to fzf-native: who owns a result,
// how often work is done, how failures are told, and where settings are seen.
package native

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Command is the parameter for a command line. It is only ever shown to the scripted backend.
var Command = models.Param{
	Name: "command", Type: models.Text, Small: value.Texts("ls").Items(),
	Draw: models.From(value.Texts("ls", "ls", "ls -a", "find .", "find .", "git ls-files", "rg x", "").Items()),
}

var (
	heldSlots = models.Slots("restart-timer", "retry-timer", "separator-overlays", "display-overlays")
	madeSlots = models.Slots("command", "directory", "name", "history", "display-state")
	// made is what the driver gives fzfa-make-source.
	made     = value.List(value.Text("trace"), value.Text("/trace/"), value.Text("traced"), value.Word("trace-history"), value.Word("full"))
	canSpawn = models.Check(func(s *state, _ models.Args) error { return s.CheckSpawn() })
)

// Model is the native model.
var Model = &models.Model{
	Name:  "native",
	Help:  "One command source, and the requests that it makes of a scripted fzf-native.",
	Needs: []string{"fzfa-make-source", "fzfa-source--restart", "fzfa-source--stop"},
	Verbs: slices.Concat([]*models.Verb{
		{
			Name: "restart", Help: `runs COMMAND in place of the last one; "" or none only stops that`,
			Params: []models.Param{{Name: "command", Type: models.Text, Words: []string{"none"}, Small: Command.Small, Draw: Command.Draw}},
			Lane:   models.SourceLane, Weight: 8, Staple: true, Check: canSpawn,
			Apply: models.Apply(func(s *state, args models.Args) {
				s.stopped = false
				s.source.Restart(args[0])
			}),
		},
		{
			Name: "edit", Help: "restarts with COMMAND after 200 ms without another edit, and 500 ms after the last restart",
			Params: []models.Param{Command}, Lane: models.FrontendLane, Needs: []string{"fzfa-source--debounce-restart"}, Weight: 4, Check: canSpawn,
			Apply: models.Apply(func(s *state, args models.Args) { s.source.RestartSoon(args[0]) }),
		},
		{
			Name: "lookup", Help: "the frontend asks the source for QUERY",
			Params: []models.Param{{Name: "query", Type: models.Text, Small: models.Query.Small, Draw: models.Draw((*state).drawQuery)}},
			Lane:   models.FrontendLane, Needs: []string{"fzfa--source-async-out"}, Weight: 50, Staple: true,
			Check: models.Check(func(s *state, _ models.Args) error {
				if s.source.claim != nil && s.source.claim.swapped {
					return models.Refusal("No contract says what becomes of a request after a swap. Clear it, or restart.")
				}
				return models.Unless(s.source.Handle != nil, "No command is running. Start one with restart.")
			}),
			Apply: models.Apply(func(s *state, args models.Args) { s.lookup(args[0]) }),
		},
		{
			Name: "clear", Help: "the source gives up its request, and keeps its command",
			Lane: models.SourceLane, Needs: []string{"fzfa--source-clear-request"}, Weight: 3,
			Check: models.Check(func(s *state, _ models.Args) error {
				return models.Unless(s.source.claim != nil, "The source has no request to give up.")
			}),
			Apply: models.Apply(func(s *state, _ models.Args) { s.source.claim = nil }),
		},
		// No user can bring this about, so it is never generated.
		{
			Name: "swap", Help: "inside a call, other code gives the source another handle or request id in the same epoch; no lookup can follow until a clear or a restart",
			Params: []models.Param{{Name: "part", Words: []string{"handle", "request"}, Small: models.Unexplored}},
			Lane:   models.SourceLane, Needs: models.Slots("handle", "request-id"), Private: true,
			Check: models.Check((*state).checkSwap), Apply: models.Apply((*state).swap),
		},
		{
			Name: "hold", Help: "a frontend hangs a retry timer and overlays on the source, for its stop to clear",
			Lane: models.FrontendLane, Needs: heldSlots, Private: true, Weight: 2,
			Check: models.Check(func(s *state, _ models.Args) error { return models.Unless(!s.holds, "The source holds them already.") }),
			Apply: models.Apply(func(s *state, _ models.Args) { s.holds = true }),
		},
		{
			Name: "make", Help: "makes three other sources with one value of OPTION: as an argument, in the spec, and as an argument over another in the spec",
			Params: []models.Param{{Name: "option", Words: []string{"command", "candidates", "directory", "history", "display", "name"}, Small: models.Unexplored}},
			Lane:   models.SourceLane, Outermost: true, Weight: 1,
			Apply: models.Apply(func(s *state, _ models.Args) {
				for _, from := range words("spec", "both") {
					s.Record(makeEvent, from, value.List(), value.List())
				}
			}),
		},
		{
			Name: "stop", Help: "tears the source down; it may be repeated", Lane: models.SourceLane, Weight: 5, Staple: true,
			Apply: models.Apply(func(s *state, _ models.Args) { s.Teardown() }),
		},
	}, ScriptVerbs(), []*models.Verb{Set, Downgrade, models.Input, models.Wait, models.Settle}),
	Fields: models.WithCommonFields(slices.Concat([]models.Field{
		{
			Name: "outcome", Help: "what the last lookup returned: a record whose kind is final, pending, failed, discarded or unavailable",
			Read:   models.Read(func(s *state) value.Value { return models.OrNone(s.outcome) }),
			Filter: models.Read(func(s *state) value.Value { return s.query }),
		},
		{
			Name: "handle", Private: true, Help: "the source's handle, or none", Needs: models.Slots("handle"),
			Read: models.Read(func(s *state) value.Value { return s.source.HandleNumber() }),
		},
		{
			Name: "request", Private: true, Help: "the id of the request that the source owns, or 0", Needs: models.Slots("request-id"),
			Read: models.Count(func(s *state) int {
				if s.source.claim == nil {
					return 0
				}
				return s.source.claim.id
			}),
		},
		{
			Name: "command", Private: true, Help: "the argument of the last restart, or none", Needs: models.Slots("current-cmd"),
			Read: models.Read(func(s *state) value.Value { return models.OrNone(s.source.Command) }),
		},
		{
			Name: "refreshes", Private: true, Help: "how often the frontend has been asked to redraw",
			Read: models.Count(func(s *state) int { return s.refreshes }),
		},
		{
			Name: "held", Private: true, Help: "what the source refers to: restart-timer, retry-timer, overlays", Needs: heldSlots,
			Read: models.Read((*state).held),
		},
		{
			Name: "made", Private: true, Help: "the command, directory, name, history and display that the source was made with",
			Needs: madeSlots,
			Read:  func(models.State) value.Value { return made },
		},
		{
			Name: "specified", Private: true, Help: "the same of a source that was made from a spec with those keys", Needs: madeSlots,
			Read: func(models.State) value.Value { return made },
		},
		{
			Name: "cached", Private: true, Help: "the outcome that the source keeps for a redraw, as {kind: final or failed, total: N}, or none",
			Needs: models.Slots("request-output"), Read: models.Read((*state).cached),
		},
		{
			Name: "keyed", Private: true, Help: "whether the source says for which generation it keeps a result",
			Needs: models.Slots("request-materialization-key"),
			Read:  models.Read(func(s *state) value.Value { return value.Bool(s.source.claim != nil && s.source.claim.shown != nil) }),
		},
	}, BackendFields)...),
	Seams:     append([]models.Seam{models.RefreshSeam}, Seams...),
	Orderings: append([]models.Ordering{swappedOwner}, SourceOrderings...),
	Pinned:    []string{"outcome"}, PinSettled: true,
	Events: models.WithCommonEvents(append([]*models.Event{Refresh, resultEvent, makeEvent}, Events...)...),
	New:    newState,
}
