package chooser

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var endVerbs = []*models.Verb{
	{
		Name: "accept", Help: "the user chooses the ROW-th candidate on show, or else submits the input as it is",
		Params: []models.Param{rowParam(true)}, Lane: models.FrontendLane, Weight: 20, Staple: true,
		Check: models.Check((*state).checkAccept), Apply: models.Apply((*state).accept),
	},
	{
		Name: "quit", Help: "the user leaves the picker with C-g", Lane: models.FrontendLane, Weight: 6, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error { return s.checkDrawn() }),
		Apply: models.Apply(func(s *state, _ models.Args) {
			s.Reach(abandoned)
			s.close(nil)
			s.uncover()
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
			s.uncover()
		}),
	},
	{
		Name: "collect", Help: "as with embark-collect, the picker closes with no choice, and then Embark's default action gets its ROW-th candidate",
		Params: []models.Param{rowParam(false)}, Lane: models.FrontendLane, Weight: 4,
		Check: models.Check(func(s *state, args models.Args) error {
			if err := s.checkRow(args[0]); err != nil {
				return err
			}
			of := s.rows[args[0].Int()-1].source
			return models.Unless(s.several() && !s.internal && len(s.outer) == 0 && of.has("action") && !of.has("chained") && !of.has("aborted"),
				`Name a row of a source with "action", and neither "chained" nor "aborted", in an outermost picker over several.`)
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			r := s.rows[args[0].Int()-1]
			s.Reach(collected)
			s.actOn(r)
			s.close(nil)
			s.call(r.source, "action", value.List(r.candidate))
		}),
	},
}

const afterApply = models.Refusal("No contract says whether what :apply has visited outlasts a choice that visits nothing. Choose a file, a buffer or a line.")

func (s *state) checkAccept(args models.Args) error {
	if args[0].Present() {
		if err := s.checkRow(args[0]); err != nil {
			return err
		}
		return s.checkChoice(s.rows[args[0].Int()-1])
	}
	switch err := s.checkDrawn(); {
	case err != nil:
		return err
	case len(s.pins) > 0 && !s.refusesInput():
		return afterApply
	case s.focus().display != hidden:
		return models.Refusal("No contract says what input with a command line in it returns. Hide the line, or name a row.")
	case len(s.rows) < s.matched:
		return models.Refusal("No contract says whether text that matches past the limit is a candidate. Name a row.")
	case s.refusesInput():
		return models.Unless(len(s.rows) == 0, "This picker takes only a candidate or empty input. Name a row.")
	default:
		return models.Unless(s.several() || s.focus().places == "", "The command would visit whatever was typed. Name a row.")
	}
}

func (s *state) refusesInput() bool { return len(s.filter) > 0 && s.mustMatch() }

func (s *state) checkChoice(r row) error {
	if len(s.pins) > 0 && r.source.places == "" {
		return afterApply
	}
	if !s.several() {
		return models.Unless(r.candidate.Text() != "", "An empty candidate cannot be told from empty input. Accept without a row.")
	}
	return models.Unless(!s.losesTags() || !r.source.has("preview") && r.source.places == "" && len(r.source.first(r.candidate).Fields()) == 0,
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
		if s.focus().display != hidden && s.focus().cycledIn && !s.ivy() {
			s.separated.Add(s.World, value.True)
		}
		text, from = value.Text(chosen.candidate.Text()), chosen.source
	case s.refusesInput():
		s.Reach(refusedText)
		s.Act(value.Word("refused"))
		if s.refused.Add(s.World, value.True); s.ivy() {
			s.offset = len(s.filter)
		}
		return
	case len(s.filter) == 0 && s.hasDefault():
		s.Reach(chosenDefault)
		text = defaultText
	}
	if candidate := from.first(text); args[0].Present() || candidate.Present() && !s.several() && text.Text() != "" {
		s.choose(row{source: from, candidate: candidate})
	} else {
		s.submit(text)
	}
	s.uncover()
}

// actOn tells the driver which candidate a step means, whatever its place in the subject's list.
func (s *state) actOn(r row) {
	if s.several() {
		s.Act(value.Text(r.candidate.Text()), value.Int(r.source.id))
	} else {
		s.Act(value.Text(r.candidate.Text()))
	}
}

