package qualify

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

// A qualification always uses the same cases, so that its outcome is the subject's and not luck's.
const (
	seed          = 1
	caseSteps     = 40
	reachSeeds    = 2000
	defectSeeds   = 5000
	baselineSeeds = 1000
	// liveSeeds leaves over a thousand cases that can run in a terminal.
	liveSeeds    = 1400
	shrinkBudget = 5 * time.Second
)

// caseCount cuts a number of cases down for a model whose cases are slow.
func caseCount(model *models.Model, cases int) int {
	if model.OptIn {
		return cases / 100
	}
	return cases
}

// Qualifier qualifies the oracles of some models.
type Qualifier struct {
	Runner interp.Runner
	Models []*models.Model
	// Witness reads the traces of a witness file.
	Witness func(catalog.Witness) ([]*dsl.Trace, error)
	// Live has the baseline hold the scripted surroundings to the real ones.
	Live bool

	loaded map[catalog.Witness][]*dsl.Trace
}

// traces returns those of a witness that belong to the models in question.
func (q *Qualifier) traces(witness catalog.Witness) ([]*dsl.Trace, error) {
	traces, ok := q.loaded[witness]
	if ok || witness.Path == "" {
		return traces, nil
	}
	traces, err := q.Witness(witness)
	traces = slices.DeleteFunc(traces, func(t *dsl.Trace) bool { return !t.Model.In(q.Models) })
	if q.loaded == nil {
		q.loaded = map[catalog.Witness][]*dsl.Trace{}
	}
	q.loaded[witness] = traces
	return traces, err
}

// SelfTest tries each defect of the models on its witness. It opens a campaign.
func (q *Qualifier) SelfTest(ctx context.Context) ([]*DefectOutcome, error) {
	return q.defects(ctx, false)
}

// Pursue tries on generated traces each defect of a self-test whose witness the subject's changes have blunted.
// That is slow, and is no use once the subject has failed by itself.
func (q *Qualifier) Pursue(ctx context.Context, outcomes []*DefectOutcome) error {
	runner := q.Runner
	runner.Strict = false
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, runner.Jobs))
	for _, outcome := range outcomes {
		if outcome.Fails() {
			group.Go(func() error { return outcome.search(ctx, runner) })
		}
	}
	return group.Wait()
}

// defects tries each defect that has a witness in the models, and if asked, needs generated traces to reject it too.
func (q *Qualifier) defects(ctx context.Context, generated bool) ([]*DefectOutcome, error) {
	runner := q.Runner
	runner.Strict = false
	outcomes := make([]*DefectOutcome, len(runner.Catalog.Defects))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, runner.Jobs))
	for i, defect := range runner.Catalog.Defects {
		watched := func(model *models.Model) bool { return model.In(defect.CaughtBy.Models) }
		if !slices.ContainsFunc(q.Models, watched) {
			continue
		}
		traces, err := q.traces(defect.Witness)
		traces = slices.DeleteFunc(slices.Clone(traces), func(t *dsl.Trace) bool { return !watched(t.Model) })
		if err != nil || len(traces) > 0 {
			group.Go(func() error {
				if err == nil {
					outcomes[i], err = tryDefect(ctx, runner, defect, traces)
				}
				if err == nil && outcomes[i].Witness != Skipped && generated {
					outcomes[i].both = true
					err = outcomes[i].search(ctx, runner)
				}
				return err
			})
		}
	}
	err := group.Wait()
	return slices.DeleteFunc(outcomes, func(d *DefectOutcome) bool { return d == nil || len(models.Extras(d.Missing)) > 0 }), err
}

// Unproven names the oracles of the models that no defect names, and so have not been shown able to fail.
func (q *Qualifier) Unproven() []string {
	var names []string
	for _, oracle := range q.Runner.Catalog.Oracles {
		inUse := slices.ContainsFunc(q.Models, func(m *models.Model) bool { return m.In(oracle.Models) })
		if inUse && !slices.ContainsFunc(q.Runner.Catalog.Defects, func(d *catalog.Defect) bool { return d.CaughtBy == oracle }) {
			names = append(names, oracle.Name)
		}
	}
	return names
}

