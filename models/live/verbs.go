package live

import (
	"cmp"

	"fzfa-trace/models"
	"fzfa-trace/models/printing"
	"fzfa-trace/models/value"
)

// frontend declares the verb that chooses one. Each has its own, so that a missing library affects only its traces.
func frontend(name, help string, weight int, needs ...string) *models.Verb {
	return &models.Verb{
		Name: name, Help: help, Lane: models.FrontendLane, Prepares: true, Needs: needs, Weight: weight,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(!s.opened && !s.chosen, "The frontend is chosen once, before the picker opens.")
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.frontend, s.chosen = name, true }),
	}
}

var frontendVerbs = []*models.Verb{
	frontend("icomplete", "chooses icomplete-vertical-mode, which is the default", 30),
	frontend("vertico", "chooses Vertico", 50, "library:vertico"),
	frontend("ivy", "chooses Ivy", 50, "library:ivy"),
	frontend("helm", "chooses Helm", 20, models.Helm, "library:fzfa-helm"),
}

var open = &models.Verb{
	Name: "open", Help: "opens the picker with fzfa-completing-read, or with fzfa-multi-read if there are several sources",
	Lane: models.FrontendLane, Labelled: true, Weight: 90, Staple: true,
	Check: models.Check(func(s *state, _ models.Args) error {
		return cmp.Or(models.Unless(!s.opened, "A trace opens one picker."), models.Unless(len(s.sources) > 0, "Add a source first."))
	}),
	Apply: models.Apply(func(s *state, _ models.Args) {
		s.opened, s.depth = true, 1
		if s.frontend == "helm" {
			s.ask("")
		}
		if s.edit(s.query); s.shown().Len() > 1 {
			s.Reach(severalRows)
		}
	}),
}

// outsideHelm adapts the precondition of a step that takes the user out of the picker's minibuffer.
var outsideHelm = inPicker(func(s *state, _ models.Args) error {
	return models.Unless(s.frontend != "helm", "Helm keeps the user in its minibuffer.")
})

var windowVerbs = []*models.Verb{
	{
		Name: "nest", Help: "a command opens a plain minibuffer over the picker", Lane: models.FrontendLane, Weight: 4,
		Check: outsideHelm,
		Apply: models.Apply(func(s *state, _ models.Args) {
			s.noteNest()
			s.depth = 2
		}),
	},
	{
		Name: "unnest", Help: "leaves the nested minibuffer with RET", Lane: models.FrontendLane, Weight: 25, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error { return models.Unless(s.depth == 2, "No minibuffer is nested.") }),
		Apply: models.Apply(func(s *state, _ models.Args) { s.depth = 1 }),
	},
	{
		Name: "leave", Help: "selects another window, while the picker stays open", Lane: models.FrontendLane, Weight: 8, Staple: true,
		Check: outsideHelm, Apply: models.Apply(func(s *state, _ models.Args) { s.away = true }),
	},
	{
		Name: "return", Help: "selects the picker's window again", Lane: models.FrontendLane, Weight: 20, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(s.away, "No other window has been selected.")
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.away = false }),
	},
}

var endingVerbs = []*models.Verb{
	{
		Name: "accept", Help: "takes the selected candidate; with no rows, presses the same key, and quits if that is refused",
		Lane: models.FrontendLane, Weight: 6, Staple: true,
		Check: inPicker(func(s *state, _ models.Args) error {
			_, err := s.selected()
			return err
		}),
		Apply: models.Apply(func(s *state, _ models.Args) {
			if s.accepted, _ = s.selected(); s.accepted.Present() {
				s.Reach("close-accept")
			} else {
				s.Reach(acceptNothing)
			}
			s.Act(value.Int(s.shown().Len()))
			s.depth = 0
		}),
	},
	{
		Name: "quit", Help: "leaves the picker with C-g", Lane: models.FrontendLane, Weight: 3, Staple: true,
		Check: inPicker(nil),
		Apply: models.Apply(func(s *state, _ models.Args) {
			s.Reach("close-quit")
			// Helm catches the quit, and its picker returns nil.
			if s.depth = 0; s.frontend != "helm" {
				s.Raised = models.Quit
			}
		}),
	},
}

func legiblePrint() *models.Verb {
	verb := *printing.Print
	verb.Weight = 8
	verb.Check = func(s models.State, args models.Args) error {
		return cmp.Or(printing.Print.Check(s, args), checkMessage(args[0].Text()))
	}
	return &verb
}
