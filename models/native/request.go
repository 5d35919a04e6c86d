package native

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// claim is a source's ownership of one request. Whatever arrives for a claim
// that is no longer the source's is obsolete, even if it carries the same id.
type claim struct {
	query    value.Value
	settings Settings
	// id is 0 until the submit returns, and stays so if it was refused.
	id        int
	submitted bool
	// swapped is true once the source has another handle or id than the one that asked.
	swapped bool
	// failure is the cause once the request has failed for good.
	failure, poolAtFailure value.Value
	reporting              bool
	// shown is the materialized result, good for one generation and one look.
	shown      *Outcome
	generation int
	look       Settings
}

// OutcomeKind says how a lookup ended.
type OutcomeKind string

// The ends of a lookup.
const (
	Final     OutcomeKind = "final"
	Pending   OutcomeKind = "pending"
	Failed    OutcomeKind = "failed"
	Discarded OutcomeKind = "discarded"
	// Unavailable is an error: fzf-native has no request API.
	Unavailable OutcomeKind = "unavailable"
)

// Outcome is the answer to one lookup.
type Outcome struct {
	Kind       OutcomeKind
	Candidates value.Value
	// A count is absent if it is not known.
	Filtered, Total value.Value
	Cause           value.Value
}

// The causes that the scripted backend gives for a failure.
var (
	matcherCause  = value.Text("matcher")
	injectedCause = value.Text("injected")
	noCause       = value.Text("")
)

// Lookup asks the running command for query. Its outcome means nothing if a signal is unwinding.
func (s *Source) Lookup(query value.Value) Outcome {
	world, handle := s.backend.world, s.Handle
	if s.backend.Downgraded {
		return Outcome{Kind: Unavailable}
	}
	mine := s.own(query)
	switch {
	case mine == nil:
		return Outcome{Kind: Pending}
	case mine.id == 0:
		return Outcome{Kind: Failed, Cause: mine.failure}
	}
	answer, ok := s.ask(models.StatusSeam, handle, mine)
	switch {
	case !ok || !s.noteExit(handle, answer) || !s.stillOwns(mine):
		return Outcome{Kind: Discarded}
	case answer == nil:
		return Outcome{Kind: Pending}
	}
	pool := value.Int(answer.pool)
	switch answer.state {
	case "failed":
		if mine.shown != nil && mine.generation > answer.generation {
			// A redraw inside the command's report has seen the matcher succeed after all.
			return Outcome{Kind: Discarded}
		}
		return s.fail(mine, pool)
	case "superseded", "cancelled", "unknown", "idle":
		world.Reach(lostRequest)
		s.claim = nil
		if next := s.own(query); next != nil && next.id == 0 {
			return Outcome{Kind: Failed, Cause: next.failure}
		}
	case "complete":
		if !answer.stale {
			return s.materialize(handle, mine, answer.generation)
		}
		world.Reach(poolGrowth)
		// A subject may or may not copy out the empty result of a command that has written nothing yet.
		world.Unsure = world.Unsure || handle.request.early && world.Awaits(models.SnapshotSeam)
	}
	return Outcome{Kind: Pending, Total: pool}
}

// own returns the source's claim on query, submitting it if it is new.
// It returns nil if the claim was lost on the way or a signal is unwinding.
func (s *Source) own(query value.Value) *claim {
	world := s.backend.world
	if old := s.claim; old != nil && old.submitted && old.query.Equal(query) {
		if old.settings.matchesLike(&s.backend.Settings) {
			world.Reach(unchangedRequest)
			return old
		}
		world.Reach(changedPolicy)
	}
	mine := &claim{query: query, settings: s.backend.Settings}
	s.claim = mine
	id, cause := s.backend.submit(s.Handle, query), noCause
	if world.Raised == models.Error {
		world.Raised, cause = models.Returned, injectedCause
	}
	if world.Unwinding() || !s.stillOwns(mine) {
		return nil
	}
	if id == noID {
		world.Reach(unnumberedRequest)
		s.claim = nil
		return nil
	}
	mine.id, mine.submitted = id, true
	if id == 0 {
		world.Reach(refusedRequest)
		mine.failure = cause
		if !s.backend.report(cause) || !s.stillOwns(mine) {
			return nil
		}
	}
	return mine
}

func (s *Source) stillOwns(mine *claim) bool {
	owns := s.claim == mine && !mine.swapped
	if !owns {
		s.backend.world.Reach(staleResult)
	}
	return owns
}

// ask makes a call that waiting input interrupts. The answer is fixed before any reentrant step runs.
func (s *Source) ask(seam models.Seam, handle *Handle, mine *claim) (*status, bool) {
	world := s.backend.world
	if !world.InputPending {
		answer, withoutLisp := handle.status(mine.id), StatusRunsNoLisp
		s.seen = handle.Generation
		if seam == models.SnapshotSeam {
			withoutLisp = snapshotRunsNoLisp
			if answer != nil && answer.matches.Len() > 0 && mine.query.Text() != "" && !s.backend.Settings[highlightSetting].Is("none") {
				withoutLisp = ""
			}
			s.backend.snapshots++
			s.backend.Bridge()
			world.Record(snapshotEvent, s.Index, value.Int(handle.Number), s.backend.Settings.look())
		}
		if !world.CallWithoutLisp(seam, withoutLisp) {
			return nil, false
		}
		if !world.InputPending {
			return answer, true
		}
	}
	world.Reach(interrupted)
	return nil, false
}

func (s *Source) materialize(handle *Handle, mine *claim, generation int) Outcome {
	settings := &s.backend.Settings
	if mine.shown != nil && mine.generation == generation {
		if mine.look.looksLike(settings) {
			s.backend.world.Reach(reusedResult)
			return *mine.shown
		}
		s.backend.world.Reach(changedLook)
	}
	failed := mine.failure.Present()
	answer, ok := s.ask(models.SnapshotSeam, handle, mine)
	complete := answer != nil && answer.state == "complete" && !answer.stale
	switch {
	case !ok || complete && !s.noteExit(handle, answer) || !s.stillOwns(mine):
		return Outcome{Kind: Discarded}
	case !failed && mine.failure.Present(), complete && mine.shown != nil && mine.generation > answer.generation:
		// A redraw inside the call has seen something newer.
		return Outcome{Kind: Discarded}
	case !complete:
		mine.shown, mine.failure = nil, value.Value{}
		if answer == nil {
			return Outcome{Kind: Pending}
		}
		return Outcome{Kind: Pending, Total: value.Int(answer.pool)}
	}
	s.backend.world.Reach(finalResult)
	if !answer.found.Present() {
		s.backend.world.Reach(uncountedResult)
	}
	mine.shown = &Outcome{Kind: Final, Candidates: answer.matches, Filtered: answer.found, Total: answer.total}
	mine.generation, mine.look, mine.failure = answer.generation, *settings, value.Value{}
	return *mine.shown
}
