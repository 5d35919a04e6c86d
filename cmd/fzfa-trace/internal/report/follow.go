package report

import (
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// follower plays a plan's steps again and listens in. A plan has each step as it ends;
// a timeline also needs where it began, what ran inside it, and whose work it answered.
type follower struct {
	// Player is the planner's, to which everything is passed on.
	models.Player
	*timeline
	model *models.Model
	state models.State
	// current is the innermost step being played. It is nil at teardown.
	current *playing
	pending
}

// playing is a step between its beginning and its end.
type playing struct {
	*moment
	row  int
	verb *models.Verb
	// written has the step's arguments, and args those that its driver gets, with requests and handles as numbers.
	written, args []value.Value
	// taken has the origins of the queued tasks that the step runs.
	taken []int
}

// follow fills in the steps and the arrows of a timeline.
func follow(plan *interp.Plan, t *timeline) error {
	f := &follower{timeline: t, model: plan.Trace.Model, pending: newPending()}
	t.Steps = []*moment{{}}
	planner := interp.NewPlanner(f.model, nil)
	planner.Look = f.tapVerb(planner.Look)
	if _, err := planner.Plan(plan.Trace, f.tap(plan.Steps, map[*models.Verb]*models.Verb{})); err != nil {
		return err
	}
	t.Steps = append(t.Steps, &moment{frame: len(plan.Frames) - 1})
	return nil
}

// tap copies steps, with verbs that go through play.
func (f *follower) tap(steps []dsl.Step, tapped map[*models.Verb]*models.Verb) []dsl.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		step := &steps[i]
		if step.Trap != nil {
			trap := *step.Trap
			trap.Steps, step.Trap = f.tap(trap.Steps, tapped), &trap
		}
		verb := step.Verb
		if verb != nil && tapped[verb] == nil {
			tapped[verb] = f.tapVerb(verb)
		}
		step.Verb = tapped[verb]
	}
	return steps
}

func (f *follower) tapVerb(verb *models.Verb) *models.Verb {
	copied := *verb
	copied.Apply = func(state models.State, args models.Args) { f.play(verb, state, args) }
	return &copied
}

func (f *follower) play(verb *models.Verb, state models.State, args models.Args) {
	world := state.Surroundings()
	if f.state == nil {
		f.state, f.Player, world.Player = state, world.Player, f
	}
	outer, step := f.current, &playing{moment: &moment{Lane: verb.Lane, Inside: world.Inside}, row: len(f.Steps), verb: verb, written: args, args: args}
	f.Steps = append(f.Steps, step.moment)
	if outer != nil {
		step.Depth = outer.Depth + 1
		f.countQueue()
	}
	f.current = step
	f.takeTasks()
	verb.Apply(state, args)
	f.answerTasks()
	f.answerCallbacks()
	f.answerSubmit()
	step.frame, f.current = world.Observed, outer
}

// Reach implements models.Player.
func (f *follower) Reach(event models.Ordering) {
	if f.current != nil {
		f.current.Orderings = append(f.current.Orderings, event)
	}
	f.Player.Reach(event)
}

// Act implements models.Player.
func (f *follower) Act(args ...value.Value) {
	if f.current != nil {
		f.current.args = args
	}
	f.Player.Act(args...)
}

// Issue implements models.Player.
func (f *follower) Issue(request int) {
	if f.current != nil {
		f.requests[request] = f.current.row
	}
	f.Player.Issue(request)
}

// Enter implements models.Player.
func (f *follower) Enter(seam models.Seam) models.Signal {
	if seam != models.SubmitSeam || f.current == nil {
		return f.Player.Enter(seam)
	}
	handle := f.model.Fields[f.model.FieldIndex("submitted")].Read(f.state).Get("handle").Int()
	signal := f.Player.Enter(seam)
	if signal == models.Returned {
		f.submit(handle)
	}
	return signal
}
