// Package message models how the subject tells the user something while a minibuffer may be open.
package message

import (
	"math/rand/v2"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	fromOwner     models.Ordering = "message-from-owner"
	fromElsewhere models.Ordering = "message-from-elsewhere"
	withoutOwner  models.Ordering = "message-without-owner"
)

// Model is the message model.
var Model = &models.Model{
	Name:  "message",
	Help:  "A message, with or without a minibuffer that fzfa owns.",
	Needs: Print.Needs,
	Verbs: []*models.Verb{
		{
			Name: "minibuffer", Help: "opens a minibuffer that fzfa owns, or leaves none open (the default)",
			Params: []models.Param{{Name: "state", Words: []string{"owned", "none"}, Draw: models.Draw((*state).drawChange)}},
			Lane:   models.FrontendLane, Outermost: true, Weight: 12, Staple: true,
			Check: models.Check(func(s *state, args models.Args) error {
				// Spelling out the default, once, is for the reader.
				return models.Unless(!s.declared || s.owned != args[0].Is("owned"), "The minibuffer is already in that state.")
			}),
			Apply: models.Apply(func(s *state, args models.Args) {
				s.owned, s.declared, s.changedAt = args[0].Is("owned"), true, s.Observed
			}),
		},
		Print,
	},
	Fields:       models.WithCommonFields(Fields...),
	Events:       models.WithCommonEvents(),
	Seams:        []models.Seam{models.MessageSeam},
	Orderings:    Orderings,
	Pinned:       []string{"told"},
	TypicalSteps: 3,
	New:          func(world *models.World) models.State { return &state{World: world} },
}

// Orderings are the events that Print reaches.
var Orderings = []models.Ordering{fromOwner, fromElsewhere, withoutOwner}

// Host is a state in which messages can be printed.
type Host interface {
	models.State
	// Owned reports whether fzfa owns the active minibuffer.
	Owned() bool
	Printed() *models.Log
}

// Print is the verb that sends a message.
var Print = &models.Verb{
	Name: "print", Help: "reports TEXT while the owner's buffer, a worker's or any other is current",
	Params: []models.Param{
		{
			Name: "text", Type: models.Text, Small: value.Texts("problem 7").Items(),
			Draw: models.From(value.Texts("problem 7", "100% done", "no %s here", "你好", "`quoted'").Items()),
		},
		{Name: "from", Keyword: "from", Words: []string{"owner", "worker", "other"}},
	},
	Lane: models.SourceLane, Needs: []string{"fzfa--print"}, Weight: 12, Staple: true,
	Check: models.Check(func(host Host, args models.Args) error {
		return models.Unless(host.Owned() || !args[1].Is("owner"), "No minibuffer is owned, so there is no owner's buffer.")
	}),
	Apply: models.Apply(send),
}

// Fields are the fields of a Host.
var Fields = []models.Field{
	{
		Name: "events", Private: true, Help: "what this step's print did: each log entry and inline cue",
		Read: models.Read(func(host Host) value.Value { return host.Printed().Value(host.Surroundings()) }),
	},
	{
		Name: "told", Help: "the texts that this step's print has logged, echoed, cued in the owner's buffer and miscued in any other, or none",
		Read: models.Read(told),
	},
	{
		Name: "minibuffer", Help: "owned or none", Fact: true,
		Read: models.Read(func(host Host) value.Value {
			if host.Owned() {
				return owned
			}
			return value.None
		}),
	},
}

var (
	owned       = value.Word("owned")
	logKind     = value.Entry("kind", value.Word("log"))
	inlineKind  = value.Entry("kind", value.Word("inline"))
	ownerBuffer = value.Entry("buffer", value.Word("owner"))
)

func told(host Host) value.Value {
	printed := host.Printed().Entries(host.Surroundings())
	if len(printed) == 0 {
		return value.None
	}
	text, shown := value.List(printed[0].Get("text")), "echoed"
	if len(printed) > 1 {
		shown = "cued"
	}
	return value.Record(value.Entry("logged", text), value.Entry(shown, text))
}

func send(host Host, args models.Args) {
	world, text, from := host.Surroundings(), value.Entry("text", args[0]), args[1]
	switch {
	case !host.Owned():
		world.Reach(withoutOwner)
	case from.Is("owner"):
		world.Reach(fromOwner)
	default:
		world.Reach(fromElsewhere)
	}
	echo := !host.Owned()
	if !world.Call(models.MessageSeam) {
		return
	}
	host.Printed().Add(world, value.Record(logKind, text, value.Entry("echo", value.Bool(echo)), value.Entry("buffer", from)))
	if !echo {
		host.Printed().Add(world, value.Record(inlineKind, text, ownerBuffer))
	}
}

type state struct {
	*models.World
	owned, declared bool
	// changedAt is how many observations had been made when the minibuffer last changed.
	changedAt int
	printed   models.Log
}

// drawChange leaves a print between any two changes of the minibuffer.
func (s *state) drawChange(*rand.Rand) value.Value {
	switch {
	case s.declared && s.Observed == s.changedAt+1:
		return value.Value{}
	case s.owned:
		return value.None
	default:
		return owned
	}
}

func (s *state) Owned() bool          { return s.owned }
func (s *state) Printed() *models.Log { return &s.printed }
func (s *state) Teardown()            { s.owned = false }
func (*state) Finished() bool         { return false }
