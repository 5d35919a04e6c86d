package mutate

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// Run tries a set against replays and a campaign.
type Run struct {
	Runner  interp.Runner
	Set     *Set
	Replays []interp.Job
	// Models, Seed, Cases and Steps are as in a search.Campaign.
	Models       []*models.Model
	Seed         uint64
	Cases, Steps int
	// Progress, if set, is told of each number of mutants done. It must be safe for concurrent use.
	Progress func(mutants int)
}

// Do gives each mutant its fate. If ctx ends after the baseline, it returns those that have one.
// The error is a *BaselineError if a trace fails without any fault.
func (r *Run) Do(ctx context.Context) (*Outcome, error) {
	if len(r.Set.Mutants) == 0 {
		return &Outcome{}, nil
	}
	started := time.Now()
	decks, err := r.deal(ctx)
	if err == nil {
		err = r.baseline(ctx, decks)
	}
	if err != nil {
		return nil, err
	}
	if err := r.huntAll(ctx, decks); err != nil && ctx.Err() == nil {
		return nil, err
	}
	tried := slices.DeleteFunc(slices.Clone(r.Set.Mutants), func(m *Mutant) bool { return m.Fate == "" })
	return &Outcome{Mutants: tried, Untried: len(r.Set.Mutants) - len(tried), Absent: r.Set.Absent, Elapsed: time.Since(started)}, nil
}

func (r *Run) huntAll(ctx context.Context, decks []*deck) error {
	decided := func() {
		if r.Progress != nil {
			r.Progress(1)
		}
	}
	hunts := make([]*hunt, len(r.Set.Mutants))
	for i, mutant := range r.Set.Mutants {
		hunts[i] = newHunt(mutant, i, decks, decided)
	}
	err := forEach(ctx, r.Runner.Jobs, hunts, func(ctx context.Context, h *hunt) error { return h.begin(ctx) })
	for _, size := range packSizes {
		if hunts = slices.DeleteFunc(hunts, (*hunt).over); err == nil {
			err = forEach(ctx, r.Runner.Jobs, packs(hunts, size), func(ctx context.Context, p pack) error { return p.run(ctx, decks) })
		}
	}
	return err
}

// forEach works on so many items at once, until there is an error.
func forEach[T any](ctx context.Context, jobs int, items []T, work func(context.Context, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, jobs))
	for _, item := range items {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return work(ctx, item)
		})
	}
	return group.Wait()
}
