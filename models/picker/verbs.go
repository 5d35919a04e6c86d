package picker

import (
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/native"
	"fzfa-trace/models/printing"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

var verbs = slices.Concat(
	setUpVerbs, userVerbs, backgroundVerbs,
	native.ScriptVerbs(sourceParam("in", 1)),
	[]*models.Verb{weighted(native.Set, 16), printVerb(), weighted(models.Input, 6), models.Run, models.Wait, weighted(models.Settle, 8)},
)

// sourceParam is an optional argument that names a source. A generator gives it once in so many steps.
func sourceParam(keyword string, onceIn int) models.Param {
	return models.Param{
		Name: "source", Keyword: keyword, Type: models.Text, Optional: true,
		Draw: models.Draw(func(s *state, random *rand.Rand) value.Value {
			if len(s.Names) == 0 || len(s.Names) == 1 && keyword != "editing" || random.IntN(onceIn) > 0 {
				return value.Value{}
			}
			if at := slices.Index(s.entries, s.calling); at >= 0 && keyword == "in" && random.IntN(4) > 0 {
				return s.Names[at]
			}
			return models.Pick(random, s.Names)
		}),
	}
}

// weighted is another model's verb, drawn more or less often here.
func weighted(shared *models.Verb, weight int) *models.Verb {
	verb := *shared
	verb.Weight = weight
	return &verb
}

// printVerb is the message model's print, less often.
func printVerb() *models.Verb {
	verb := weighted(printing.Print, 2)
	verb.Staple = false
	verb.Check = models.Check(func(s *state, args models.Args) error {
		if s.nested.Is("picker") {
			return models.Refusal("The second picker owns the minibuffer now, and the model does not follow its messages.")
		}
		return printing.Print.Check(s, args)
	})
	return verb
}

var userVerbs = []*models.Verb{
	{
		Name: "lookup", Help: "the user has typed QUERY, and the frontend asks for its candidates",
		Params: []models.Param{{
			Name: "query", Type: models.Text, Small: models.Query.Small,
			Draw: models.Draw((*state).drawQuery),
		}},
		Lane: models.FrontendLane, Labelled: true, Outermost: true, Weight: 45, Staple: true,
		Check: models.Check((*state).checkQuery),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.query, s.away = args[0], false
			s.lookup()
		}),
	},
	{
		Name: "type", Help: "the user has typed QUERY, and the frontend has yet to ask for its candidates",
		Params: []models.Param{{Name: "query", Type: models.Text, Small: models.Unexplored, Draw: models.Query.Draw}},
		Lane:   models.FrontendLane, Outermost: true, Weight: 4,
		Check: models.Check(func(s *state, args models.Args) error {
			if args[0].Equal(s.query) {
				return models.Refusal("That is the query already.")
			}
			return s.checkQuery(args)
		}),
		Apply: models.Apply(func(s *state, args models.Args) { s.query = args[0] }),
	},
	{
		Name: "edit", Help: "the user changes the command line, and the frontend asks again; of all calls, only a spawn is slow enough for that",
		Params: []models.Param{native.Command}, Lane: models.FrontendLane,
		Labelled: true, Weight: 15, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			switch {
			case !s.Owned():
				return notOwned
			case s.edited == nil:
				return models.Refusal(`No command line is on show. Open the picker with "open editing SOURCE".`)
			case s.Inside != "" && s.Inside != models.SpawnSeam:
				return models.Refusal("The only call that an edit can happen inside is a spawn.")
			default:
				return checkLine(args[0])
			}
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.line = args[0]
			s.lookup()
		}),
	},
	{
		Name: "mutate", Help: "the frontend changes, in place, the list that it was given last; once for each list",
		Params: []models.Param{completion.Mutation}, Lane: models.FrontendLane, Needs: models.Slots("snapshot", "last-result"), Weight: 16, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			if !s.mayMutate {
				return models.Refusal("The frontend has no fresh list. Look one up first.")
			}
			return s.loan.Check(args[0])
		}),
		Apply: models.Apply((*state).mutate),
	},
	{
		Name: "leave", Help: "the user selects another window, until the next step that types or opens or closes a minibuffer",
		Lane: models.FrontendLane, Outermost: true, Weight: 4,
		Check: models.Check(func(s *state, _ models.Args) error {
			if s.away {
				return models.Refusal("Another window is selected already. Look something up first.")
			}
			return models.Unless(s.Owned(), notOwned)
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.away = true }),
	},
	{
		Name: "nest", Help: "another minibuffer opens over the picker, or after it: a plain one, one on another frame, or a second picker over a list",
		Params: []models.Param{{Name: "kind", Words: []string{"plain", "frame", "picker"}}}, Lane: models.FrontendLane,
		UsualIn: models.FrontendSeam, Weight: 4,
		Check: models.Check(func(s *state, args models.Args) error {
			if !s.open && !s.closed || s.nested.Present() {
				return notOwned
			}
			return s.checkNesting(args[0])
		}),
		Apply: models.Apply(func(s *state, args models.Args) { s.nested = args[0] }),
	},
	{
		Name: "unnest", Help: "the nested minibuffer closes", Lane: models.FrontendLane, Weight: 45, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error {
			if !s.nested.Present() {
				return models.Refusal("No minibuffer is nested.")
			}
			return s.checkNesting(s.nested)
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.nested = value.Value{} }),
	},
	{
		Name: "close", Help: "the picker ends: the user accepts the input, or quits, or the frontend signals an error",
		Params: []models.Param{{Name: "how", Words: []string{"quit", "accept", "error"}, Small: []value.Value{value.Word("quit")},
			Draw: models.From(value.ListOf([]string{"quit", "accept", "error"}, value.Word).Items())}},
		Lane: models.FrontendLane, Outermost: true, Weight: 5, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error { return models.Unless(s.Owned(), notOwned) }),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.Reach(models.Ordering("close-" + args[0].Text()))
			s.stop()
			s.reopens, s.away = args[0].Is("quit"), false
			if !args[0].Is("accept") {
				s.Raised = models.Signal(args[0].Text())
			}
		}),
	},
}

