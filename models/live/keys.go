package live

import (
	"cmp"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

// inPicker adapts the precondition, if any, of a key that is meant for the picker.
func inPicker(check func(*state, models.Args) error) func(models.State, models.Args) error {
	return models.Check(func(s *state, args models.Args) error {
		if !s.Owned() || check == nil {
			return models.Unless(s.Owned(), "The picker is not open, or another minibuffer is nested over it.")
		}
		return check(s, args)
	})
}

var keyVerbs = []*models.Verb{
	{
		Name: "type", Help: "types TEXT; each key waits until the one before it has been drawn",
		Params: []models.Param{keys("a", "a", "b", "e", "s", "ab", "ta", "0", "q")},
		Lane:   models.FrontendLane, Labelled: true, Weight: 25, Staple: true,
		Check: inPicker(func(s *state, args models.Args) error { return s.checkTyping(args[0].Text()) }),
		Apply: models.Apply((*state).typeText),
	},
	{
		Name: "rush", Help: "types the two keys of TEXT, the second while the scorer works on the first",
		Params: []models.Param{keys("ab", "ta", "sa")}, Lane: models.FrontendLane, Labelled: true, Weight: 6,
		Check: inPicker(func(s *state, args models.Args) error {
			return cmp.Or(s.checkTyping(args[0].Text()), models.Unless(len(args[0].Text()) == 2, "Give two keys."),
				models.Unless(slices.ContainsFunc(s.sources, func(source *producer.Source) bool { return source.Total > 0 }),
					"No source has candidates, so the scorer would not run."))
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
	{
		Name: "nest", Help: "a command opens a plain minibuffer over the picker", Lane: models.FrontendLane, Weight: 4,
		Check: inPicker(nil), Apply: models.Apply(func(s *state, _ models.Args) { s.covered, s.missed, s.depth = s.shown(), false, 2 }),
	},
	{
		Name: "unnest", Help: "leaves the nested minibuffer with RET", Lane: models.FrontendLane, Weight: 25, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error { return models.Unless(s.depth == 2, "No minibuffer is nested.") }),
		Apply: models.Apply(func(s *state, _ models.Args) { s.depth = 1 }),
	},
	{
		Name: "accept", Help: "takes the selected candidate", Lane: models.FrontendLane, Weight: 6, Staple: true,
		Check: inPicker(func(s *state, _ models.Args) error {
			_, err := s.selected()
			return err
		}),
		Apply: models.Apply(func(s *state, _ models.Args) {
			text, _ := s.selected()
			s.Reach("close-accept")
			s.accepted = value.Text(text)
			s.stop()
		}),
	},
	{
		Name: "quit", Help: "leaves the picker with C-g", Lane: models.FrontendLane, Weight: 3, Staple: true,
		Check: inPicker(nil),
		Apply: models.Apply(func(s *state, _ models.Args) {
			s.Reach("close-quit")
			s.Raised = models.Quit
			s.stop()
		}),
	},
}

var rowsBy = map[string]int{"down": 1, "up": -1}

func (s *state) typeText(args models.Args) {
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
