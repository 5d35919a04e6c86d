// Package printing has the print verb of the models in which a picker may own the minibuffer.
package printing

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	fromOwner     models.Ordering = "message-from-owner"
	fromElsewhere models.Ordering = "message-from-elsewhere"
	withoutOwner  models.Ordering = "message-without-owner"
)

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
