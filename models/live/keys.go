package live

import (
	"cmp"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// inPicker adapts the precondition, if any, of a key that is meant for the picker.
func inPicker(check func(*state, models.Args) error) func(models.State, models.Args) error {
	return models.Check(func(s *state, args models.Args) error {
		switch {
		case !s.Owned():
			return models.Refusal("The picker is not open, or another minibuffer is nested over it.")
		case s.away:
			return models.Refusal("Another window is selected. Return to the picker first.")
		case check == nil:
			return nil
		default:
			return check(s, args)
		}
	})
}

var keyVerbs = []*models.Verb{
	{
		Name: "type", Help: "types TEXT; each key waits until the one before it has been drawn. Before open, the keys arrive as the picker starts",
		Params: []models.Param{keys("a", "a", "b", "e", "s", "ab", "ta", "0", "q")},
		Lane:   models.FrontendLane, Labelled: true, Weight: 25, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			if !s.opened {
				return s.checkTyping(args[0].Text())
			}
			return cmp.Or(inPicker(nil)(s, args), s.checkTyping(args[0].Text()))
		}),
		Apply: models.Apply((*state).typeText),
	},
	{
		Name: "rush", Help: "types the two keys of TEXT, the second while the scorer works on the first",
		Params: []models.Param{keys("ab", "ta", "sa")}, Lane: models.FrontendLane, Labelled: true, Weight: 6,
		Check: inPicker(func(s *state, args models.Args) error {
			return cmp.Or(s.checkTyping(args[0].Text()), models.Unless(len(args[0].Text()) == 2, "Give two keys."),
				models.Unless(slices.ContainsFunc(s.sources, func(source *source) bool { return len(source.rows) > 0 }),
					"No source has candidates, so the scorer would not run."),
				models.Unless(len(s.sourcesOf(commandKind)) == 0, "A command's rows are scored in another thread, which no key can interrupt."))
		}),
		Apply: models.Apply((*state).rush),
	},
	{
		Name: "erase", Help: "presses backspace N times (default 1), or until the input is empty",
		Params: []models.Param{{
			Name: "n", Type: models.Number, Words: []string{"all"}, Optional: true, Draw: models.From([]value.Value{{}, value.All}),
		}},
		Lane: models.FrontendLane, Labelled: true, Weight: 20, Staple: true,
		Check: inPicker(func(s *state, args models.Args) error {
			return models.Unless(max(1, args[0].Int()) <= len(s.query), "The input has fewer characters than that.")
		}),
		Apply: models.Apply((*state).erase),
	},
	{
		Name: "press", Help: "moves the selection with C-n or C-p, or clears the input with one M-DEL",
		Params: []models.Param{{Name: "key", Words: []string{"down", "up", "clear"}}}, Lane: models.FrontendLane, Labelled: true, Weight: 12,
		Check: inPicker(func(s *state, args models.Args) error {
			if args[0].Is("clear") {
				return models.Unless(s.query != "", "The input is empty already.")
			}
			return s.checkMove(rowsBy[args[0].Text()])
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			if args[0].Is("clear") {
				s.edit("")
			} else {
				s.move(rowsBy[args[0].Text()])
			}
		}),
	},
}

var rowsBy = map[string]int{"down": 1, "up": -1}

func (s *state) typeText(args models.Args) {
	if !s.opened {
		s.Reach(typedEarly)
		s.query += args[0].Text()
		return
	}
	for _, key := range args[0].Text() {
		s.edit(s.query + string(key))
	}
}

func (s *state) rush(args models.Args) {
	s.Reach(rushed)
	scored := s.scored
	if scored && s.query == "" {
		s.rescoredAt = s.Observed
	}
	s.typeText(args)
	// The scorer never finished with the first key.
	s.scored = scored
	s.noteScoring()
}

func (s *state) erase(args models.Args) {
	count := max(1, args[0].Int())
	if args[0].Is("all") {
		count = len(s.query)
	}
	s.Act(value.Int(count))
	for range count {
		s.edit(s.query[:len(s.query)-1])
	}
}
