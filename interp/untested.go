package interp

import (
	"slices"

	"fzfa-trace/models"
)

// Untested says why a trace has neither passed nor failed.
type Untested struct {
	Kind UntestedKind
	// Reason is a clause.
	Reason string
}

// UntestedKind tells apart the reasons that call for different remedies.
type UntestedKind int

// The kinds.
const (
	// MissedOrdering means that the subject did not come to the ordering that the trace is about.
	MissedOrdering UntestedKind = iota
	// NothingHappened means that no step gave the subject anything to do.
	NothingHappened
	// AfterUnreal means that it fails after a step that the real surroundings could not take.
	AfterUnreal
	// AfterOverlap means that it fails after a step whose outcome two known gaps decide.
	AfterOverlap
	// NeedsFuzzy means that an expect line names a row that only the real matcher would keep.
	NeedsFuzzy
)

// untested says why a written trace that has not failed is no pass, or returns nil.
func (j *Judge) untested() *Untested {
	switch trace := j.plan.Trace; {
	case trace.File == nil || len(j.verdict.Gaps) > 0:
		return nil
	case len(trace.Contracts) > 0 && onlyPrepares(j.plan):
		return &Untested{NothingHappened, "the trace names a contract, but its steps only set things up"}
	case !j.diverged:
		return nil
	}
	for i := range j.verdict.Frames {
		frame := &j.verdict.Frames[i]
		if frame.Skipped && frame.Step.Verb.Lane == models.ProducerLane && !j.plan.Frames[len(j.plan.Frames)-1].unsure {
			return &Untested{MissedOrdering, "the step " + frame.Heading(j.model) + " found nothing to act on"}
		}
	}
	if slices.ContainsFunc(j.plan.Actions, func(a Action) bool { return a.Trap != nil }) && !sprang(j.verdict.Frames) {
		return &Untested{MissedOrdering, "the subject made no call that a during or a fail waits for"}
	}
	return nil
}

// onlyPrepares reports whether a plan has steps, none of which calls the subject, and no expect line.
func onlyPrepares(plan *Plan) bool {
	return len(plan.Verbs) > 0 && !slices.ContainsFunc(plan.Lines, func(line *Line) bool {
		return len(line.Expects) > 0 || line.Step != nil && !line.Step.Verb.Prepares
	})
}

// sprang reports whether any trap sprang in a history.
func sprang(frames []Frame) bool {
	return slices.ContainsFunc(frames, func(frame Frame) bool {
		return slices.ContainsFunc(frame.Log, func(entry Entry) bool { return entry.Event == models.Raise }) ||
			slices.ContainsFunc(frame.Changes, func(c Change) bool { return c.Field == models.InsideField && !c.Value.Is("none") })
	})
}
