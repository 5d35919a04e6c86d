package chooser

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

// lateVerbs bring rows that no key has asked for.
var lateVerbs = []*models.Verb{
	{
		Name: "producer", Help: "adds a source that answers when deliver says so; OPTIONS are as for source",
		Params: []models.Param{completion.SourceName, withParam(sourceChoices, value.Texts("narrow", "action")), historyParam},
		Lane:   models.SourceLane, Weight: 60, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			if given := options(args[1].Items()); given.has("compact") || given.has("full") {
				return producersLine
			}
			return s.checkSource(producerArgs(args), false)
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			added := newSource(len(s.declared), producerArgs(args), false)
			added.answers = true
			s.declare(added)
		}),
	},
	{
		Name: "deliver", Help: "calls back the requests that one step issued, or all so far, also those of a picker that has closed; " + keepingHelp,
		Params: []models.Param{producer.DeliverParams[0], {Name: "list", Type: models.Candidates, Small: producer.DeliverParams[1].Small, Draw: drawList}, keepingParam},
		Lane:   models.ProducerLane, Weight: 45, Staple: true,
		Check: models.Check((*state).checkDeliver), Apply: models.Apply((*state).deliver),
	},
	command(models.Verb{
		Name: "rush", Help: "as type, but another key, which changes nothing, arrives while the first producer is being called, and aborts that call",
		Params: []models.Param{{Name: "text", Type: models.Text, Small: models.Unexplored, Draw: models.From(filters)}}, Labelled: true, Weight: 3,
	}, (*state).checkRush, func(s *state, args models.Args) {
		s.Reach(interrupted)
		s.typeText(args)
	}),
	{
		Name: "emit", Help: "the command of the source NAME writes more lines, also once its picker has closed; " + keepingHelp,
		Params: []models.Param{commandParam, {Name: "list", Type: models.Lines, Small: models.Unexplored, Draw: models.Draw((*state).drawMore)}, keepingParam},
		Lane:   models.ProducerLane, Weight: 10,
		Check: models.Check((*state).checkEmit), Apply: models.Apply((*state).emit),
		Unpromised: func(of models.State, args models.Args) bool {
			command := of.(*state).writer(args[0])
			return command != nil && slices.ContainsFunc(args[1].Items(), func(line value.Value) bool { return command.first(line).Present() })
		},
	},
	{
		Name: "exit", Help: "the command of the source NAME ends well, or with a failing STATUS; its lines stay",
		Params: []models.Param{commandParam, {Name: "status", Type: models.Number, Optional: true, Draw: models.From([]value.Value{{}, value.Int(2)})}},
		Lane:   models.ProducerLane, Weight: 5,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(s.checkWriter(args[0], value.Value{}), s.checkAtPicker(), models.Unless(args[1].Int() < 126, "Write a status below 126."))
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			command := s.writer(args[0])
			s.Act(value.Int(command.id), value.Int(args[1].Int()))
			s.Reach(commandEnded)
			s.deliberately(false, func() { command.ended, s.pushed = true, false })
		}),
	},
}

const keepingHelp = "with keeping, the user stays on their row, which Vertico keeps selected"

var keepingParam = models.Param{
	Name: "how", Words: []string{"keeping"}, Optional: true, Small: models.Unexplored,
	Draw: models.Draw(func(s *state, _ *rand.Rand) value.Value {
		if s.checkKeeping() != nil {
			return value.Value{}
		}
		return value.Word("keeping")
	}),
}

func (s *state) checkKeeping() error {
	switch {
	case !s.open || s.selected == 0:
		return models.Refusal("The selection has not moved.")
	case s.ivy() || s.frontend.Is("icomplete"):
		return models.Refusal("Only Vertico is sure to keep a row selected.")
	default:
		return models.Unless(!s.several() || len(s.filter) == 0 || !slices.ContainsFunc(s.sources, func(each *source) bool { return each.history.Present() }),
			"The known gap tie-ignores-history would change which row is selected. Leave out the histories.")
	}
}

const producersLine = models.Refusal("A producer's command line belongs to the picker model. Leave it hidden.")

func producerArgs(args models.Args) models.Args {
	return models.Args{nameArg: args[0], listArg: value.List(), optionsArg: args[1], historyArg: args[2], offsetArg: {}}
}

// ask has each producer on show asked for the filter, unless it has been. A step's requests have one number.
func (s *state) ask() {
	for _, each := range s.onShow() {
		if filter := value.Text(string(s.filter)); each.answers && !each.asked.Equal(filter) {
			if s.newest != s.Observed {
				s.Issue(s.Observed)
			}
			each.asked, each.request, s.newest = filter, s.Observed, s.Observed
		}
	}
}

// askedNow lists the producers whose newest request is for the input.
func (s *state) askedNow() value.Value {
	var asked []value.Value
	for _, each := range s.sources {
		if each.answers && each.asked.Equal(value.Text(s.focus().prefix()+string(s.filter))) {
			asked = append(asked, value.Int(each.id))
		}
	}
	return value.List(asked...)
}

func (s *state) checkRush(args models.Args) error {
	switch {
	case !s.drawn || !slices.ContainsFunc(s.onShow(), func(each *source) bool { return each.answers }):
		return models.Refusal("No producer is on show.")
	case slices.ContainsFunc(s.sources, func(each *source) bool { return each.asked.Equal(args[0]) }):
		return models.Refusal("A producer has been asked that already. Write other text.")
	case s.ivy():
		return models.Refusal("Ivy itself does not ask again after an interruption.")
	case s.settings.previewsUnasked():
		return models.Refusal("No contract says what is previewed between the two keys. Preview only by key.")
	default:
		return s.checkType(args)
	}
}

