package interp

import (
	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Frame is one part of a history: what happened up to the end of a step, and the fields then.
// A history has the start, then each step as it ends (so a step follows those that ran inside it),
// then the settle if the model has one, then the teardown.
type Frame struct {
	*Line
	// Skipped is true if the step found nothing to act on.
	Skipped bool
	// Log has what happened since the frame before.
	Log []Entry
	// Changes turn the previous frame's fields into this one's. Every field starts as an empty list.
	Changes []Change

	// Orderings and Gaps are what the reference model foresees. A subject's frames have neither.
	Orderings []models.Ordering
	Gaps      []GapShape
	// unsure is true if the model's fields need no longer be a subject's.
	unsure bool
}

// Entry is the beginning of a step, or else an event.
type Entry struct {
	Begins *Line
	models.Record
}

// Line is a step as a history refers to it.
type Line struct {
	// ID is its position in a plan's Lines, by which a driver knows it.
	ID int
	// Step is nil for the start, the settle and the teardown.
	Step  *dsl.Step
	Phase Phase
	// Expects are the expect lines that follow the step.
	Expects []*dsl.Step

	// Unreal says why the real surroundings could not take the step, if they could not.
	Unreal string
	// Overlap names two known gaps that would both decide what the step shows, if any would.
	Overlap string
	// requests lists those that the model has issued in a labelled step.
	requests value.Value
}

// Phase names a part of a history that is no written step. It is empty for one that is.
type Phase string

// The phases.
const (
	Start    Phase = "start"
	Settle   Phase = catalog.SettlePhase
	Teardown Phase = catalog.TeardownPhase
)

// The ids of the phases. Those of steps follow.
const (
	StartID = iota
	SettleID
	TeardownID
)

// Heading spells the step, or names the phase.
func (l *Line) Heading(model *models.Model) string {
	if l.Step == nil {
		return "(" + string(l.Phase) + ")"
	}
	return l.Step.Text(model)
}

func (l *Line) settles() bool {
	return l.Phase == Settle || l.Step != nil && l.Step.Verb.Name == models.Settle.Name
}

// describe tells conditions of the line.
func (l *Line) describe(scope *catalog.Scope, depth int) {
	scope.Depth, scope.Verb, scope.Args, scope.Phase = depth, nil, nil, ""
	if l.Step != nil {
		scope.Verb, scope.Args = l.Step.Verb, l.Step.Args
	} else if l.Phase != Start {
		scope.Phase = string(l.Phase)
	}
}

// Change gives a field, by its position in the model's Fields, a new value.
type Change struct {
	Field int
	Value value.Value
}

// Apply writes changes into fields.
func Apply(fields []value.Value, changes []Change) {
	for _, change := range changes {
		fields[change.Field] = change.Value
	}
}

// States returns every field at each frame of a history.
func States(model *models.Model, frames []Frame) [][]value.Value {
	states := make([][]value.Value, len(frames))
	fields := make([]value.Value, len(model.Fields))
	for i := range fields {
		fields[i] = value.List()
	}
	for i := range frames {
		Apply(fields, frames[i].Changes)
		states[i] = append([]value.Value(nil), fields...)
	}
	return states
}
