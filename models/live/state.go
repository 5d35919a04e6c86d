package live

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

type state struct {
	*models.World
	completion.SourceNames
	asks    *producer.Requests
	sources []*producer.Source

	frontend string
	chosen   bool
	// depth is 1 while the picker is open, and 2 while another minibuffer covers it.
	depth int
	query string
	selection
	accepted value.Value
	printed  models.Log
	history
}

func newState(world *models.World) models.State {
	return &state{World: world, asks: producer.NewRequests(world), frontend: "icomplete"}
}

func (s *state) add(name value.Value, source *producer.Source) {
	source.Refresh = func() { s.redraw(source) }
	s.Names, s.sources = append(s.Names, name), append(s.sources, source)
}

// matches lists the candidates that have the query's characters in order, source by source.
func (s *state) matches() []string {
	var texts []string
	for _, source := range s.sources {
		for _, candidate := range source.Snapshot.Items() {
			if hasInOrder(candidate.Text(), s.query) {
				texts = append(texts, candidate.Text())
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
	for _, source := range s.sources {
		source.Fetch(value.Text(query), value.Value{})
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

func (s *state) redraw(source *producer.Source) {
	s.listChanged()
	s.noteAnswer(source)
	if !s.Owned() {
		s.Reach(answerWhileNest)
	} else if s.shown().Len() > 0 {
		s.Reach(lateRows)
	}
}

func (s *state) stop() {
	s.depth = 0
	for _, source := range s.sources {
		source.Stop()
	}
}

func (s *state) Teardown() {
	s.stop()
	s.asks.Sweep()
}

func (s *state) Finished() bool       { return s.Opened && s.depth == 0 }
func (s *state) Owned() bool          { return s.depth == 1 }
func (s *state) Printed() *models.Log { return &s.printed }
