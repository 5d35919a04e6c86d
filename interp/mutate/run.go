package mutate

import (
	"context"
	"fmt"
	"slices"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// Run tries a brood against replays and a campaign.
type Run struct {
	Lab     interp.Lab
	Brood   *Brood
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
	started := time.Now()
	decks, err := r.deal(ctx)
	if err == nil {
		err = r.baseline(ctx, decks)
	}
	if err != nil {
		return nil, err
	}
	group, working := r.group(ctx)
	for i, mutant := range r.Brood.Mutants {
		group.Go(func() error {
			if err := newHunt(mutant, i, decks).run(working); err != nil {
				return fmt.Errorf("%s:%d: %s: %w", mutant.File, mutant.Line, mutant.Change, err)
			}
			if r.Progress != nil {
				r.Progress(1)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil && ctx.Err() == nil {
		return nil, err
	}
	tried := slices.DeleteFunc(slices.Clone(r.Brood.Mutants), func(m *Mutant) bool { return m.Fate == "" })
	return &Outcome{Mutants: tried, Untried: len(r.Brood.Mutants) - len(tried), Absent: r.Brood.Absent, Elapsed: time.Since(started)}, nil
}
