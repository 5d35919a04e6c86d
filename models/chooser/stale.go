package chooser

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"fzfa-trace/models/value"
)

// fzf-native leaves each score on the string that it has scored. The known gap stale-scores sorts by those.

// score is what a string of a lone list got when it last matched.
type score struct {
	filter   string
	distance int
}

// noteScores keeps the scores of the rows on show.
func (s *state) noteScores() {
	if list := s.sources[0]; !s.several() && !list.isCommand() && len(s.filter) > 0 && len(s.rows) > 0 {
		scores := map[string]score{}
		maps.Copy(scores, list.scores)
		for _, r := range s.rows {
			scores[r.candidate.Text()] = score{string(s.filter), r.distance}
		}
		list.scores = scores
	}
}

// mayShowStale reports whether the picker has scores that a line on show with no filter could bring into play.
func (s *state) mayShowStale() bool { return s.open && !s.ivy() && len(s.sources[0].scores) > 0 }

// staleOrder returns rows as they would be if the line on show were taken for a filter.
func (s *state) staleOrder(rows []row) []row {
	if !s.mayShowStale() || len(s.filter) > 0 || s.focus().display == hidden || len(rows) == 0 {
		return rows
	}
	list := s.sources[0]
	first, scored := list.scores[rows[0].candidate.Text()]
	if !scored {
		return rows
	}
	distance := func(r row) int {
		old, scored := list.scores[r.candidate.Text()]
		if !scored {
			return math.MaxInt
		}
		// fzf's scores also grow with the filter's length.
		s.Terminal.Stub = s.Terminal.Stub || old.filter != first.filter
		return old.distance
	}
	return slices.SortedStableFunc(slices.Values(rows), func(a, b row) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(list.age(a.candidate), list.age(b.candidate)),
			cmp.Compare(utf8.RuneCountInString(a.candidate.Text()), utf8.RuneCountInString(b.candidate.Text())))
	})
}

// noteStale describes the picker with its rows in that order, if it is another. previews says whether this step previews them.
func (s *state) noteStale(previews bool) {
	rows := s.staleOrder(s.rows)
	if slices.EqualFunc(rows, s.rows, row.same) {
		return
	}
	other, picker := *s, *s.picker
	if other.picker, picker.rows = &picker, rows; previews {
		other.preview()
	}
	s.stale.Add(s.World, value.Record(
		value.Entry("shown", s.visible(rows)), value.Entry("result", s.list(rows)),
		value.Entry("previews", value.List(slices.Clone(other.previews.Entries(s.World))...)), value.Entry("windows", windows(other.showing)),
	))
}

const staleAndLate = "stale-scores and late-instant-preview"

// staleMayLag reports whether the shape of that gap could depend on whether late-instant-preview has been repaired.
func (s *state) staleMayLag() bool {
	return s.mayShowStale() && s.settings.has("instant-preview") && !s.frontend.Is("icomplete")
}
