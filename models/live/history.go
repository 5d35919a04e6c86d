package live

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// history only feeds the facts that the catalog's conditions read. No expectation depends on it.
type history struct {
	// covered is what was shown when a minibuffer was nested. Since then,
	// missed is true if an answer has come, and polled if a command has written or ended.
	covered        value.Value
	missed, polled bool
	// scored is true once the scorer has matched the very string that starts the last source's list.
	scored bool
	// rescoredAt is the observation at which a rush from the empty query found that string scored.
	rescoredAt int
	// staleAt is that of the last answer that came too late.
	staleAt int
}

func (s *state) lastSource() *source { return s.sources[len(s.sources)-1] }

func (s *state) noteScoring() {
	last := s.lastSource()
	// One list among several is tagged, and so copied, for every query.
	if len(last.rows) > 0 && s.query != "" && (len(s.sources) == 1 || last.kind != listKind) {
		s.scored = s.scored || hasInOrder(last.rows[0].Text(), s.query)
	}
}

func (s *state) noteNest()   { s.covered, s.missed, s.polled = s.shown(), false, false }
func (s *state) noteOutput() { s.polled = s.polled || !s.Owned() }

func (s *state) noteAnswer(source *source) {
	s.missed = !s.Owned()
	if source == s.lastSource() {
		s.scored = false
		s.noteScoring()
	}
}

var facts = []models.Field{
	{
		Name: "frontend", Help: "icomplete, vertico, ivy or helm", Fact: true,
		Read: models.Read(func(s *state) value.Value { return value.Word(s.frontend) }),
	},
	{
		Name: "stopped", Help: "whether the picker has ended", Fact: true,
		Read: models.Read(func(s *state) value.Value { return value.Bool(s.Finished()) }),
	},
	{
		Name: "polling", Help: "whether any source is a command", Fact: true,
		Read: models.Read(func(s *state) value.Value { return value.Bool(len(s.sourcesOf(commandKind)) > 0) }),
	},
	{
		Name: "stale", Help: "whether this step answers only requests that have been replaced or revoked", Fact: true,
		Read: models.Read(func(s *state) value.Value { return value.Bool(s.opened && s.staleAt == s.Observed) }),
	},
	{
		Name: "covered", Fact: true,
		Help: "if an answer but no command's output has come under the last nested minibuffer, what was shown before it; else none",
		Read: models.Read(func(s *state) value.Value {
			if !s.missed || s.polled {
				return value.None
			}
			return s.covered
		}),
	},
	{
		Name: "tail-reused", Fact: true,
		Help: "whether this step is a rush from the empty query, and the last source's first candidate has been scored before",
		Read: models.Read(func(s *state) value.Value { return value.Bool(s.opened && s.rescoredAt == s.Observed) }),
	},
}