// submit ends the picker with text that is no candidate. Only the command of a lone source sees it.
func (s *state) submit(text value.Value) {
	s.Reach(chosenText)
	s.close(nil)
	s.returned = value.Record(value.Entry("text", value.List(text)))
	if !s.several() {
		s.remember(s.only, text)
		if !s.internal {
			s.act(s.only, text)
		}
	}
}

func (s *state) choose(r row) {
	s.Reach(chosenCandidate)
	if s.covered {
		s.Reach(chosenAfterNest)
	}
	if s.losesTags() {
		s.Reach(chosenUntagged)
	}
	s.close(&r)
	text := value.Text(r.candidate.Text())
	s.remember(r.source, text)
	if r.source.history.Present() && s.several() && !s.losesTags() {
		s.tagged.Add(s.World, historyRecord(r.source, s.offered(r.source, text)))
	}
	if r.source.places == "" {
		s.returned = value.Record(value.Entry("text", value.List(r.candidate)))
		s.act(r.source, r.candidate)
		return
	}
	s.returned = value.Record(value.Entry("text", value.Texts(r.resolved())))
	s.visit(r)
	if len(s.pins) > 0 && s.showing != s.origin {
		s.Reach(applyReplaced)
	}
}

// act is what a source's command does with the picker's value, if it does more than return it.
func (s *state) act(of *source, text value.Value) {
	if of.has("chained") && !s.internal {
		s.call(of, "chained", value.Text("second"))
	}
	if of.has("action") {
		s.call(of, "action", value.List(text))
		s.returned = value.Record(value.Entry("action", value.Int(of.id)))
		if of.has("aborted") {
			s.returned, s.Raised = value.Value{}, models.Quit
		}
	}
}

func historyRecord(of *source, text value.Value) value.Value {
	return value.Record(value.Entry("source", value.Int(of.id)), value.Entry("entries", value.List(text)))
}

// remember adds text to a source's history. Emacs adds neither an empty string nor the newest entry.
func (s *state) remember(of *source, text value.Value) {
	age := of.age(text)
	if !of.history.Present() || text.Text() == "" || age == 0 && of.history.Len() > 0 {
		return
	}
	if age < of.history.Len() {
		s.Reach(chosenAgain)
	}
	s.remembered.Add(s.World, historyRecord(of, text))
	*of.history = value.List(slices.Insert(slices.Clone(of.history.Items()), 0, text)...)
}

// close ends the picker. chosen is nil unless a candidate was.
func (s *state) close(chosen *row) {
	s.open, s.away, s.returned = false, false, value.Value{}
	for _, each := range s.sources {
		s.tellPreview(each, "exit", value.None)
		if each.has("preview") && each.has("exact-arity") {
			s.untold.Add(s.World, callRecord(each, "exit", value.None))
		}
	}
	for _, each := range s.sources {
		if chosen != nil && chosen.source == each {
			s.tellPreview(each, "return", value.Text(chosen.candidate.Text()))
		} else {
			s.tellPreview(each, "return", value.None)
		}
	}
	if s.settings.has("delayed-preview") && s.previewDue() {
		s.Reach(previewDropped)
	}
	if s.showing != s.origin {
		s.Reach(windowRestored)
	}
	if len(s.pins) > 0 && chosen == nil {
		s.Reach(applyKept)
	}
	s.showing = s.origin
	for _, name := range s.grepped {
		s.unclosed.Add(s.World, value.Text(name))
	}
	if len(s.pins) > 0 {
		s.pinned.Add(s.World, windows(s.pins[len(s.pins)-1]))
	}
	s.leaveRecord()
}

// uncover goes back to the picker under the one that has closed, if there is one. The user pauses there.
func (s *state) uncover() {
	if last := len(s.outer) - 1; last >= 0 {
		s.picker, s.outer = s.outer[last], s.outer[:last]
		s.resumed.Add(s.World, value.True)
		s.pause()
	}
}

func (s *state) tellPreview(of *source, call string, with value.Value) {
	if of.has("preview") {
		s.call(of, call, with)
	}
}

func callRecord(of *source, call string, with value.Value) value.Value {
	return value.Record(value.Entry("source", value.Int(of.id)), value.Entry("call", value.Word(call)), value.Entry("with", with))
}

func (s *state) call(of *source, call string, with value.Value) {
	s.calls.Add(s.World, callRecord(of, call, with))
}
