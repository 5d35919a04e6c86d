package qualify

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

// variantSeeds is how many generated cases of each model a variant must pass.
const variantSeeds = 300

// VariantOutcome is what came of one lawful change.
type VariantOutcome struct {
	Variant *catalog.Variant
	// Traces counts the witnesses and cases that passed, and Triggered is true if the change made a difference in any.
	Traces    int
	Triggered bool
	// Rejected is a trace that failed, as small as it could be made. It is nil if none did.
	Rejected *interp.Trial
}

// Fails reports whether an oracle has rejected the variant. One that was never triggered has shown nothing, and does not fail.
func (v *VariantOutcome) Fails() bool { return v.Rejected != nil }

// variants tries each variant of the models, on the witnesses that the clean subject has passed and on generated cases.
func (q *Qualifier) variants(ctx context.Context, witnesses []*interp.Result) ([]*VariantOutcome, error) {
	var outcomes []*VariantOutcome
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, q.Runner.Jobs))
	for _, variant := range q.Runner.Catalog.Variants {
		among := slices.DeleteFunc(slices.Clone(q.Models), func(m *models.Model) bool { return !m.In(variant.Models) })
		if len(among) > 0 {
			outcome := &VariantOutcome{Variant: variant}
			outcomes = append(outcomes, outcome)
			group.Go(func() error { return outcome.try(ctx, q.Runner, among, witnesses) })
		}
	}
	return outcomes, group.Wait()
}

func (v *VariantOutcome) try(ctx context.Context, runner interp.Runner, among []*models.Model, witnesses []*interp.Result) error {
	runner.Strict = false
	setup := interp.Setup{Defect: v.Variant.Inject}
	for _, model := range among {
		replayer := runner.Replayer(model)
		plans, err := variantPlans(replayer, witnesses)
		if err != nil {
			return err
		}
		trials, err := replayer.Replay(ctx, plans, setup)
		if err != nil {
			return err
		}
		for _, trial := range trials {
			if trial.Failure != nil {
				ctx, cancel := context.WithTimeout(ctx, shrinkBudget)
				defer cancel()
				trial, err = search.Shrink(ctx, runner, setup, trial, trial.Failure.Causes()[0])
				v.Rejected = &trial
				return err
			}
			v.Traces, v.Triggered = v.Traces+1, v.Triggered || trial.Triggered
		}
	}
	return nil
}

// variantPlans returns the plans of the replayer's model that its subject can replay.
func variantPlans(replayer *interp.Replayer, witnesses []*interp.Result) ([]*interp.Plan, error) {
	var plans []*interp.Plan
	for _, witness := range witnesses {
		if witness.Trace.Model.Name == replayer.Model.Name {
			plans = append(plans, witness.Plan)
		}
	}
	generator := search.NewGenerator(replayer.Model, replayer.Planner)
	for number := 1; number <= caseCount(replayer.Model, variantSeeds); number++ {
		plan, err := generator.Case(seed, number, caseSteps)
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan)
	}
	return slices.DeleteFunc(plans, func(plan *interp.Plan) bool { return len(replayer.Missing(plan)) > 0 }), nil
}
