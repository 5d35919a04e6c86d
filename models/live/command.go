package live

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var commandName = models.Param{
	Name: "name", Type: models.Text, Small: sourceNames[:2],
	Draw: models.Draw(func(s *state, random *rand.Rand) value.Value {
		if commands := s.sourcesOf(commandKind); len(commands) > 0 {
			return models.Pick(random, commands).name
		}
		return value.Value{}
	}),
}

var commandVerbs = []*models.Verb{
	{
		Name: "emit", Help: "the command of the source NAME writes some more rows", Params: []models.Param{commandName, list(1, "alpha")},
		Lane: models.ProducerLane, Needs: []string{models.Module}, Weight: 30, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			if err := s.checkRunning(args); err != nil {
				return err
			}
			return cmp.Or(models.Unless(args[1].Len() > 0, "Give at least one row."),
				checkList(value.List(slices.Concat(s.sources[s.sourceIndex(args[0])].rows, args[1].Items())...)))
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.Reach(commandRows)
			s.write(args[0], args[1], func(command *source) { command.rows = slices.Concat(command.rows, args[1].Items()) })
			s.arrived()
		}),
	},
	{
		Name: "exit", Help: "the command of the source NAME ends well", Params: []models.Param{commandName},
		Lane: models.ProducerLane, Needs: []string{models.Module}, Weight: 6,
		Check: models.Check((*state).checkRunning),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.write(args[0], value.Int(0), func(command *source) { command.ended = true })
			s.listChanged()
		}),
	},
}

func (s *state) checkRunning(args models.Args) error {
	at := s.sourceIndex(args[0])
	return models.Unless(s.depth > 0 && at >= 0 && s.sources[at].kind == commandKind && !s.sources[at].ended,
		"No command of that name is running.")
}

// write changes a command, and tells the driver how many rows and endings fzf-native will then have read in all.
func (s *state) write(name, what value.Value, change func(*source)) {
	at := s.sourceIndex(name)
	change(s.sources[at])
	s.noteOutput()
	rows, ended := 0, 0
	for _, command := range s.sourcesOf(commandKind) {
		if rows += len(command.rows); command.ended {
			ended++
		}
	}
	s.Act(value.Int(at), what, value.Int(rows), value.Int(ended))
}
