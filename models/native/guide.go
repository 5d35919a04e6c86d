package native

import (
	"math/rand/v2"

	"fzfa-trace/models"
)

// Next names the verb that moves the source's request on: lines come, the command ends, the matcher answers, and
// the frontend asks, which is the verb ask. It returns "" if no command runs or nothing more can come.
func (s *Source) Next(random *rand.Rand, ask string) string {
	switch h := s.Handle; {
	case h == nil:
		return ""
	case s.claim == nil || s.seen != h.Generation:
		return ask
	case h.silent():
		return "emit"
	case !h.exit.Present() && s.backend.world.Inside == "" && random.IntN(5) == 0:
		return "exit"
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
func (s *state) Next(random *rand.Rand) string {
	switch {
	case s.Inside != "" && s.source.debouncer.Waiting():
		return "wait"
	case s.Inside == models.SpawnSeam && random.IntN(2) == 0:
		return "edit"
	case s.source.Handle == nil || s.Inside != "" && random.IntN(6) == 0:
		return "restart"
	default:
		return s.source.Next(random, "lookup")
	}
}

// Rare implements models.Guide: a snapshot follows lines, a request and its answer, and a report follows a failure.
func (*Backend) Rare(seam models.Seam) bool {
	return seam == models.SnapshotSeam || seam == models.MessageSeam
}
