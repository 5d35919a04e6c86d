package search

import (
	"context"
	"errors"
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
)

// shrinkBatch is how many smaller traces are replayed at once.
const shrinkBatch = 24

// Shrink returns the smallest trial that it can find with the given cause, starting from one that has it.
// If ctx ends, it returns the smallest so far.
func Shrink(ctx context.Context, runner interp.Runner, setup interp.Setup, failed interp.Trial, cause interp.Cause) (interp.Trial, error) {
	s := shrinker{replayer: runner.Replayer(failed.Plan.Trace.Model), setup: setup, cause: cause, best: failed}
	defer s.replayer.Close()
	var err error
	if cause.Oracle != "" || failed.Failure.Crash != nil {
		// Expect lines would only fail for other reasons as the steps around them go.
		_, err = s.improve(ctx, slices.Values([][]dsl.Step{withoutExpects(failed.Plan.Steps)}))
	}
	for improved := true; improved && err == nil; {
		improved = false
		for _, pass := range passes {
			for again := true; again && err == nil; improved = improved || again {
				again, err = s.improve(ctx, pass(s.best.Plan.Steps))
			}
		}
	}
	if ctx.Err() != nil {
		err = nil
	}
	return s.best, err
}

type shrinker struct {
	replayer *interp.Replayer
	setup    interp.Setup
	cause    interp.Cause
	best     interp.Trial
}

// improve replays candidates until one is smaller than the best and fails in the same way.
func (s *shrinker) improve(ctx context.Context, candidates candidates) (bool, error) {
	var plans []*interp.Plan
	limit := size(s.best.Plan)
	for steps := range candidates {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		// What can be confirmed in a terminal stays so.
		if plan := s.playable(steps); plan != nil && size(plan).less(limit) && (plan.Terminal.Obstacle == "" || s.best.Plan.Terminal.Obstacle != "") {
			plans = append(plans, plan)
		}
		if len(plans) == shrinkBatch {
			if improved, err := s.replay(ctx, plans); improved || err != nil {
				return improved, err
			}
			plans = nil
		}
	}
	return s.replay(ctx, plans)
}

func (s *shrinker) replay(ctx context.Context, plans []*interp.Plan) (bool, error) {
	trials, err := s.replayer.Replay(ctx, plans, s.setup)
	improved := false
	for _, trial := range trials {
		if trial, fails := trial.Failing(s.cause); fails && size(trial.Plan).less(size(s.best.Plan)) {
			s.best, improved = trial, true
		}
	}
	return improved, err
}

// maxRepairs bounds the steps that one removal may take with it.
const maxRepairs = 50

// playable plans steps, dropping those that a change has left with nothing to do.
func (s *shrinker) playable(steps []dsl.Step) *interp.Plan {
	for range maxRepairs {
		if len(steps) == 0 {
			break
		}
		trace := *s.best.Plan.Trace
		trace.Steps = steps
		plan, err := s.replayer.Plan(&trace, steps)
		var refused *interp.StepError
		if !errors.As(err, &refused) {
			return plan
		}
		steps = rewrite(steps, func(original *dsl.Step, step dsl.Step) []dsl.Step {
			switch {
			case original != refused.Step:
			case step.Trap != nil && step.Trap.Call > 1:
				step.Trap.Call--
			case step.Label != "":
				step.Label = ""
			default:
				return nil
			}
			return []dsl.Step{step}
		})
	}
	return nil
}

// measure orders traces: fewer steps first, then fewer traps, then less text.
type measure [3]int

func (m measure) less(other measure) bool { return slices.Compare(m[:], other[:]) < 0 }

func size(plan *interp.Plan) measure {
	var m measure
	interp.Walk(plan.Steps, func(step *dsl.Step) {
		m[0]++
		if step.Trap != nil {
			m[1] += step.Trap.Call
		}
		for _, arg := range step.Args {
			if arg.Present() {
				m[2] += len(arg.String())
			}
		}
	})
	return m
}

// Length counts the steps of a plan as a reader would: every line but expect lines and closing braces.
func Length(plan *interp.Plan) int {
	length := 0
	interp.Walk(plan.Steps, func(step *dsl.Step) {
		if step.Expect == nil {
			length++
		}
	})
	return length
}
