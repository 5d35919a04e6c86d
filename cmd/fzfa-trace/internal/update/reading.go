package update

import (
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/models/value"
)

// reading is what the model says at one use of an expect. Other is set if another order disagrees.
type reading struct{ value, other value.Value }

// read plays every order of a trace on its model.
func read(trace *dsl.Trace) (map[*dsl.Expect]reading, error) {
	readings := map[*dsl.Expect]reading{}
	planner, fields := interp.NewPlanner(trace.Model, nil), make([]value.Value, len(trace.Model.Fields))
	for order := range trace.Orders() {
		plan, err := planner.Plan(trace, order)
		if err != nil {
			return nil, err
		}
		for _, frame := range plan.Frames {
			interp.Apply(fields, frame.Changes)
			for _, step := range frame.Expects {
				now := fields[step.Expect.Field]
				if first, seen := readings[step.Expect]; !seen {
					readings[step.Expect] = reading{value: now}
				} else if !first.other.Present() && !first.value.Equal(now) {
					readings[step.Expect] = reading{first.value, now}
				}
			}
		}
	}
	return readings, nil
}

// pinned copies a trace with the model's values in its expects, and none where the orders disagree.
// Dropping the expects would not do: they hold the subject to fields that no oracle compares.
func pinned(trace *dsl.Trace, readings map[*dsl.Expect]reading) *dsl.Trace {
	return withValues(trace, func(e *dsl.Expect) value.Value {
		if r := readings[e]; !r.other.Present() {
			return r.value
		}
		return value.Value{}
	})
}

func withValues(trace *dsl.Trace, valueOf func(*dsl.Expect) value.Value) *dsl.Trace {
	copied := *trace
	copied.Steps = slices.Clone(trace.Steps)
	// Walk visits a step before it descends, so it goes on into the copies.
	interp.Walk(copied.Steps, func(step *dsl.Step) {
		switch {
		case step.Expect != nil:
			expect := *step.Expect
			expect.Value, step.Expect = valueOf(step.Expect), &expect
		case step.Trap != nil:
			trap := *step.Trap
			trap.Steps, step.Trap = slices.Clone(trap.Steps), &trap
		default:
			step.Interleave = slices.Clone(step.Interleave)
			for i, thread := range step.Interleave {
				step.Interleave[i] = slices.Clone(thread)
			}
		}
	})
	return &copied
}