// waiting returns those of an open picker's producers whose newest request is among a label's, or the word all.
func (p *picker) waiting(requests value.Value) []*source {
	return slices.DeleteFunc(slices.Clone(p.sources), func(each *source) bool {
		return !p.open || !each.asked.Present() || !requests.Is("all") && !slices.Contains(requests.Items(), value.Int(each.request))
	})
}

func (s *state) checkDeliver(args models.Args) error {
	switch {
	case s.newest == 0:
		return producer.NoRequest
	case slices.ContainsFunc(s.outer, func(p *picker) bool { return len(p.waiting(args[0])) > 0 }):
		return models.Refusal("The known gap covered-refresh would hide an answer to a picker under another. Answer another request.")
	case len(s.waiting(args[0])) == 0:
		return s.checkTop(args[2])
	case args[1].Len() > limit(s.settings):
		return longList
	case slices.ContainsFunc(args[1].Items(), unfitForRow):
		return models.Refusal("An answer cannot hold a blank candidate or raw bytes.")
	default:
		return s.checkArrival(args[2])
	}
}

// checkArrival explains why the open picker's rows cannot change now without a key.
func (s *state) checkArrival(keeping value.Value) error {
	switch {
	case !s.drawn:
		return notDrawn
	case s.ivy() && s.settings.previewsUnasked():
		return models.Refusal("No contract says whether Ivy previews a row that comes without a key. Preview only by key.")
	default:
		return s.checkTop(keeping)
	}
}

func (s *state) checkTop(keeping value.Value) error {
	if keeping.Present() {
		return s.checkKeeping()
	}
	return models.Unless(!s.away || s.selected == 0, "Frontends differ in what stays selected when rows arrive. Write return first.")
}

func (s *state) deliver(args models.Args) {
	answered := s.waiting(args[0])
	s.notePlain(args[1])
	switch {
	case len(answered) > 0:
		s.Reach(answeredLate)
	case s.rounds > 1 && s.open:
		s.Reach(staleAfterClose)
	default:
		s.Reach(staleAnswer)
	}
	s.arrive(len(answered) > 0, args[2], func() {
		for _, each := range answered {
			each.candidates = args[1]
		}
	})
}

// arrive is a change that no key has caused, after which the picker redraws if it is news.
// The user has gone to the first row, unless keeping theirs, and pauses before and after.
func (s *state) arrive(news bool, keeping value.Value, change func()) {
	if !s.open || !s.drawn {
		return
	}
	if !keeping.Present() {
		s.move(0)
	}
	s.pause()
	kept := s.selection()
	if change(); news {
		s.pushed = s.ivy()
		s.draw()
		if keeping.Present() {
			s.Reach(selectionKept)
			s.selected = max(0, slices.IndexFunc(s.rows, kept.same))
		}
		s.follow()
		s.pause()
	}
}

var commandParam = models.Param{
	Name: "name", Type: models.Text, Small: models.Unexplored,
	Draw: models.Draw(func(s *state, random *rand.Rand) value.Value {
		if len(s.sources) == 0 {
			return value.Value{}
		}
		return value.Text(models.Pick(random, s.sources).name)
	}),
}

func (s *state) drawMore(random *rand.Rand) value.Value { return drawSome(random, words, 1, 2) }

// writer returns the plain command with a name in the innermost or last picker, or nil.
func (s *state) writer(name value.Value) *source {
	at := slices.IndexFunc(s.sources, func(each *source) bool { return each.name == name.Text() && each.isCommand() && each.places == "" })
	if at < 0 {
		return nil
	}
	return s.sources[at]
}

func (s *state) checkEmit(args models.Args) error {
	if args[1].Len() == 0 || slices.ContainsFunc(args[1].Items(), unfitForRow) {
		return models.Refusal("Write at least one line, and none that is blank or has raw bytes.")
	}
	return s.checkWriter(args[0], args[2])
}

func unfitForRow(candidate value.Value) bool {
	return candidate.Text() == "" || unfitForMinibuffer(candidate)
}

// checkWriter explains why the command with a name can neither write nor end now.
func (s *state) checkWriter(name, keeping value.Value) error {
	switch command := s.writer(name); {
	case command == nil:
		return models.Refusal("Name a source of the innermost or the last picker that was added with command.")
	case command.ended:
		return models.Refusal("That command has ended.")
	case !s.open:
		return s.checkTop(keeping)
	case !slices.Contains(s.onShow(), command):
		return models.Refusal("No contract says when the lines of a source that is out of sight are counted. Widen first.")
	case slices.ContainsFunc(s.outer, func(p *picker) bool { return p.offers(command) }):
		return models.Refusal("A picker under this one runs the same command. Name another.")
	default:
		return s.checkArrival(keeping)
	}
}

func (s *state) emit(args models.Args) {
	command := s.writer(args[0])
	s.Act(value.Int(command.id), args[1], args[2])
	s.notePlain(args[1])
	if s.open {
		s.Reach(emitted)
	} else {
		s.Reach(staleOutput)
	}
	s.arrive(true, args[2], func() {
		command.candidates = value.List(slices.Concat(command.candidates.Items(), args[1].Items())...)
	})
}
