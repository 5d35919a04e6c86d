package native

import (
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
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
		verb.Lane, verb.Params = models.ProducerLane, slices.Concat(verb.Params, address)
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
		verbs[i] = &verb
	}
	return verbs
}

const (
	hasExited   = models.Refusal("The command has exited.")
	notInFlight = models.Refusal("No request is in flight. Look something up first, or emit lines to make a finished one stale.")
)

var scripts = []script{
	{
		Verb: models.Verb{
			Name: "emit", Help: "the command writes LINES, which makes a finished request stale", Weight: 14, Staple: true,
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
			if h.request != nil && h.request.state == "complete" {
				h.request.stale = true
			}
			b.world.Record(outputEvent, h.source, value.Int(len(h.pool)))
		},
	},
	{
		Verb: models.Verb{
			Name: "finish", Weight: 30, Staple: true,
			Help: "the matcher completes the newest request with the lines that contain its query, and with their counts unless uncounted",
			Params: []models.Param{{
				Name: "how", Words: []string{"uncounted"}, Optional: true,
				Draw: models.From(append(make([]value.Value, 11), value.Word("uncounted"))),
			}},
		},
		check: func(h *Handle, _ models.Args) error { return models.Unless(h.inFlight(), notInFlight) },
		apply: func(b *Backend, h *Handle, args models.Args) { b.finish(h, !args[0].Present()) },
	},
	{
		Verb: models.Verb{
			Name: "status", Help: "the newest request moves to another state; gone means that the handle stops answering", Weight: 12, Staple: true,
			Params: []models.Param{{
				Name: "state", Words: []string{"running", "failed", "superseded", "cancelled", "unknown", "idle", "gone"},
				Small: words("failed", "cancelled"),
				Draw:  models.From(words("running", "running", "failed", "failed", "failed", "failed", "failed", "superseded", "cancelled", "unknown", "idle", "gone")),
			}},
		},
		check: func(h *Handle, args models.Args) error {
			if !h.inFlight() && !args[0].Is("gone") {
				return notInFlight
			}
			return models.Unless(h.request == nil || h.request.state != args[0].Text(), "The request is in that state already.")
		},
		apply: func(b *Backend, h *Handle, args models.Args) {
			if args[0].Is("gone") {
				h.Gone = true
			} else {
				h.request.state = args[0].Text()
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
			Help: "the matcher will refuse the next request, give it the id of the last one, or answer 0, which is no id",
			Params: []models.Param{{
				Name: "how", Words: []string{"refuse", "reuse", "zero"}, Small: words("refuse", "reuse"),
				Draw: models.From(words("refuse", "refuse", "reuse", "reuse", "zero")),
			}},
		},
		check: func(h *Handle, args models.Args) error {
			if args[0].Is("reuse") && h.request == nil {
				return models.Refusal("This command has had no request, so there is no id to reuse.")
			}
			return models.Unless(h.nextSubmit == "", "The next submit has been prepared already.")
		},
		apply: func(_ *Backend, h *Handle, args models.Args) { h.nextSubmit = args[0].Text() },
	},
}

func (b *Backend) finish(h *Handle, counted bool) {
	r := h.request
	b.world.Work += len(h.pool)
	matches := completion.Matching(value.List(slices.Clip(h.pool)...), r.query).Items()
	r.state, r.stale, r.found, r.total = "complete", false, value.Int(len(matches)), value.Int(len(h.pool))
	if !counted {
		r.found, r.total = value.Value{}, value.Value{}
	}
	if r.limit > 0 && r.limit < len(matches) {
		matches = slices.Clone(matches[:r.limit])
	}
	r.matches = value.List(matches...)
	h.Generation++
	b.world.Record(matchEvent, h.source, r.matches, models.OrNone(r.found), models.OrNone(r.total))
}

func (h *Handle) inFlight() bool {
	r := h.request
	return r != nil && (r.state == "queued" || r.state == "running" || r.state == "complete" && r.stale)
}
