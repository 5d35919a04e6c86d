package native

import (
	"math/rand/v2"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

type state struct {
	*models.World
	*Backend
	source         *Source
	query, outcome value.Value
	refreshes      int
	stopped, holds bool
}

func newState(world *models.World) models.State {
	s := &state{World: world, Backend: NewBackend(world)}
	s.source = s.NewSource(0, func() {
		s.refreshes++
		s.Record(Refresh)
		s.Call(models.RefreshSeam)
	})
	return s
}

func (s *state) Addressed(value.Value) *Source { return s.source }
func (*state) LimitFixed() bool                { return false }
func (s *state) Finished() bool                { return s.stopped }

func (s *state) lookup(query value.Value) {
	s.query = query
	if outcome := s.source.Lookup(query); !s.Unwinding() {
		s.outcome = outcome.Value()
		s.Record(resultEvent, s.source.Index, s.outcome)
	}
}

// Progress implements models.Settler: a frontend asks again for what it asked last.
func (s *state) Progress() {
	s.Finish()
	if claim := s.source.claim; s.query.Present() && s.source.Handle != nil && (claim == nil || !claim.swapped) {
		s.lookup(s.query)
	}
}

func (s *state) Teardown() {
	s.stopped, s.holds = true, false
	s.source.Stop()
}

var restartTimer, retryTimer, overlays = value.Word("restart-timer"), value.Word("retry-timer"), value.Word("overlays")

func (s *state) held() value.Value {
	var held []value.Value
	if s.source.debouncer.Waiting() {
		held = append(held, restartTimer)
	}
	if s.holds {
		held = append(held, retryTimer, overlays)
	}
	return value.List(held...)
}

func (s *state) cached() value.Value {
	spell := func(kind OutcomeKind, total value.Value) value.Value {
		return value.Record(value.Entry("kind", value.Word(string(kind))), value.Entry("total", models.OrNone(total)))
	}
	switch mine := s.source.claim; {
	case mine != nil && mine.shown != nil:
		return spell(Final, mine.shown.Total)
	case mine != nil && mine.failure.Present():
		return spell(Failed, mine.poolAtFailure)
	default:
		return value.None
	}
}

func (s *state) checkSwap(models.Args) error {
	switch {
	case s.Inside == "":
		return models.Refusal("Only a lookup that is under way has anything to notice. Swap inside one of its calls, with during.")
	case s.source.claim == nil:
		return models.Refusal("The source has no request now, so there is nothing to swap.")
	default:
		return models.Unless(!s.source.claim.swapped, "This request has had a swap already.")
	}
}

// otherID is added to a request's id to make one that the source did not ask with.
const otherID = 1000

func (s *state) swap(args models.Args) {
	s.Reach(swappedOwner)
	mine := s.source.claim
	if mine.swapped = true; args[0].Is("handle") {
		s.stop(s.source.Handle)
		s.source.Handle = s.newHandle(s.source.Index, s.source.Command, false)
	} else {
		mine.id += otherID
	}
}

func (s *state) drawQuery(random *rand.Rand) value.Value { return DrawRedraw(s, s.query, random) }

// DrawRedraw mostly repeats the last query, as a frontend does, since a result takes several lookups to arrive.
func DrawRedraw(s models.State, last value.Value, random *rand.Rand) value.Value {
	if last.Present() && random.IntN(4) > 0 {
		return last
	}
	return models.Query.Draw(s, random)
}

// HandleNumber returns the number of the source's handle, or none.
func (s *Source) HandleNumber() value.Value {
	if s.Handle == nil {
		return value.None
	}
	return value.Int(s.Handle.Number)
}

// CommittedValue returns the generation that the source has committed, or none.
func (s *Source) CommittedValue() value.Value {
	if s.Committed == Uncommitted {
		return value.None
	}
	return value.Int(s.Committed)
}
