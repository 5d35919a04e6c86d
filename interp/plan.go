// Package interp replays traces and judges the outcome.
//
// A Planner first plays a trace on its model alone. That gives a Plan: the actions
// for the subject, and what every field must be after each of them. A Subject then
// acts and observes, and a Judge compares the two under the catalog's oracles.
package interp

import (
	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Plan is one order of a trace, played on its model.
type Plan struct {
	Trace *dsl.Trace
	// Steps is the order: the trace's steps with no interleave left in them.
	Steps []dsl.Step
	// Frames has the start, then each step as it ends (so a step follows those that ran inside it), then the teardown.
	Frames  []Frame
	Actions []Action
	// Verbs lists, once each, the verbs that the order uses.
	Verbs []*models.Verb

	// changes and events are what the frames slice, to spare an allocation for each.
	changes []Change
	events  []models.Ordering
}

// Frame is the model's state at one observation.
type Frame struct {
	// Step is nil for the first frame and the last.
	Step *dsl.Step
	// Changes turn the previous frame's fields into this one's. The first frame sets them all.
	Changes   []Change
	Orderings []models.Ordering
	// Expects are the expect lines that follow the step.
	Expects []*dsl.Step
	Gaps    []GapShape
}

// Change gives a field, by its position in the model's Fields, a new value.
type Change struct {
	Field int
	Value value.Value
}

// GapShape is what a known gap lets the subject show at one frame.
type GapShape struct {
	Gap    *catalog.Gap
	Accept []catalog.Accepted
}

// Action is one instruction for a driver. Exactly one of Verb, Trap and Mend is set.
type Action struct {
	Verb *models.Verb
	Args []value.Value
	Trap *ArmedTrap
	Mend string
}

// ArmedTrap is a during or a fail, with the actions that run inside its call.
type ArmedTrap struct {
	*dsl.Trap
	Actions []Action

	step *dsl.Step
	// calls counts down to the call that springs the trap.
	calls int
}

// Apply writes changes into fields.
func Apply(fields []value.Value, changes []Change) {
	for _, change := range changes {
		fields[change.Field] = change.Value
	}
}

// States returns every field of the model at each frame.
func (p *Plan) States() [][]value.Value {
	states := make([][]value.Value, len(p.Frames))
	fields := make([]value.Value, len(p.Trace.Model.Fields))
	for i := range p.Frames {
		Apply(fields, p.Frames[i].Changes)
		states[i] = append([]value.Value(nil), fields...)
	}
	return states
}

// StepCount returns how many steps the subject takes, without the start and the teardown.
func (p *Plan) StepCount() int { return len(p.Frames) - 2 }

// Heading spells what happens at a frame.
func (p *Plan) Heading(frame int) string {
	switch step := p.Frames[frame].Step; {
	case step != nil:
		return step.Text(p.Trace.Model)
	case frame == 0:
		return "(start)"
	default:
		return "(teardown)"
	}
}
