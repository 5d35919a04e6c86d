package chooser

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// previewing is what previews and :apply have done in one picker.
type previewing struct {
	// origin is what the user's window shows once the picker has gone, unless a choice is visited.
	origin string
	// rested is the selection when a preview was last due, and previewed is what was previewed last.
	rested    row
	previewed value.Value
	// onCopy is true while the user's window shows a preview of a file that they have not visited.
	onCopy bool
	// pins has what :apply has left in that window, in the order in which each first was there.
	pins []string
	// grepped has the files that grep's preview has shown.
	grepped []string
}

const blankRow = models.Refusal("No contract says whether a lone source's blank row is previewed or applied. Leave that row out.")

var previewVerbs = []*models.Verb{
	{
		Name: "pause", Help: "the user does nothing for longer than the preview's delay", Lane: models.TimerLane, Weight: 14, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(s.open && s.settings.has("delayed-preview"), "Nothing waits for a pause. Call a picker with delayed-preview.")
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.pause() }),
	},
	{
		Name: "preview", Help: "the user presses fzfa-preview-key", Lane: models.FrontendLane, Weight: 8,
		Check: models.Check(func(s *state, _ models.Args) error { return s.checkSelection() }),
		Apply: models.Apply(func(s *state, _ models.Args) {
			if len(s.rows) > 0 {
				s.rested = row{}
			}
			s.preview()
		}),
	},
	{
		Name: "apply", Help: "the user presses fzfa-apply-key", Lane: models.FrontendLane, Weight: 12,
		Check: models.Check((*state).checkApply), Apply: models.Apply((*state).apply),
		Overlap: func(of models.State, _ models.Args) string {
			s := of.(*state)
			return when(s.open && s.loneGrep() && s.settings.has("delayed-preview") && s.previewDue(), "grep-buffers-left and default-apply-ignored")
		},
	},
	{
		Name: "leave", Help: "the user selects their own window, and the picker stays open", Lane: models.FrontendLane, Weight: 3,
		Check: models.Check(func(s *state, _ models.Args) error { return s.checkDrawn() }),
		Apply: models.Apply(func(s *state, _ models.Args) { s.away = true }),
	},
	{
		Name: "return", Help: "the user selects the minibuffer again", Lane: models.FrontendLane, Weight: 10, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(s.away, "The user has not left the minibuffer.")
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.away = false }),
	},
}

func (o options) previewsUnasked() bool { return o.has("delayed-preview") || o.has("instant-preview") }

func (r row) same(other row) bool {
	return r.source == other.source && r.candidate.Text() == other.candidate.Text()
}

// selection returns the selected row, which has no source if no row is on show.
func (p *picker) selection() row {
	if len(p.rows) == 0 {
		return row{}
	}
	return p.rows[p.selected]
}

// previewDue reports whether the selection has a handler, and has not had its turn.
func (p *picker) previewDue() bool {
	r := p.selection()
	return r.source != nil && !r.same(p.rested) && (r.source.has("preview") || r.source.places != "" && !r.isFile(secretFile))
}

// preview gives the selection its turn.
func (s *state) preview() {
	r, due := s.selection(), s.previewDue()
	if r.source != nil {
		s.rested = r
	}
	if !due {
		return
	}
	s.Reach(previewed)
	if s.away {
		s.Reach(previewedAway)
	}
	of := value.Record(value.Entry("source", value.Int(r.source.id)), value.Entry("text", value.Text(r.candidate.Text())))
	if r.source.places != "" {
		s.showing, s.onCopy = r.line(), r.source.places == "files" && !slices.Contains(s.visited, r.place())
		if r.isFile(largeFile) {
			s.showing, s.onCopy = notice, false
		}
		of = value.Record(value.Entry("line", value.Text(s.showing)))
	}
	if r.source.places == "grep" {
		s.grepped = withName(s.grepped, r.place())
	}
	if !s.previewed.Equal(of) {
		s.previews.Add(s.World, of)
	}
	s.previewed = of
}

// follow is what an instant preview does after a command.
func (s *state) follow() {
	if s.settings.has("instant-preview") {
		s.preview()
	}
}

// pause is what a delayed preview does when the user rests.
func (s *state) pause() {
	if s.settings.has("delayed-preview") {
		s.preview()
	}
}

// skip notes that the selection moves on before its delayed preview.
func (s *state) skip() {
	if s.settings.has("delayed-preview") && s.previewDue() {
		s.Reach(previewSkipped)
	}
}

func (s *state) checkSelection() error {
	switch err := s.checkDrawn(); {
	case err != nil || len(s.rows) == 0:
		return err
	case !s.several() && s.selection().candidate.Text() == "":
		return blankRow
	default:
		return models.Unless(s.selection().same(s.untied[s.selected]), "The known gap tie-ignores-history would change which row is selected. Select another.")
	}
}

func (s *state) checkApply(models.Args) error {
	switch err, r := s.checkSelection(), s.selection(); {
	case err != nil:
		return err
	case s.ivy():
		return models.Refusal("Under Ivy, :apply belongs to fzfa's Ivy extension, which is not loaded.")
	case !s.several() && slices.ContainsFunc(s.grepped, func(name string) bool { return s.showing == name+":2" && !slices.Contains(s.visited, name) }):
		return models.Refusal("Two known gaps, grep-buffers-left and default-apply-ignored, would both decide what this shows. Add a second source.")
	case r.source == nil || r.source.places != "":
		return nil
	case s.several() && !r.source.has("apply"):
		return models.Refusal("No contract says what the key does for one of several sources that has no :apply. Select another row.")
	default:
		return models.Unless(s.showing == s.origin && !anyPlaces(s.sources) && len(s.outer) == 0 && !s.settings.has("in-prompt"),
			"No contract says what an :apply that visits nothing does to the user's window, beside places or inside another picker.")
	}
}

func (s *state) loneGrep() bool { return !s.several() && s.sources[0].places == "grep" }

func (s *state) apply(models.Args) {
	// No contract says whether a row that was previewed before a visit is previewed again, so the user lets a preview come first.
	if s.Act(value.Bool(!s.loneGrep())); !s.loneGrep() {
		s.pause()
	}
	switch r := s.selection(); {
	case r.source == nil:
	case r.source.places != "":
		s.Reach(applied)
		if !s.several() {
			s.noteUnapplied()
		}
		s.visit(r)
		s.origin, s.onCopy = s.showing, false
		s.pin()
	case r.source.has("apply"):
		s.Reach(applied)
		text := value.Text(r.candidate.Text())
		s.call(r.source, "apply", value.List(text))
		if s.several() {
			s.taggedApply.Add(s.World, callRecord(r.source, "apply", value.List(s.offered(r.source, text))))
		}
	}
}
