package live

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

type state struct {
	*models.World
	sources []*source
	requests

	frontend       string
	chosen, opened bool
	// depth is 1 while the picker is open, and 2 while another minibuffer covers it.
	depth int
	// away is true while the user has selected another window.
	away  bool
	query string
	selection
	accepted value.Value
	printed  models.Log
	history
}

func newState(world *models.World) models.State {
	return &state{World: world, frontend: "icomplete"}
}

// matches lists the candidates that have the query's characters in order, source by source.
func (s *state) matches() []string {
	var texts []string
	for _, source := range s.sources {
		for _, row := range source.rows {
			if hasInOrder(row.Text(), s.query) {
				texts = append(texts, row.Text())
			}
		}
	}
	return texts
}

func hasInOrder(text, query string) bool {
	for i := 0; i < len(text) && query != ""; i++ {
		if text[i] == query[0] {
			query = query[1:]
		}
	}
	return query == ""
}

func distinct(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

func (s *state) shown() value.Value {
	if !s.Owned() {
		return value.List()
	}
	return value.Texts(distinct(s.matches())...)
}

// edit is one key that leaves query in the minibuffer.
func (s *state) edit(query string) {
	before := s.shown().Len()
	s.query = query
	s.listChanged()
	// Under Helm a producer gets the command line, not the filter, and that stays empty.
	if s.frontend != "helm" {
		s.ask(query)
	}
	s.noteScoring()
	switch now := s.shown().Len(); {
	case now == 0 && before > 0:
		s.Reach(noMatch)
	case now < before:
		s.Reach(narrowed)
	case now > before && query == "" && before > 0:
		s.Reach(erasedToEmpty)
	}
}

// arrived follows a change of rows that no key has caused.
func (s *state) arrived() {
	s.listChanged()
	switch {
	case !s.Owned():
		s.Reach(answerWhileNest)
	case s.away:
		s.Reach(answerWhileAway)
	case s.shown().Len() > 0:
		s.Reach(lateRows)
	}
}

func (s *state) Teardown()            { s.depth, s.away = 0, false }
func (s *state) Finished() bool       { return s.opened && s.depth == 0 }
func (s *state) Owned() bool          { return s.depth == 1 }
func (s *state) Printed() *models.Log { return &s.printed }
