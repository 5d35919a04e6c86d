package native

import "math/rand/v2"

// Next names the verb that moves the source's request on: lines come, the matcher answers, and
// the frontend asks, which is the verb ask. It returns "" if no command runs or nothing more can come.
func (s *Source) Next(random *rand.Rand, ask string) string {
	switch h := s.Handle; {
	case h == nil:
		return ""
	case s.claim == nil || s.seen != h.Generation:
		return ask
	case h.silent():
		return "emit"
	case h.inFlight() && random.IntN(4) == 0:
		return "status"
	case h.inFlight() || h.exitUnseen():
		return "finish"
	case !h.exit.Present():
		return "emit"
	default:
		return ""
	}
}

// Next implements models.Guide.
func (s *state) Next(random *rand.Rand) string { return s.source.Next(random, "lookup") }
