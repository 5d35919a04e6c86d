package picker

import (
	"math/rand/v2"

	"fzfa-trace/models"
)

// Next implements models.Guide.
func (s *state) Next(random *rand.Rand) string {
	switch {
	case !s.Owned():
		return ""
	case s.Inside == models.ProducerSeam:
		return "deliver"
	// What an interrupted lookup shows was kept, not made afresh, so a change to it can do harm.
	case s.mayMutate && s.cutShort:
		return "mutate"
	// A waiting key matters only to work that it can interrupt.
	case s.InputPending && s.edited != nil:
		return "edit"
	case s.InputPending:
		return "input"
	}
	e := s.calling
	if e == nil {
		e = models.Pick(random, s.entries)
	}
	switch {
	case e.command == nil && s.query.Text() == "":
		return "lookup"
	case e.command == nil && s.edited == e:
		return "input"
	case e.command == nil:
		return ""
	case s.Inside == "":
		return e.command.Next(random, "lookup")
	case s.HasQueued():
		return "run"
	case s.loop.Throttled():
		return "wait"
	default:
		return e.command.Next(random, "poll")
	}
}
