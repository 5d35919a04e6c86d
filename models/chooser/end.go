package chooser

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var endVerbs = []*models.Verb{
	{
		Name: "accept", Help: "the user chooses the ROW-th candidate on show, or else submits the input as it is",
		Params: []models.Param{rowParam(true)}, Lane: models.FrontendLane, Weight: 14, Staple: true,
		Check: models.Check((*state).checkAccept), Apply: models.Apply((*state).accept),
	},
	{
		Name: "quit", Help: "the user leaves the picker with C-g", Lane: models.FrontendLane, Weight: 3, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error { return s.checkDrawn() }),
		Apply: models.Apply(func(s *state, _ models.Args) {
			s.Reach(abandoned)
			s.close(nil)
			s.Raised = models.Quit
		}),
	},
	{
		Name: "dismiss", Help: "the frontend closes with the ROW-th candidate in its minibuffer, and returns nil",
		Params: []models.Param{rowParam(false)}, Lane: models.FrontendLane, Weight: 2,
		Check: models.Check(func(s *state, args models.Args) error { return s.checkRow(args[0]) }),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.Reach(dismissed)
			s.actOn(s.rows[args[0].Int()-1])
			s.close(nil)
		}),
	},
	{
		Name: "divert", Lane: models.FrontendLane, Weight: 3,
		Help: "calls the picker where it must not open: while an outer one extracts its sources or injects a choice, " +
			"or under Helm with or without fzfa's Helm support",
		Params: []models.Param{{Name: "how", Words: []string{"extract", "inject", "helm", "no-helm"}}, narrowedParam},
		Check:  models.Check(func(s *state, args models.Args) error { return s.checkCall(args[1]) }),
		Apply:  models.Apply((*state).divert),
	},
}

func (s *state) checkAccept(args models.Args) error {
	if args[0].Present() {
		if err := s.checkRow(args[0]); err != nil {
			return err
		}
		return s.checkChoice(s.rows[args[0].Int()-1])
	}
	if err := s.checkDrawn(); err != nil {
		return err
	}
	if s.focus().display != hidden {
		return models.Refusal("No contract says what input with a command line in it returns. Hide the line, or name a row.")
	}
	if len(s.rows) < s.matched {
		return models.Refusal("No contract says whether text that matches past the limit is a candidate. Name a row.")
	}
	return models.Unless(len(s.filter) == 0 || !s.mustMatch(), "This picker takes only a candidate or empty input. Name a row.")
}

func (s *state) checkChoice(r row) error {
	if !s.several() {
		return models.Unless(r.candidate.Text() != "", "An empty candidate cannot be told from empty input. Accept without a row.")
	}
	return models.Unless(!s.losesTags() || !r.source.has("preview") && len(r.source.first(r.candidate).Fields()) == 0,
		"No contract says what a preview or a text property makes of a choice that has lost its tag. Choose another row.")
}

// losesTags reports whether the frontend returns a choice without what tells its source.
func (s *state) losesTags() bool { return s.several() && s.settings.has("visible-text") }

func (s *state) accept(args models.Args) {
	text, from := value.Text(string(s.filter)), s.focus()
	switch {
	case args[0].Present():
		chosen := s.rows[args[0].Int()-1]
		s.actOn(chosen)
		text, from = value.Text(chosen.candidate.Text()), chosen.source
	case len(s.filter) == 0 && s.hasDefault():
		s.Reach(chosenDefault)
		text = defaultText
	}
	candidate := from.first(text)
	if !args[0].Present() && (!candidate.Present() || s.several() || len(s.filter) == 0 && !s.hasDefault()) {
		s.Reach(chosenText)
		s.close(nil)
		s.returned = value.Record(value.Entry("text", value.List(text)))
		return
	}
	s.Reach(chosenCandidate)
	s.choose(row{source: from, candidate: candidate})
}

// actOn tells the driver which candidate a step means, whatever its place in the subject's list.
func (s *state) actOn(r row) {
	if s.several() {
		s.Act(value.Text(r.candidate.Text()), value.Int(r.source.at))
	} else {
		s.Act(value.Text(r.candidate.Text()))
	}
}

func (s *state) choose(r row) {
	s.close(&r)
	if s.losesTags() {
		s.Reach(chosenUntagged)
	}
	text := value.Text(r.candidate.Text())
	if r.source.history.Present() {
		entry := func(text value.Value) value.Value {
			return value.Record(value.Entry("source", value.Int(r.source.at)), value.Entry("entries", value.List(text)))
		}
		// Emacs adds to a history neither an empty string nor its newest entry.
		if text.Text() != "" && (r.source.history.Len() == 0 || r.source.age(text) > 0) {
			s.remembered.Add(s.World, entry(text))
		}
		if s.several() && !s.losesTags() {
			s.tagged.Add(s.World, entry(s.offered(r.source, text)))
		}
	}
	s.returned = value.Record(value.Entry("text", value.List(r.candidate)))
	if r.source.has("action") {
		s.call(r.source, "action", value.List(r.candidate))
		s.returned = value.Record(value.Entry("action", value.Int(r.source.at)))
	}
}

// close ends the picker. chosen is nil unless a candidate was.
func (s *state) close(chosen *row) {
	s.open = false
	for _, each := range s.sources {
		s.preview(each, "exit", value.None)
	}
	for _, each := range s.sources {
		if chosen != nil && chosen.source == each {
			s.preview(each, "return", value.Text(chosen.candidate.Text()))
		} else {
			s.preview(each, "return", value.None)
		}
	}
	narrowed, filter := value.None, ""
	if s.only != nil {
		s.Reach(recordedNarrowed)
		narrowed = value.Int(s.only.at)
	}
	if s.drawn {
		filter = string(s.filter)
	}
	s.record = value.Record(
		value.Entry("narrowed", narrowed),
		value.Entry("displays", value.ListOf(s.sources, func(each *source) value.Value { return each.display.word() })),
		value.Entry("inputs", value.ListOf(s.sources, func(each *source) value.Value {
			if each != s.focus() {
				return value.None
			}
			return value.Text(filter)
		})),
		value.Entry("call", value.Word("same")),
	)
}

func (s *state) preview(of *source, call string, with value.Value) {
	if of.has("preview") {
		s.call(of, call, with)
	}
}

func (s *state) call(of *source, call string, with value.Value) {
	s.calls.Add(s.World, value.Record(
		value.Entry("source", value.Int(of.at)), value.Entry("call", value.Word(call)), value.Entry("with", with)))
}

func (s *state) divert(args models.Args) {
	s.Opened = true
	s.Reach(models.Ordering("divert-" + args[0].Text()))
	s.Act(args[0], s.position(args[1]))
	switch args[0].Text() {
	case "extract":
		s.returned = value.Record(value.Entry("thrown", value.Word("same")))
	case "inject":
		s.returned = value.Record(value.Entry("text", value.Texts("injected")), value.Entry("mode", value.None))
	case "helm":
		s.returned = value.Record(value.Entry("helm", value.Word("same")), value.Entry("narrowed", s.position(args[1])))
	default:
		s.returned = value.Word("refused")
	}
}

// position returns the index of the named source, or none.
func (s *state) position(name value.Value) value.Value {
	if !name.Present() {
		return value.None
	}
	return value.Int(s.Index(name))
}
