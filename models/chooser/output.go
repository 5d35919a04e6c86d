package chooser

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var outputVerbs = []*models.Verb{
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