var backgroundVerbs = []*models.Verb{
	{
		Name: "deliver", Help: "calls back the requests that one step issued, or all so far; with to, only those of one source",
		Params: append(slices.Clip(producer.DeliverParams), sourceParam("to", 2)), Lane: models.ProducerLane,
		UsualIn: models.ProducerSeam, Weight: 25, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			return models.Unless(s.addressees(args).Len() > 0, producer.NoRequest)
		}),
		Apply: models.Apply(func(s *state, args models.Args) { s.asks.Deliver(s.addressees(args), args[1]) }),
	},
	{
		Name: "poll", Help: "the picker's poll timer ticks", Lane: models.TimerLane, Weight: 18, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(s.polling && len(s.loop.Sources) > 0, "Only an open picker with a command source has anything to poll.")
		}),
		Apply:      models.Apply(func(s *state, _ models.Args) { s.loop.Tick() }),
		Unpromised: func(s models.State, _ models.Args) bool { return s.(*state).loop.Ticking() },
	},
}

func (s *state) addressees(args models.Args) value.Value {
	if !args[2].Present() {
		return s.asks.Select(args[0], nil)
	}
	if at := s.Index(args[2]); at >= 0 && s.entries[at].lisp != nil {
		return s.asks.Select(args[0], s.entries[at].lisp)
	}
	return value.List()
}

// drawQuery has the user type on, or erase, once a command has lines on show. Those are what a change could spoil.
func (s *state) drawQuery(random *rand.Rand) value.Value {
	if slices.ContainsFunc(s.entries, func(e *entry) bool { return e.command != nil && e.kept.Len() > 0 }) && random.IntN(3) == 0 {
		return models.Pick(random, models.Query.Small)
	}
	return native.DrawRedraw(s, s.query, random)
}

func (s *state) checkQuery(args models.Args) error {
	if !s.Owned() {
		return notOwned
	}
	return completion.CheckQuery(args[0])
}

const notOwned = models.Refusal("The picker is not open, or another minibuffer is nested over it.")

// checkNesting keeps a second picker, which is a call that lasts, from straddling another call.
// No contract says where a message goes if its minibuffer changes while it is being logged.
func (s *state) checkNesting(kind value.Value) error {
	if s.Inside == models.MessageSeam {
		return models.Refusal("A minibuffer cannot open or close while a message is being logged.")
	}
	return models.Unless(s.Inside == "" || !kind.Is("picker"), "A second picker cannot open or close inside a call.")
}
