package mutate

import (
	"context"
	"fmt"
	"slices"

	"fzfa-trace/interp"
)

// BaselineError says that a trace fails without any fault, so that no failure could be blamed on one.
type BaselineError struct {
	Trial interp.Trial
	// Reloaded is true if the subject passes as it stands, and fails once its definitions are loaded again.
	Reloaded bool
}

func (e *BaselineError) Error() string {
	trace := e.Trial.Plan.Trace
	what := fmt.Sprintf("%q (%s)", trace.Name, e.Trial.Failure.Causes()[0])
	if trace.Range.Filename != "" {
		what += fmt.Sprintf(" at %s:%d", trace.Range.Filename, trace.Range.Start.Line)
	}
	if e.Reloaded {
		return "no mutant was tried: with its functions loaded again unchanged, the subject fails " + what +
			". One of them may depend on its place in the file, or be redefined later"
	}
	return "no mutant was tried: without any fault, the subject fails " + what + ". Make run and fuzz pass first"
}

// baseline shows that everything passes without a fault, and finds the plans that reach each mutant.
func (r *Run) baseline(ctx context.Context, decks []*deck) error {
	if err := r.pass(ctx, decks, "", func(d *deck) []*interp.Plan { return d.plans }); err != nil {
		return err
	}
	var originals string
	for _, function := range r.Set.functions {
		originals += function.original()
	}
	for _, definition := range []string{originals, compiled + originals} {
		if err := r.pass(ctx, decks, definition, func(d *deck) []*interp.Plan { return d.plans[:min(len(d.plans), quickPlans)] }); err != nil {
			return err
		}
	}
	return r.pass(ctx, decks, compiled+r.Set.probed(), func(d *deck) []*interp.Plan { return d.plans })
}

// pass replays some plans of each deck, which must not fail, and files each under the mutants whose probes it set off.
func (r *Run) pass(ctx context.Context, decks []*deck, definition string, some func(*deck) []*interp.Plan) error {
	type batch struct {
		*deck
		some []*interp.Plan
		// probes has those of each plan. The histories are too large to keep.
		probes [][]int
	}
	var batches []*batch
	for _, d := range decks {
		for plans := range slices.Chunk(some(d), batchPlans) {
			batches = append(batches, &batch{deck: d, some: plans})
		}
	}
	err := forEach(ctx, r.Runner.Jobs, batches, func(ctx context.Context, b *batch) error {
		trials, err := b.replay(ctx, b.some, interp.Setup{Definition: definition})
		for _, trial := range trials {
			if failed(trial) {
				return &BaselineError{Trial: trial, Reloaded: definition != ""}
			}
			b.probes = append(b.probes, trial.Probes)
		}
		return err
	})
	for _, b := range batches {
		for i, probes := range b.probes {
			for _, mutant := range probes {
				b.reaching[mutant] = append(b.reaching[mutant], b.some[i])
			}
		}
	}
	return err
}
