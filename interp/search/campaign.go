package search

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// Campaign is a number of generated cases for each of some models. Cases are numbered from 1.
type Campaign struct {
	Models []*models.Model
	Seed   uint64
	// Cases is how many each model gets, over all shards. Zero is no limit.
	Cases int
	Steps int
	// Budget ends the campaign early, if it is not zero.
	Budget time.Duration
	// Shard, from 1 to Shards, runs the cases whose number leaves that remainder. Zero Shards runs them all.
	Shard, Shards int
	Setup         interp.Setup
	// UntilFailure ends the campaign soon after the first failure.
	UntilFailure bool
	// Progress, if set, is told of each number of cases done. It must be safe for concurrent use.
	Progress func(cases int)
}

// Summary is what a search found.
type Summary struct {
	Seed    uint64
	Steps   int
	Tallies []*Tally
	Elapsed time.Duration
	// Interrupted is true if the context ended the search, and Abandoned if a hang or a crash did.
	Interrupted, Abandoned bool
}

// Findings lists those of every model.
func (s *Summary) Findings() []*Finding {
	var findings []*Finding
	for _, tally := range s.Tallies {
		findings = append(findings, tally.Findings...)
	}
	return findings
}

// Share returns how many cases of each model this shard runs.
func (c *Campaign) Share() int {
	if c.Cases == 0 {
		return math.MaxInt / 2
	}
	shards, shard := max(1, c.Shards), max(1, c.Shard)
	return (c.Cases + shards - shard) / shards
}

// Run replays the campaign. If ctx ends, it returns what was found until then.
func (c *Campaign) Run(ctx context.Context, runner interp.Runner) (*Summary, error) {
	summary, started := &Summary{Seed: c.Seed, Steps: c.Steps}, time.Now()
	var next atomic.Int64
	var failed atomic.Bool
	// take hands out shares of cases, each model's in turn, so that a budget is spread over them all.
	share := c.shareSize(runner)
	take := func() (model, from, to int) {
		turn := int(next.Add(1) - 1)
		if failed.Load() || c.Budget > 0 && turn >= len(c.Models) && time.Since(started) >= c.Budget {
			return 0, 0, 0
		}
		from = turn / len(c.Models) * share
		return turn % len(c.Models), from, min(from+share, c.Share())
	}
	err := summary.gather(ctx, runner, c.Models, c.Setup, func(ctx context.Context, batchers []*batcher) error {
		generators := make([]*Generator, len(batchers))
		for model, from, to := take(); from < to && ctx.Err() == nil; model, from, to = take() {
			batcher := batchers[model]
			if generators[model] == nil {
				generators[model] = NewGenerator(c.Models[model], batcher.replayer.Planner)
			}
			if err := c.replay(ctx, batcher, generators[model], from, to); err != nil {
				return err
			}
			if c.UntilFailure && len(batcher.tally.Findings) > 0 {
				failed.Store(true)
			}
		}
		return nil
	})
	summary.Elapsed = time.Since(started)
	return summary, err
}

// shareSize is large enough to spread the cost of a request, and small enough to keep every job busy to the end.
func (c *Campaign) shareSize(runner interp.Runner) int {
	for _, model := range c.Models {
		if model.OptIn || model.AlsoLive && runner.Live != interp.ScriptedOnly {
			return 1
		}
	}
	return max(1, min(128, c.Share()/(2*max(1, runner.Jobs))))
}

func (c *Campaign) replay(ctx context.Context, batcher *batcher, generator *Generator, from, to int) error {
	for i := from; i < to; i++ {
		number := i*max(1, c.Shards) + max(1, c.Shard)
		plan, err := generator.Case(c.Seed, number, c.Steps)
		if err == nil {
			err = batcher.add(ctx, number, plan)
		}
		if err != nil {
			return err
		}
	}
	if c.Progress != nil {
		defer c.Progress(to - from)
	}
	return batcher.flush(ctx)
}

// gather runs work once for each job, with a batcher for each model, and merges their tallies.
// It runs one more than that, so that a batch is ready when an Emacs comes free.
func (s *Summary) gather(ctx context.Context, runner interp.Runner, of []*models.Model, setup interp.Setup, work func(context.Context, []*batcher) error) error {
	group, working := errgroup.WithContext(ctx)
	jobs := make([][]*batcher, runner.Jobs+1)
	for job := range jobs {
		setup.Buffers = &interp.Buffers{}
		for _, model := range of {
			jobs[job] = append(jobs[job], newBatcher(runner, model, setup))
		}
		group.Go(func() error { return work(working, jobs[job]) })
	}
	err := group.Wait()
	for i, model := range of {
		s.Tallies = append(s.Tallies, newTally(model))
		for _, batchers := range jobs {
			batchers[i].tally.Applied = batchers[i].replayer.Applied()
			s.Tallies[i].merge(batchers[i].tally)
		}
	}
	if s.Interrupted, s.Abandoned = ctx.Err() != nil, errors.Is(err, errFatal); s.Interrupted || s.Abandoned {
		return nil
	}
	return err
}
