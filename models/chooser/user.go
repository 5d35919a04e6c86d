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

var keys = value.Texts(displayKey, displayKey, displayKey, displayKey, " ", "?", downKey, downKey, downKey, downKey, downKey, upKey, narrowKey).Items()

var userVerbs = []*models.Verb{
	command(models.Verb{
		Name: "type", Help: "the user replaces the filter with TEXT, which leaves the cursor at the end", Weight: 22, Labelled: true,
		Overlap: func(of models.State, args models.Args) string {
			s := of.(*state)
			return when(args[0].Text() == "" && s.staleMayLag() && s.focus().display != hidden, staleAndLate)
		},
		Params: []models.Param{{Name: "text", Type: models.Text, Small: models.Query.Small, Draw: models.From(filters)}},
	}, (*state).checkType, (*state).typeText),
	command(models.Verb{
		Name: "press", Help: `the user presses " ", "?", ">", "<" where that opens no menu, or the frontend's own "C-n" or "C-p"`, Weight: 40, Labelled: true,
		Unpromised: func(of models.State, args models.Args) bool {
			s := of.(*state)
			return args[0].Text() == " " && s.open && !s.scorersAgree(append(slices.Clip(s.filter), ' '))
		},
		Overlap: func(of models.State, args models.Args) string {
			s := of.(*state)
			return when(args[0].Text() == displayKey && len(s.filter) == 0 && s.staleMayLag(), staleAndLate)
		},
		Params: []models.Param{{Name: "key", Type: models.Text, Small: keys[:1], Draw: models.From(keys)}},
	}, (*state).checkPress, (*state).press),
	command(models.Verb{
		Name: "narrow", Help: `the user presses "<", then KEY: "a" for the first source and so on, "<", "C-g" or any other; a source's name means the key that the menu shows for it`, Weight: 25, Labelled: true,
		Params: []models.Param{{Name: "key", Type: models.Text, Small: value.Texts("a", narrowKey).Items(), Draw: models.Draw(drawAnswer)}},
	}, (*state).checkNarrow, func(s *state, args models.Args) {
		s.deliberately(s.ivy(), func() { s.answerMenu(args[0].Text()) })
	}),
	command(models.Verb{
		Name: "edit", Help: "the user changes the flags of a command line that is shown in full to -FLAGS", Weight: 25,
		Params: []models.Param{{Name: "flags", Words: []string{"a", "l"}}},
	}, func(s *state, args models.Args) error {
		if !s.focus().isCommand() || s.focus().display != full {
			return models.Refusal(`No command line is shown in full. Press ">" until one is.`)
		}
		return models.Unless(!args[0].Is(s.focus().flags), "Those are the flags already.")
	}, func(s *state, args models.Args) {
		s.Reach(lineEdited)
		s.Act(value.Int(len(separator+s.only.program+" -")), value.Int(len(s.only.flags)), value.Text(args[0].Text()))
		s.only.flags = args[0].Text()
		s.deliberately(false, s.only.restart)
	}),
	command(models.Verb{
		Name: "backspace", Help: "the user tries to delete the separator before the filter, and puts the cursor back", Weight: 4,
	}, func(s *state, _ models.Args) error {
		return models.Unless(s.focus().display != hidden && s.focus().cycledIn, `Bring the command line into view with ">" first.`)
	}, func(s *state, _ models.Args) {
		s.Reach(separatorDeleted)
		s.Act(value.Int(len(s.filter)))
		s.quickly(func() {})
	}),
	{
		Name: "inspect", Help: "the frontend asks the table's metadata how to show the ROW-th candidate",
		Params: []models.Param{rowParam(false)}, Lane: models.FrontendLane, Weight: 8, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error { return s.checkRow(args[0]) }),
		Apply: models.Apply(func(s *state, args models.Args) { s.inspect(s.rows[args[0].Int()-1]) }),
	},
	{
		Name: "aside", Help: "another minibuffer opens over the picker, a command runs in it, and it closes",
		Lane: models.FrontendLane, Weight: 2,
		Check: models.Check(func(s *state, _ models.Args) error { return s.checkDrawn() }),
		Apply: models.Apply(func(s *state, _ models.Args) { s.Reach(nestedCommand) }),
	},
}

