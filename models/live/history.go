package live

import (
	"fzfa-trace/models"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

// history only feeds the facts that tell the catalog where a known gap lies. No expectation depends on it.
type history struct {
	// covered is what was shown when a minibuffer was nested, and missed is true if an answer has come since.
	covered value.Value
	missed  bool
	// scored is true once the scorer has matched the very string that starts the last source's list.
	scored bool
	// rescoredAt is the observation at which a rush from the empty query found that string scored.
	rescoredAt int
}

func (s *state) lastSource() *producer.Source { return s.sources[len(s.sources)-1] }

func (s *state) noteScoring() {
	last := s.lastSource()
	// One list among several is tagged, and so copied, for every query.
	if last.Total > 0 && s.query != "" && (len(s.sources) == 1 || !last.Fixed.Present()) {
		s.scored = s.scored || hasInOrder(last.Snapshot.Items()[0].Text(), s.query)
	}
}

func (s *state) noteAnswer(source *producer.Source) {
	s.missed = !s.Owned()
	if source == s.lastSource() {
		s.scored = false
		s.noteScoring()
	}
}

var gapFacts = []models.Field{
	{
		Name: "covered", Help: "if an answer has come under the last nested minibuffer, what was shown before it; else none", Fact: true,
		Read: models.Read(func(s *state) value.Value {
			if !s.missed {
				return value.None
			}
			return s.covered
		}),
	},
	{
		Name: "tail-reused", Fact: true,
		Help: "whether this step is a rush from the empty query, and the last source's first candidate has been scored before",
		Read: models.Read(func(s *state) value.Value { return value.Bool(s.Opened && s.rescoredAt == s.Observed) }),
	},
}
