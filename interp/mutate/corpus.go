package mutate

import (
	"context"
	"fmt"
	"slices"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

// deck is plans that can be replayed together. They are planned once, and serve every mutant.
type deck struct {
	runner interp.Runner
	model  *models.Model
	plans  []*interp.Plan
	// reaching has, for each mutant, the plans in which it would make a difference.
	reaching [][]*interp.Plan
}

// deal plans the replays and the campaign, without what the subject lacks a seam for.
func (r *Run) deal(ctx context.Context) ([]*deck, error) {
	replays, err := r.dealReplays()
	if err != nil {
		return nil, err
	}
	var generated []*deck
	for _, model := range r.Models {
		generated = append(generated, r.newDeck(r.Runner.Catalog, model))
	}
	return append(replays, generated...), forEach(ctx, r.Runner.Jobs, generated, r.generate)
}

// newDeck is never strict: a known gap is the subject's fault, and not a mutant's.
func (r *Run) newDeck(cat *catalog.Catalog, model *models.Model) *deck {
	runner := r.Runner
	runner.Catalog, runner.Strict = cat, false
	return &deck{runner: runner, model: model, reaching: make([][]*interp.Plan, len(r.Set.Mutants))}
}

func (d *deck) add(replayer *interp.Replayer, plan *interp.Plan) {
	if len(replayer.Missing(plan)) == 0 {
		d.plans = append(d.plans, plan)
	}
}

func (r *Run) dealReplays() ([]*deck, error) {
	var decks []*deck
	for _, job := range r.Replays {
		at := slices.IndexFunc(decks, func(d *deck) bool { return d.model == job.Trace.Model && d.runner.Catalog == job.Catalog })
		if at < 0 {
			at, decks = len(decks), append(decks, r.newDeck(job.Catalog, job.Trace.Model))
		}
		replayer := decks[at].runner.Replayer(job.Trace.Model)
		for order := range job.Trace.Orders() {
			plan, err := replayer.Plan(job.Trace, order)
			if err != nil {
				return nil, err
			}
			decks[at].add(replayer, plan)
		}
		replayer.Close()
	}
	return decks, nil
}

func (r *Run) generate(ctx context.Context, d *deck) error {
	replayer := d.runner.Replayer(d.model)
	replayer.Trim()
	generator := search.NewGenerator(d.model, replayer.Planner)
	for number := 1; number <= r.Cases && ctx.Err() == nil; number++ {
		plan, err := generator.Case(r.Seed, number, r.Steps)
		if err != nil {
			return err
		}
		plan.Trace.Name = fmt.Sprintf("%s, seed %d, case %d", d.model.Name, r.Seed, number)
		d.add(replayer, plan)
	}
	return ctx.Err()
}