// command completes a verb that is a key in the minibuffer.
func command(verb models.Verb, check func(*state, models.Args) error, apply func(*state, models.Args)) *models.Verb {
	verb.Lane, verb.Staple = models.FrontendLane, true
	verb.Check = models.Check(func(s *state, args models.Args) error {
		if err := s.checkAtPicker(); err != nil {
			return err
		}
		return check(s, args)
	})
	verb.Apply = models.Apply(apply)
	return &verb
}

func (s *state) checkType(args models.Args) error {
	if args[0].Text() == string(s.filter) {
		return models.Refusal("That is the filter already.")
	}
	return checkFilter(args[0])
}

func (s *state) typeText(args models.Args) {
	s.Act(value.Int(len(s.filter)), args[0])
	filter := []rune(args[0].Text())
	if strings.EqualFold(args[0].Text(), string(s.filter)) {
		s.Reach(caseChanged)
	}
	s.quickly(func() { s.retype(filter, len(filter)) })
}

// move selects another row.
func (s *state) move(to int) {
	if to != s.selected {
		s.skip()
		s.selected = to
		s.follow()
	}
}

// quickly is a change to the input. Frontends differ in what stays selected, so the user goes to the first row before it.
func (s *state) quickly(change func()) {
	if s.polls() {
		s.deliberately(false, change)
		return
	}
	s.move(0)
	change()
	s.draw()
	s.noteStale(s.settings.has("instant-preview") && s.frontend.Is("icomplete"))
	s.followRedraw(true)
}

// deliberately is a change after which the picker itself may redraw, and so preview early. The user pauses before and after it.
// late is as for followRedraw.
func (s *state) deliberately(late bool, change func()) {
	s.move(0)
	s.pause()
	change()
	s.draw()
	s.noteStale(s.settings.previewsUnasked() && !s.staleMayLag())
	s.followRedraw(late)
	s.pause()
}

func (s *state) checkPress(args models.Args) error {
	switch key := args[0].Text(); {
	case key == downKey:
		return models.Unless(s.selected+1 < len(s.rows), "There is no candidate below the selected one.")
	case key == upKey:
		return models.Unless(s.selected > 0, "There is no candidate above the selected one.")
	case key == displayKey && s.canCycle():
		return models.Unless(!s.only.answers, producersLine)
	case key == narrowKey && s.canNarrow():
		return models.Refusal(`Here that key opens the menu. Write "narrow KEY".`)
	case !slices.Contains([]string{" ", "?", narrowKey, displayKey}, key):
		return models.Refusal(`Write one of " ", "?", "<", ">", "C-n" and "C-p".`)
	default:
		return models.Unless(s.offset != inLine, "The cursor is in a list's command line. Type a filter first.")
	}
}

func (s *state) press(args models.Args) {
	switch key := args[0].Text(); {
	case key == downKey:
		s.move(s.selected + 1)
	case key == upKey:
		s.move(s.selected - 1)
	case key == displayKey && s.canCycle():
		s.Act(args[0], value.True)
		s.deliberately(false, s.cycle)
	default:
		s.quickly(func() { s.insert(key) })
	}
}

func checkFilter(text value.Value) error {
	if strings.ContainsFunc(text.Text(), func(r rune) bool { return r >= value.TagBase || string(r) == separator }) {
		return models.Refusal("A filter cannot hold #, which marks a command line, or a character from U+100000 up.")
	}
	return completion.CheckQuery(text)
}

func rowParam(optional bool) models.Param {
	return models.Param{
		Name: "row", Type: models.Number, Optional: optional, Small: []value.Value{value.Int(1)},
		Draw: models.Draw(func(s *state, random *rand.Rand) value.Value {
			if len(s.rows) == 0 || optional && random.IntN(3) == 0 {
				return value.Value{}
			}
			return value.Int(1 + random.IntN(len(s.rows)))
		}),
	}
}

func (s *state) checkAtPicker() error {
	if !s.open {
		return models.Refusal("The picker is not open.")
	}
	return models.Unless(!s.away, "The user is in another window. Write return first.")
}

func (s *state) checkDrawn() error {
	if err := s.checkAtPicker(); err != nil {
		return err
	}
	return models.Unless(s.drawn, notDrawn)
}

const notDrawn = models.Refusal("The frontend has not drawn yet. Type something first.")

func (s *state) checkRow(number value.Value) error {
	if err := s.checkDrawn(); err != nil {
		return err
	}
	return models.Unless(number.Int() <= len(s.rows), "Fewer candidates than that are on show.")
}

func (s *state) point() int { return utf8.RuneCountInString(s.focus().prefix()) + s.offset }
