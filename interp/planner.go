package interp

import (
	"fmt"
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Planner plays steps on a model. It can be used for one trace after another, by one goroutine.
type Planner struct {
	// Improviser, if set, may spring a trap at any call that the trace has not prepared.
	Improviser Improviser
	// Look is the verb of the frames that no written step ends.
	Look *models.Verb

	model *models.Model
	rules *catalog.Rules

	plan   *Plan
	state  models.State
	world  *models.World
	fields []value.Value
	labels map[string]value.Value
	traps  []*ArmedTrap
	// lastSprung is the trap whose steps ended last.
	lastSprung *ArmedTrap
	// current is the innermost step being played, and actions the list that its action joins.
	current playing
	actions *[]Action
	depth   int
	err     error
	// reached is where the events of the coming frame start.
	reached int
	spare   []*Plan
}

type playing struct {
	step *dsl.Step
	args []value.Value
}

// StepError says that a step is impossible or idle.
type StepError struct {
	Step *dsl.Step
	// Reason is a full sentence.
	Reason string
}

func (e *StepError) Error() string { return e.Reason }

// NewPlanner returns a planner for a model. Without rules, its plans know of no gaps.
func NewPlanner(model *models.Model, rules *catalog.Rules) *Planner {
	if rules == nil {
		rules = &catalog.Rules{}
	}
	return &Planner{Look: look, model: model, rules: rules, fields: make([]value.Value, len(model.Fields)), labels: map[string]value.Value{}}
}

// Plan plays one order of a trace. The error is a *StepError, or comes from a condition in the catalog.
func (p *Planner) Plan(trace *dsl.Trace, order []dsl.Step) (*Plan, error) {
	p.Begin(trace, len(order))
	for i := range order {
		p.Play(&order[i])
	}
	return p.End(order)
}

// Begin starts a plan that will have about so many steps.
func (p *Planner) Begin(trace *dsl.Trace, steps int) {
	if last := len(p.spare) - 1; last >= 0 {
		old := p.spare[last]
		*old = Plan{Frames: old.Frames[:0], Actions: old.Actions[:0], Verbs: old.Verbs[:0], changes: old.changes[:0], events: old.events[:0]}
		p.plan, p.spare = old, p.spare[:last]
	} else {
		p.plan = &Plan{Frames: make([]Frame, 0, steps+2), Actions: make([]Action, 0, steps), changes: make([]Change, 0, len(p.fields)+2*steps)}
	}
	p.plan.Trace, p.reached = trace, 0
	p.world = &models.World{Player: (*player)(p)}
	p.state = p.model.New(p.world)
	p.actions, p.traps, p.err, p.current = &p.plan.Actions, nil, nil, playing{}
	clear(p.fields)
	clear(p.labels)
	p.observe(nil)
}

// Recycle gives back a plan that nothing refers to any more, for a later one to use its memory.
// A long one is not kept, or every spare would in time be as large as the longest case.
func (p *Planner) Recycle(plan *Plan) {
	if cap(plan.Frames) <= maxSpareFrames {
		p.spare = append(p.spare, plan)
	}
}

const maxSpareFrames = 20

// Abandon recycles the plan that has been begun, if any.
func (p *Planner) Abandon() {
	if p.plan != nil {
		p.Recycle(p.plan)
		p.plan = nil
	}
}

// State returns the model as it is now.
func (p *Planner) State() models.State { return p.state }

// Labelled reports whether a request has this label.
func (p *Planner) Labelled(label string) bool { return p.labels[label].Present() }

// Allows reports whether a verb would be neither impossible nor idle now.
func (p *Planner) Allows(verb *models.Verb, args models.Args) bool {
	_, err := p.admit(verb, args)
	return err == nil
}

// Play takes one step. The first error ends the plan, and End returns it.
func (p *Planner) Play(step *dsl.Step) {
	switch {
	case p.err != nil:
	case step.Expect != nil:
		if p.depth > 0 && !slices.ContainsFunc(*p.actions, func(a Action) bool { return a.Verb != nil }) {
			p.Try(&dsl.Step{Verb: p.Look, Origin: step.Origin})
		}
		frame := &p.plan.Frames[len(p.plan.Frames)-1]
		frame.Expects = append(frame.Expects, step)
	case step.Trap != nil:
		trap := &ArmedTrap{Trap: step.Trap, step: step, calls: step.Trap.Call}
		p.traps = append(p.traps, trap)
		*p.actions = append(*p.actions, Action{Trap: trap})
	default:
		p.Try(step)
		if step.Label != "" && !p.Labelled(step.Label) {
			p.refuse(step, fmt.Sprintf("This step issues no request, so the label %s would name nothing.", step.Label))
		}
	}
}

// look does nothing. It makes a frame inside a call, for an expect that opens a during, or for a glance.
var look = &models.Verb{Name: "look", Lane: models.FrontendLane, Apply: func(models.State, models.Args) {}}

// Try plays a verb whose label, if it has one, may turn out to name nothing.
func (p *Planner) Try(step *dsl.Step) {
	args, err := p.admit(step.Verb, step.Args)
	if err != nil {
		p.refuse(step, err.Error())
		return
	}
	if !slices.Contains(p.plan.Verbs, step.Verb) {
		p.plan.Verbs = append(p.plan.Verbs, step.Verb)
	}
	outer := p.current
	p.current = playing{step: step, args: args}
	step.Verb.Apply(p.state, args)
	*p.actions = append(*p.actions, Action{Verb: step.Verb, Args: p.current.args})
	p.current = outer
	p.observe(step)
}

// End tears the model down and returns the plan, whose steps are given.
func (p *Planner) End(order []dsl.Step) (*Plan, error) {
	for _, trap := range p.traps {
		p.refuse(trap.step, fmt.Sprintf("No later step makes that call to %s, so this would never happen.", trap.Seam))
	}
	if p.err != nil {
		return nil, p.err
	}
	p.state.Teardown()
	// What the teardown does is the same in every trace, so it does not count as reached.
	p.reached = len(p.plan.events)
	p.observe(nil)
	p.plan.Steps = order
	return p.plan, p.err
}

func (p *Planner) refuse(step *dsl.Step, reason string) {
	if p.err == nil {
		p.err = &StepError{Step: step, Reason: reason}
	}
}

// admit resolves the labels among args and asks the verb whether it can happen.
func (p *Planner) admit(verb *models.Verb, args models.Args) (models.Args, error) {
	for i := range verb.Params {
		if param := &verb.Params[i]; param.Type == models.Label && !slices.Contains(param.Words, args[i].Text()) {
			requests, ok := p.labels[args[i].Text()]
			if !ok {
				return nil, models.Refusal(fmt.Sprintf("No request has the label %s yet.", args[i].Text()))
			}
			args = slices.Clone(args)
			args[i] = requests
		}
	}
	if verb.Check == nil {
		return args, nil
	}
	return args, verb.Check(p.state, args)
}
