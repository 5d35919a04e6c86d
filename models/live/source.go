package live

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

type kind uint8

const (
	listKind kind = iota
	producerKind
	commandKind
)

type source struct {
	name value.Value
	kind kind
	rows []value.Value
	// ended is true once a command has exited.
	ended bool
}

func (s *state) sourcesOf(k kind) []*source {
	return slices.DeleteFunc(slices.Clone(s.sources), func(source *source) bool { return source.kind != k })
}

func (s *state) sourceIndex(name value.Value) int {
	return slices.IndexFunc(s.sources, func(source *source) bool { return source.name.Equal(name) })
}

var sourceNames = value.Texts("files", "buffers", "notes").Items()

var newName = models.Param{
	Name: "name", Type: models.Text, Small: sourceNames[:2],
	Draw: models.Draw(func(s *state, _ *rand.Rand) value.Value { return sourceNames[len(s.sources)%maxSources] }),
}

func (s *state) checkSource(args models.Args) error {
	return cmp.Or(models.Unless(!s.opened, "Sources come before the picker opens."),
		models.Unless(len(s.sources) < maxSources, "A live picker can have at most 3 sources."),
		models.Unless(args[0].Text() != "" && s.sourceIndex(args[0]) < 0, "Give each source a name of its own."))
}

func add(k kind) func(models.State, models.Args) {
	return models.Apply(func(s *state, args models.Args) {
		added := &source{name: args[0], kind: k}
		if k == listKind {
			added.rows = args[1].Items()
		}
		s.sources = append(s.sources, added)
	})
}

var sourceVerbs = []*models.Verb{
	{
		Name: "source", Help: "adds a list source", Params: []models.Param{newName, list(1, "beta", "zero", "beta")},
		Lane: models.SourceLane, Prepares: true, Weight: 60, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(s.checkSource(args), checkList(args[1]),
				models.Unless(args[1].Len() > 0, "Give a list of at least one candidate: an empty one is no source."))
		}),
		Apply: add(listKind),
	},
	{
		Name: "producer", Help: "adds a source that answers through callbacks", Params: []models.Param{newName},
		Lane: models.SourceLane, Prepares: true, Weight: 70, Staple: true,
		Check: models.Check((*state).checkSource), Apply: add(producerKind),
	},
	{
		Name: "command", Help: "adds a source whose rows a real process writes, through the real fzf-native", Params: []models.Param{newName},
		Lane: models.SourceLane, Prepares: true, Needs: []string{models.Module}, Weight: 20,
		Check: models.Check((*state).checkSource), Apply: add(commandKind),
	},
}
