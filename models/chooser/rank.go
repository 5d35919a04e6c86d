package chooser

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fzfa-trace/models/completion"
	"fzfa-trace/models/value"
)

// row is one candidate on show.
type row struct {
	source    *source
	candidate value.Value
	// distance is how many characters precede the match. The scripted scorer likes the least best.
	distance int
}

// limit is how many matches a command gives, under the options of open.
func limit(settings options) int {
	if settings.has("capped") {
		return 2
	}
	return 100
}

// draw brings the frontend's list up to date.
func (s *state) draw() {
	s.drawn, s.matched = true, 0
	s.ask()
	for _, each := range s.onShow() {
		each.counted = true
		s.matched += len(s.matches(each))
	}
	s.rows = s.arrange(true)
	s.untied = s.rows
	s.noteDraw()
	s.noteScores()
	if s.several() && len(s.filter) > 0 {
		s.untied = s.arrange(false)
	}
}

func (s *state) arrange(historyBreaksTies bool) []row {
	var groups [][]row
	for _, each := range s.onShow() {
		if group := s.rank(each, historyBreaksTies); len(group) > 0 {
			groups = append(groups, group)
		}
	}
	byLeader := func(a, b []row) int { return cmp.Compare(a[0].distance, b[0].distance) }
	if !slices.IsSortedFunc(groups, byLeader) {
		s.Reach(groupsReordered)
		slices.SortStableFunc(groups, byLeader)
	}
	var leaders []row
	if s.pushed && len(s.filter) > 0 && len(groups) > 1 {
		s.Reach(leadersFirst)
		for i, group := range groups {
			leaders, groups[i] = append(leaders, group[0]), group[1:]
		}
	}
	return append(leaders, slices.Concat(groups...)...)
}

// matches returns the candidates of a source that contain the filter, in the source's order.
func (s *state) matches(of *source) []row {
	filter := string(s.filter)
	var rows []row
	for _, candidate := range of.candidates.Items() {
		text, query := s.inCaseMode(candidate.Text(), filter)
		if before, _, found := strings.Cut(text, query); found {
			rows = append(rows, row{of, candidate, utf8.RuneCountInString(before)})
		}
	}
	return rows
}

// inCaseMode returns a text and a query as the scorer compares them.
func (s *state) inCaseMode(text, query string) (string, string) {
	if !s.internal && !s.settings.has("respect-case") && (s.settings.has("ignore-case") || lower(query) == query) {
		return lower(text), lower(query)
	}
	return text, query
}

// lower folds the case of ASCII letters, which are the only ones that the scripted scorer knows.
func lower(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return r
		}
		return unicode.ToLower(r)
	}, text)
}

// rank returns one source's matches, best first.
func (s *state) rank(of *source, historyBreaksTies bool) []row {
	query, rows := string(s.filter), s.matches(of)
	byScore := func(a, b row) int { return cmp.Compare(a.distance, b.distance) }
	if most := limit(s.settings); len(rows) > most {
		s.Reach(cutToLimit)
		slices.SortStableFunc(rows, byScore)
		rows = rows[:most]
	}
	byAge := func(a, b row) int { return cmp.Compare(of.age(a.candidate), of.age(b.candidate)) }
	if query == "" && !slices.IsSortedFunc(rows, byAge) {
		s.Reach(recentFirst)
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		switch {
		case query == "":
			return byAge(a, b)
		case a.distance != b.distance || of.isCommand():
			return byScore(a, b)
		case historyBreaksTies && byAge(a, b) != 0:
			return byAge(a, b)
		default:
			return cmp.Compare(utf8.RuneCountInString(a.candidate.Text()), utf8.RuneCountInString(b.candidate.Text()))
		}
	})
	return rows
}

// age is how many picks ago a candidate was last chosen. One that never was is the oldest.
func (s *source) age(candidate value.Value) int {
	if at := slices.IndexFunc(s.history.Items(), sameText(candidate)); at >= 0 {
		return at
	}
	return s.history.Len()
}

func sameText(a value.Value) func(value.Value) bool {
	return func(b value.Value) bool { return a.Text() == b.Text() }
}

// offered returns candidate as the frontend gets it from a source.
func (s *state) offered(from *source, candidate value.Value) value.Value {
	return completion.Offered(value.List(candidate), from.at, len(s.sources)).Items()[0]
}

func (s *state) list(rows []row) value.Value {
	return value.ListOf(rows, func(r row) value.Value { return s.offered(r.source, r.candidate) })
}
