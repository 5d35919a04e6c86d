package chooser

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// departures holds what a step would show in a subject with one of fzfa's known gaps. The catalog reads it as facts.
type departures struct {
	tagged, exposed, unseeded, misread, lagged, separated   models.Log
	untold, taggedApply, unapplied, pinned, unclosed, stale models.Log
}

// when returns the names of gaps if they meet.
func when(meet bool, gaps string) string {
	if meet {
		return gaps
	}
	return ""
}

func fact(f models.Field) models.Field {
	f.Fact = true
	return f
}

var facts = []models.Field{
	fact(field("frontend", "vertico, icomplete or ivy", func(s *state) value.Value {
		if !s.frontend.Present() {
			return value.Word("vertico")
		}
		return s.frontend
	})),
	fact(flag("resumed", "whether this step has closed a picker inside another", func(s *state) *models.Log { return &s.resumed })),
	fact(flag("chosen-over-line", "whether this step has put a row in place of a line that the display key brought into view",
		func(s *state) *models.Log { return &s.separated })),
	fact(field("untied", "result, if history broke no tie among several sources", func(s *state) value.Value { return s.held(s.untied) })),
	fact(field("untied-rows", "shown, likewise", func(s *state) value.Value { return s.visible(s.untied) })),
	fact(logged("stale", "shown, result, previews and windows, if the rows would differ in the order of an earlier filter's scores", func(s *state) *models.Log { return &s.stale })),
	fact(logged("exposed", "the list, one of several sources, whose line this step first showed with no filter typed",
		func(s *state) *models.Log { return &s.exposed })),
	fact(field("untagged", "result without its tags", func(s *state) value.Value {
		return value.ListOf(s.rows, func(r row) value.Value { return r.candidate })
	})),
	fact(logged("tagged-pick", "remembered, if the choice kept its tag", func(s *state) *models.Log { return &s.tagged })),
	fact(logged("tagged-apply", "calls, if the selection kept its tag", func(s *state) *models.Log { return &s.taggedApply })),
	fact(field("lone-list", "whether a prompt is decorated for one list", func(s *state) value.Value {
		return value.Bool(s.open && s.decorated() && !s.several() && !s.sources[0].isCommand())
	})),
	fact(field("lone-empty-list", "whether the open picker's one source is an empty list that says nothing of a match", func(s *state) value.Value {
		return value.Bool(s.open && s.loneEmptyList() && !s.sources[0].has("match") && !s.sources[0].has("free"))
	})),
	fact(flag("seeded-empty-list", "whether this step opened a picker with the line of an empty list as its input",
		func(s *state) *models.Log { return &s.unseeded })),
	fact(field("opened-folded", "whether the line has been folded since the picker opened", func(s *state) value.Value {
		return value.Bool(s.open && s.compactFromStart && s.folded())
	})),
	fact(field("hidden-lines", "recorded-lines, with each line as it was when last out of sight", func(s *state) value.Value {
		return s.lines(func(each *source) string { return each.hiddenLine })
	})),
	fact(logged("misread", "the fields of a replay with a line on show, if its filter were taken for that line",
		func(s *state) *models.Log { return &s.misread })),
	fact(logged("lagged", "previews and windows, if an instant preview did not see what this step's redraw has selected",
		func(s *state) *models.Log { return &s.lagged })),
	fact(logged("exact-exits", "those of calls that go to an :exit handler of no arguments", func(s *state) *models.Log { return &s.untold })),
	fact(logged("unapplied", "windows and on-copy, if a lone source did not get its category's :apply", func(s *state) *models.Log { return &s.unapplied })),
	fact(logged("pinned", "windows, if each buffer that :apply left on show were shown again after the exit, once and in order", func(s *state) *models.Log { return &s.pinned })),
	fact(field("unclosed", "buffers, with the files that grep's preview showed in the picker that this step closed", func(s *state) value.Value {
		names := s.visited
		for _, name := range s.unclosed.Entries(s.World) {
			names = withName(names, name.Text())
		}
		return value.Texts(names...)
	})),
}

// followRedraw is follow after a redraw. late says that only the frontend's own hook redraws, which Vertico and Ivy run last.
func (s *state) followRedraw(late bool) {
	previews, showing := slices.Clip(s.previews.Entries(s.World)), s.showing
	s.follow()
	if late && !s.polls() && !s.frontend.Is("icomplete") && (showing != s.showing || len(previews) < len(s.previews.Entries(s.World))) {
		s.lagged.Add(s.World, value.Record(value.Entry("previews", value.List(previews...)), value.Entry("windows", windows(showing))))
	}
}

// pin notes that :apply has left the user's window as it is now.
func (s *state) pin() {
	if !s.onCopy && !slices.Contains(s.pins, s.showing) {
		s.pins = append(s.pins, s.showing)
	}
}

// noteUnapplied describes the user's window as it would be if the apply key visited nothing.
func (s *state) noteUnapplied() {
	s.pin()
	s.unapplied.Add(s.World, value.Record(value.Entry("windows", windows(s.showing)), value.Entry("copy", value.Bool(s.onCopy))))
}

// noteMisread describes the picker as it would be with its filter in place of its line, and no filter.
func (s *state) noteMisread() {
	focus, filter := s.focus(), s.filter
	var rows []row
	if !focus.isCommand() {
		s.filter = nil
		if rows = s.rank(focus, true); len(filter) > 0 {
			rows = s.staleOrder(rows)
		}
		s.filter = filter
	}
	s.misread.Add(s.World, value.Record(
		value.Entry("text", value.Text(string(filter))), value.Entry("point", value.Int(len(filter))),
		value.Entry("shown", s.visible(rows)), value.Entry("result", s.list(rows)), value.Entry("count", value.Int(len(rows))),
		value.Entry("commands", s.commands(func(each *source) string {
			if each == focus && (each.isCommand() || each.isEmptyList()) {
				return string(filter)
			}
			return each.line()
		})),
	))
}