// Unwatched names the public fields that no oracle reads, in the models that record no events and so have nothing else to judge.
func (q *Qualifier) Unwatched() []string {
	var names []string
	for _, model := range q.Models {
		read := q.Runner.Catalog.Rules(model).Reads()
		for i, field := range model.Fields {
			if len(model.Events) == 0 && i > models.InsideField && !field.Fact && !field.Private && !slices.Contains(read, i) {
				names = append(names, model.Name+" "+field.Name)
			}
		}
	}
	return names
}

// Run does a whole qualification. If the clean subject fails, no defect is tried: it could prove nothing.
func (q *Qualifier) Run(ctx context.Context) (*Outcome, error) {
	outcome := &Outcome{Seeds: reachSeeds, Reached: map[models.Ordering]int{}, Unwatched: q.Unwatched()}
	if err := q.baseline(ctx, outcome); err != nil {
		return nil, err
	}
	for _, model := range q.Models {
		generator := search.NewGenerator(model, interp.NewPlanner(model, nil))
		for number := 1; number <= reachSeeds; number++ {
			plan, err := generator.Case(seed, number, caseSteps)
			if err != nil {
				return nil, fmt.Errorf("case %d of the %s model: %w", number, model.Name, err)
			}
			search.CountOrderings(outcome.Reached, plan)
		}
	}
	if !outcome.BaselineFails() {
		var err error
		if outcome.Defects, err = q.defects(ctx, true); err != nil {
			return nil, err
		}
		if outcome.Variants, err = q.variants(ctx, outcome.Witnesses); err != nil {
			return nil, err
		}
	}
	for _, contract := range q.Runner.Catalog.Contracts {
		if contract.Witness.Path == "" || len(q.loaded[contract.Witness]) > 0 {
			outcome.Contracts = append(outcome.Contracts, q.status(contract, outcome))
		}
	}
	return outcome, ctx.Err()
}

func (q *Qualifier) baseline(ctx context.Context, outcome *Outcome) error {
	var witnesses []catalog.Witness
	for _, contract := range q.Runner.Catalog.Contracts {
		witnesses = append(witnesses, contract.Witness)
	}
	for _, defect := range q.Runner.Catalog.Defects {
		witnesses = append(witnesses, defect.Witness)
	}
	var jobs []interp.Job
	for i, witness := range witnesses {
		traces, err := q.traces(witness)
		if err != nil {
			return err
		}
		for _, trace := range traces {
			if slices.Index(witnesses, witness) == i {
				jobs = append(jobs, interp.Job{Trace: trace, Catalog: q.Runner.Catalog})
			}
		}
	}
	var err error
	runner := q.Runner
	if q.Live {
		runner.Live = interp.LiveAlike
	}
	if outcome.Witnesses, err = runner.Run(ctx, jobs, interp.Setup{}); err != nil {
		return err
	}
	// A built-in trace that needs an extra which nobody has supplied was not asked for, unless its model needs that too.
	outcome.Witnesses = slices.DeleteFunc(outcome.Witnesses, func(r *interp.Result) bool {
		return len(models.Extras(r.Missing)) > 0 && len(models.Extras(r.Trace.Model.Needs)) == 0 && strings.HasPrefix(r.Trace.File.Path, suite.Builtin)
	})
	outcome.Campaign = &search.Summary{Seed: seed, Steps: caseSteps}
	for _, model := range q.Models {
		campaign := search.Campaign{Models: []*models.Model{model}, Seed: seed, Cases: caseCount(model, baselineSeeds), Steps: caseSteps}
		if q.Live && model.AlsoLive {
			campaign.Cases = liveSeeds
		}
		summary, err := campaign.Run(ctx, runner)
		if err != nil {
			return err
		}
		outcome.Campaign.Tallies = append(outcome.Campaign.Tallies, summary.Tallies...)
		outcome.Campaign.Elapsed += summary.Elapsed
	}
	return nil
}
