package update

import (
	"context"
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// reading is the value that one use of an expect should have. Other is set if another order disagrees.
type reading struct{ value, other value.Value }

// ordersAtOnce bounds the histories that are held in memory.
const ordersAtOnce = 64

// read replays every order of a trace. An expect that the subject never comes to has no reading.
func read(ctx context.Context, runner interp.Runner, job interp.Job) (map[*dsl.Expect]reading, error) {
	readings := map[*dsl.Expect]reading{}
	runner.Catalog = job.Catalog
	replayer := runner.Replayer(job.Trace.Model)
	var plans []*interp.Plan
	flush := func() error {
		trials, err := replayer.Replay(ctx, plans, interp.Setup{})
		for _, trial := range trials {
			readTrial(readings, trial)
		}
		plans = nil
		return err
	}
	for order := range job.Trace.Orders() {
		plan, err := replayer.Plan(job.Trace, order)
		if err != nil || len(replayer.Missing(plan)) > 0 {
			return readings, err
		}
		if plans = append(plans, plan); len(plans) == ordersAtOnce {
			if err := flush(); err != nil {
				return nil, err
			}
		}
	}
	return readings, flush()
}

// readTrial takes the subject's values. Where a known gap is in play, those would pin a bug, so it takes the model's.
func readTrial(readings map[*dsl.Expect]reading, trial interp.Trial) {
	model, modelled := trial.Plan.Trace.Model, map[*dsl.Step]value.Value{}
	eachExpect(model, trial.Plan.Frames, func(_ int, step *dsl.Step, now value.Value) { modelled[step] = now })
	eachExpect(model, trial.Frames, func(frame int, step *dsl.Step, now value.Value) {
		if inPlay(trial.Gaps, frame, model.Fields[step.Expect.Field].Name) && !now.Equal(step.Expect.Value) {
			now = modelled[step]
		}
		// The scripted scorer's answer says nothing against what was written.
		if _, fuzzy := trial.Plan.Fuzzy[step]; fuzzy {
			now = step.Expect.Value
		}
		if first, seen := readings[step.Expect]; !seen {
			readings[step.Expect] = reading{value: now}
		} else if !first.other.Present() && !first.value.Equal(now) {
			readings[step.Expect] = reading{first.value, now}
		}
	})
}

func eachExpect(model *models.Model, frames []interp.Frame, visit func(frame int, step *dsl.Step, now value.Value)) {
	fields := slices.Repeat([]value.Value{value.List()}, len(model.Fields))
	for i, frame := range frames {
		interp.Apply(fields, frame.Changes)
		for _, step := range frame.Expects {
			visit(i, step, fields[step.Expect.Field])
		}
	}
}

// inPlay reports whether a known gap may have given a field its value: a broken rule taints all that follows.
func inPlay(hits []interp.GapHit, frame int, field string) bool {
	return slices.ContainsFunc(hits, func(hit interp.GapHit) bool {
		return hit.Frame <= frame && len(hit.Asserts) > 0 ||
			hit.Frame == frame && slices.ContainsFunc(hit.Differences, func(d interp.Difference) bool { return d.Field == field })
	})
}

// pinned copies a trace with the readings in its expects, and no value where the orders disagree.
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
