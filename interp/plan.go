// Package interp replays traces and judges the outcome.
//
// A Planner plays a trace on its reference model, which refuses steps that can do nothing.
// That gives a Plan: the actions for a subject, and the model's own history. A Subject acts and
// records a history of its own, and a Judge holds that to the catalog's oracles.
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
	// Frames is the reference model's history.
	Frames  []Frame
	Actions []Action
	// Lines has the phases and then the steps, by their ids.
	Lines []*Line
	// Verbs lists, once each, the verbs that the order uses.
	Verbs []*models.Verb
	// Terminal says how the order can be replayed in a terminal, if its model is AlsoLive.
	Terminal models.Terminal
	// Fuzzy has the expect lines that name a row which only the real matcher would keep, each with that row and its filter.
	Fuzzy map[*dsl.Step]string
	// Mends undo the known gaps that a subject has shown in an earlier replay of the plan.
	Mends []Mend

	// pins is true if an expect line names a private field.
	pins bool
}

// Mend is an Elisp function to call after a step.
type Mend struct {
	After    int
	Function string
}

// GapShape is what a known gap lets the subject show at one frame.
type GapShape struct {
	Gap    *catalog.Gap
	Accept []catalog.Accepted
}

// Action is one instruction for a driver: a step with the id of its Line, or a trap.
type Action struct {
	ID   int
	Verb *models.Verb
	// Args has a label as the id of the step that it names.
	Args []value.Value
	Trap *ArmedTrap
}

// ArmedTrap is a during or a fail, with the actions that run inside its call.
type ArmedTrap struct {
	*dsl.Trap
	Actions []Action

	step *dsl.Step
	// calls counts down to the call that springs the trap.
	calls int
}

// States returns every field of the model at each frame.
func (p *Plan) States() [][]value.Value { return States(p.Trace.Model, p.Frames) }

// StepCount returns how many steps there are, without the phases.
func (p *Plan) StepCount() int { return len(p.Lines) - TeardownID - 1 }

// Heading spells what happens at a frame of the model's history.
func (p *Plan) Heading(frame int) string { return p.Frames[frame].Heading(p.Trace.Model) }
