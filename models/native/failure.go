package native

import "fzfa-trace/models/value"

// noteExit reports a command's failure, once, and only while its handle is the source's.
// It returns false if the report signalled.
func (s *Source) noteExit(handle *Handle, answer *status) bool {
	world := s.backend.world
	switch {
	case answer == nil || !answer.failure.Present():
		return true
	case handle != s.Handle:
		s.backend.obsolete.Add(world, answer.failure)
		return true
	case handle.reported:
		world.Reach(redrawAfterFailure)
		return true
	}
	world.Reach(producerFailure)
	if answer.pool > 0 {
		world.Reach(partialOutput)
	}
	handle.reported = true
	return s.backend.report(answer.failure)
}

// fail reports a matcher's failure, once, even if the report itself causes a redraw.
func (s *Source) fail(mine *claim, pool value.Value) Outcome {
	world := s.backend.world
	switch {
	case mine.failure.Present():
		world.Reach(redrawAfterFailure)
	case mine.reporting:
		s.backend.repeated.Add(world, matcherCause)
	default:
		world.Reach(matcherFailure)
		mine.reporting = true
		reported := s.backend.report(matcherCause)
		mine.reporting = false
		if !reported || !s.stillOwns(mine) {
			return Outcome{Kind: Discarded}
		}
	}
	mine.failure, mine.poolAtFailure, mine.shown = matcherCause, pool, nil
	return Outcome{Kind: Failed, Cause: matcherCause, Total: pool}
}
