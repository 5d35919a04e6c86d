package native

import (
	"math/rand/v2"

	"fzfa-trace/dsl/value"
	"fzfa-trace/models"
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
	s.source = s.NewSource(func() {
		s.refreshes++
		s.Call(models.RefreshSeam)
	})
	return s
}

func (s *state) Addressed(value.Value) *Source { return s.source }
func (*state) LimitFixed() bool                { return false }
func (s *state) Finished() bool                { return s.stopped }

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
