package native

import (
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Host is a state with command sources.
type Host interface {
	models.State
	Native() *Backend
	// Addressed returns the source that a step's last argument names, or nil.
	Addressed(name value.Value) *Source
	// LimitFixed reports whether the limit can no longer change.
	LimitFixed() bool
}

// script is something that the scripted backend does to one handle.
type script struct {
	models.Verb
	check func(*Handle, models.Args) error
	apply func(*Backend, *Handle, models.Args)
	// unreal says why the real fzf-native could not do it. It may be nil.
	unreal func(*Handle, models.Args) string
}

// ScriptVerbs returns the verbs that play the part of fzf-native.
// A model with several sources passes the parameter that picks one.
func ScriptVerbs(address ...models.Param) []*models.Verb {
	verbs := make([]*models.Verb, len(scripts))
	for i, script := range scripts {
		addressed := func(host Host, args models.Args) *Source {
			if len(address) == 0 {
				return host.Addressed(value.Value{})
			}
			return host.Addressed(args[len(args)-1])
		}
		verb := script.Verb
		verb.Lane, verb.Concurrent, verb.Params = models.ProducerLane, true, slices.Concat(verb.Params, address)
		verb.Check = models.Check(func(host Host, args models.Args) error {
			source := addressed(host, args)
			if source == nil || source.Handle == nil || source.Handle.Gone {
				return models.Refusal("No command is running there.")
			}
			return script.check(source.Handle, args)
		})
		verb.Apply = models.Apply(func(host Host, args models.Args) {
			script.apply(host.Native(), addressed(host, args).Handle, args)
		})
		verb.Unreal = func(host models.State, args models.Args) string {
			if source := addressed(host.(Host), args); script.unreal != nil && source != nil && source.Handle != nil {
				return script.unreal(source.Handle, args)
			}
			return ""
		}
		verbs[i] = &verb
	}
	return verbs
}

const (
	hasExited   = models.Refusal("The command has exited.")
	notInFlight = models.Refusal("No request is in flight. Look something up first, or emit lines to make a finished one stale.")
)

// AlwaysAnswers is why a handle cannot lose a request, or stop answering by itself.
const AlwaysAnswers = "the real fzf-native answers for its newest request until it is stopped"

var scripts = []script{
	{
		Verb: models.Verb{
			Name: "emit", Help: "the command writes LINES, so that the matcher will try a finished or failed request again", Weight: 14, Staple: true,
			Params: []models.Param{{
				Name: "lines", Type: models.Lines, Small: []value.Value{value.Texts("beta", "alpha")},
				Draw: func(_ models.State, random *rand.Rand) value.Value { return models.DrawLines(random, 1, 3) },
			}},
		},
		check: func(h *Handle, args models.Args) error {
			if h.exit.Present() {
				return hasExited
			}
			return models.Unless(args[0].Len() > 0, "Give at least one line.")
		},
		apply: func(b *Backend, h *Handle, args models.Args) {
			h.pool = append(h.pool, args[0].Items()...)
			if r := h.request; r != nil && (r.state == "complete" || r.state == "failed") {
				r.grown = true
			}
			b.world.Record(outputEvent, h.source, value.Int(len(h.pool)))
		},
	},
	{
		Verb: models.Verb{
			Name: "finish", Weight: 30, Staple: true,
			Help: "the matcher completes the newest request with the lines that contain its query, and with their counts unless uncounted; " +
				"if none is in flight, it gives notice that the command has ended",
			Params: []models.Param{{Name: "how", Words: []string{"uncounted"}, Optional: true}},
		},
		check: func(h *Handle, _ models.Args) error {
			return models.Unless(h.inFlight() || h.exitUnseen(), notInFlight)
		},
		apply: func(b *Backend, h *Handle, args models.Args) {
			if h.inFlight() {
				b.finish(h, !args[0].Present())
			} else {
				b.noticeExit(h)
			}
		},
		unreal: func(h *Handle, args models.Args) string {
			switch {
			case args[0].Present():
				return "the real fzf-native always gives counts"
			case h.silent():
				return "the real fzf-native has no final result until the command has written a line or has ended"
			default:
				return ""
			}
		},
	},
	{
		Verb: models.Verb{
			Name: "status", Help: "the newest request moves to another state; gone means that the handle stops answering", Weight: 8, Staple: true,
			Params: []models.Param{{
				Name: "state", Words: []string{"running", "failed", "superseded", "cancelled", "unknown", "idle", "gone"},
				Small: words("failed"), Draw: models.From(words("running", "failed", "failed")),
			}},
		},
		check: func(h *Handle, args models.Args) error {
			if !h.inFlight() && !args[0].Is("gone") {
				return notInFlight
			}
			return models.Unless(h.request == nil || h.request.state != args[0].Text() || h.request.grown, "The request is in that state already.")
		},
		apply: func(b *Backend, h *Handle, args models.Args) {
			if args[0].Is("gone") {
				h.Gone = true
			} else {
				h.request.state, h.request.grown = args[0].Text(), false
			}
			if !h.inFlight() {
				h.Generation++
			}
			if args[0].Is("failed") {
				b.world.Record(failureEvent, h.source, ofRequest, matcherCause)
			} else if !args[0].Is("running") {
				b.world.Record(lostEvent, h.source, args[0])
			}
		},
		unreal: func(_ *Handle, args models.Args) string {
			if args[0].Is("running") || args[0].Is("failed") {
				return ""
			}
			return AlwaysAnswers
		},
	},
	{
		Verb: models.Verb{
			Name: "exit", Help: "the command ends with an exit status, or with a read error given as a string", Weight: 7,
			Params: []models.Param{{
				Name: "status", Type: models.Scalar, Small: []value.Value{value.Int(7)},
				Draw: models.From([]value.Value{value.Int(0), value.Int(1), value.Int(7), value.Text("broken pipe")}),
			}},
		},
		check: func(h *Handle, args models.Args) error {
			if args[0].Kind() == value.WordKind || args[0].Int() < 0 || args[0].Int() > 255 {
				return models.Refusal("Give an exit status from 0 to 255, or a string.")
			}
			return models.Unless(!h.exit.Present(), hasExited)
		},
		apply: func(b *Backend, h *Handle, args models.Args) {
			if h.exit = args[0]; h.failure().Present() {
				b.world.Record(failureEvent, h.source, ofCommand, h.failure())
			}
		},
	},
	{
		Verb: models.Verb{
			Name: "next-submit", Weight: 6,
			Help: "the matcher will refuse the next request, have it complete when the submit returns (cached), " +
				"give it the id of the last one, or answer 0, which is no id",
			Params: []models.Param{{
				Name: "how", Words: []string{"refuse", "cached", "reuse", "zero"}, Small: words("refuse", "cached"),
				Draw: models.From(words("refuse", "cached", "cached")),
			}},
		},
		check: func(h *Handle, args models.Args) error {
			if args[0].Is("reuse") && h.request == nil {
				return models.Refusal("This command has had no request, so there is no id to reuse.")
			}
			return models.Unless(h.nextSubmit == "", "The next submit has been prepared already.")
		},
		apply: func(_ *Backend, h *Handle, args models.Args) { h.nextSubmit = args[0].Text() },
		unreal: func(_ *Handle, args models.Args) string {
			if args[0].Is("refuse") || args[0].Is("cached") {
				return ""
			}
			return "the real fzf-native gives each request that differs from the last a new id above 0"
		},
	},
}
