package chooser

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/value"
)

// choice is something that can be written after "with", and how often in a hundred a generator writes it.
type choice struct {
	name    string
	percent int
}

var (
	sourceChoices = []choice{
		{"narrow", 80}, {"action", 50}, {"annotate", 35}, {"affix", 15}, {"group", 35}, {"category", 30}, {"directory", 30},
		{"preview", 45}, {"default", 30}, {"match", 15}, {"free", 25}, {"compact", 10}, {"full", 10}, {"nameless", 0},
		{"long-key", 0}, {"apply", 35}, {"faulty", 10}, {"exact-arity", 10}, {"chained", 15}, {"aborted", 8},
	}
	openChoices = []choice{
		{"no-narrow-key", 8}, {"no-display-key", 8}, {"undecorated", 15}, {"typed-ahead", 12}, {"capped", 20},
		{"alone", 30}, {"prefilled", 8}, {"cursor-first", 15}, {"visible-text", 15},
		{"ignore-case", 20}, {"respect-case", 15}, {"delayed-preview", 35}, {"instant-preview", 20}, {"regrouped", 15}, {"in-prompt", 10},
	}
)

// maxSources is how many letters there are for narrow keys.
const maxSources = 26

func withParam(choices []choice, small ...value.Value) models.Param {
	return models.Param{
		Name: "options", Keyword: "with", Type: models.Lines, Optional: true, Small: small,
		Draw: func(_ models.State, random *rand.Rand) value.Value {
			var names []string
			for _, c := range choices {
				if random.IntN(100) < c.percent {
					names = append(names, c.name)
				}
			}
			if len(names) == 0 {
				return value.Value{}
			}
			return value.Texts(names...)
		},
	}
}

func spell(choices []choice) string {
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = c.name
	}
	return strings.Join(names, ", ")
}

func checkOptions(given options, choices []choice) error {
	for _, option := range given {
		if !slices.ContainsFunc(choices, func(c choice) bool { return c.name == option.Text() }) {
			return models.Refusal("Each option must be one of: " + spell(choices) + ".")
		}
	}
	return nil
}

// sometimes makes a Draw that gives an optional argument once in so many steps.
func sometimes(onceIn int, draw func(*state, *rand.Rand) value.Value) func(models.State, *rand.Rand) value.Value {
	return models.Draw(func(s *state, random *rand.Rand) value.Value {
		if random.IntN(onceIn) > 0 {
			return value.Value{}
		}
		return draw(s, random)
	})
}

var historyParam = models.Param{
	Name: "history", Keyword: "history", Type: models.Lines, Optional: true,
	Draw: sometimes(2, func(_ *state, random *rand.Rand) value.Value { return drawSome(random, words, 0, 5) }),
}

func sourceVerb(name, help string, list models.Param, weight int) *models.Verb {
	return &models.Verb{
		Name: name, Help: help, Lane: models.SourceLane, Prepares: true, Weight: weight, Staple: true,
		Params: []models.Param{
			completion.SourceName, list, withParam(sourceChoices, value.Texts("narrow", "action")),
			historyParam,
			{
				Name: "input", Keyword: "input", Type: models.Text, Optional: true,
				Draw: sometimes(4, func(_ *state, random *rand.Rand) value.Value { return models.Pick(random, filters) }),
			},
			{
				Name: "column", Keyword: "at", Type: models.Number, Optional: true,
				Draw: sometimes(5, func(_ *state, random *rand.Rand) value.Value { return value.Int(1 + random.IntN(2)) }),
			},
		},
		Check: models.Check(func(s *state, args models.Args) error { return s.checkSource(args, name == "command") }),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.declare(newSource(len(s.declared), args, name == "command"))
		}),
		Unpromised: func(_ models.State, args models.Args) bool {
			return newSource(0, args, name == "command").cursorUnspecified()
		},
	}
}

func (s *state) declare(added *source) {
	added.initial = added.candidates
	s.notePlain(added.candidates)
	s.notePlain(value.Texts(added.name))
	s.Names, s.declared = append(s.Names, value.Text(added.name)), append(s.declared, added)
	s.Act(added.spec())
}

var sourceVerbs = []*models.Verb{
	sourceVerb("source", "adds a list source; OPTIONS are among "+spell(sourceChoices), models.Param{
		Name: "list", Type: models.Candidates, Small: completion.SourceList.Small, Draw: drawList,
	}, 130),
	sourceVerb("command", "adds a command that prints LIST as it starts; the rest is as for source", models.Param{
		Name: "list", Type: models.Lines, Small: []value.Value{value.Texts("beta", "alpha")},
		Draw: drawOutput,
	}, 70),
}

func (s *state) checkSource(args models.Args, command bool) error {
	if err := s.CheckNew(args); err != nil {
		return err
	}
	if err := checkOptions(args[optionsArg].Items(), sourceChoices); err != nil {
		return err
	}
	added := newSource(len(s.declared), args, command)
	switch {
	case len(s.declared) == maxSources:
		return models.Refusal("This model has narrow keys for at most 26 sources.")
	case added.has("long-key") && !added.has("narrow"):
		return models.Refusal("Give narrow with long-key, which only doubles that key.")
	case slices.ContainsFunc(added.candidates.Items(), unfitForMinibuffer):
		return models.Refusal("These candidates are typed into a minibuffer, so they cannot hold raw bytes.")
	case added.has("match") && added.has("free"), added.has("compact") && added.has("full"):
		return models.Refusal("Give at most one of match and free, and of compact and full.")
	case len(s.declared) > 0 && (added.display != hidden || s.declared[0].display != hidden):
		return models.Refusal("Only a picker with one source can open with its line on show.")
	case added.offset.Present() && (!added.input.Present() || added.offset.Int() > utf8.RuneCountInString(added.input.Text())+1):
		return models.Refusal(`"at" is a column of the text after "input": 1 is before its first character.`)
	case added.cursorUnspecified() && !added.isEmptyList():
		return models.Refusal(`No contract says where the cursor starts in a list's line and input. Say where, with "at".`)
	default:
		return checkFilter(added.input)
	}
}

func unfitForMinibuffer(candidate value.Value) bool { return !utf8.ValidString(candidate.Text()) }
