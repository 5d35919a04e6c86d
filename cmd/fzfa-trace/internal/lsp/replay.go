package lsp

import (
	"context"
	"errors"
	"iter"
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
)

// plans plays each order of a trace on its model, as far as that order goes.
func plans(ctx context.Context, trace *dsl.Trace) iter.Seq[*interp.Plan] {
	return func(yield func(*interp.Plan) bool) {
		planner := interp.NewPlanner(trace.Model, nil)
		for order := range trace.Orders() {
			if plan := playable(ctx, planner, trace, order); plan == nil || !yield(plan) {
				return
			}
		}
	}
}

// playable plans the steps above the first that the model refuses. It returns nil once ctx is done.
func playable(ctx context.Context, planner *interp.Planner, trace *dsl.Trace, order []dsl.Step) *interp.Plan {
	for ctx.Err() == nil {
		plan, err := planner.Plan(trace, order)
		refused, ok := errors.AsType[*interp.StepError](err)
		if !ok {
			return plan
		}
		order = order[:slices.IndexFunc(order, func(outer dsl.Step) bool {
			return firstStep([]dsl.Step{outer}, func(step *dsl.Step) bool { return step.Origin == refused.Step.Origin }) != nil
		})]
	}
	return nil
}

func firstStep(steps []dsl.Step, accept func(*dsl.Step) bool) (found *dsl.Step) {
	interp.Walk(steps, func(step *dsl.Step) {
		if found == nil && accept(step) {
			found = step
		}
	})
	return found
}
