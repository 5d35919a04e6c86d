package mutate

import (
	"context"
	"fmt"
	"slices"
	"sync"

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
	return "no mutant was tried: the unchanged subject fails " + what + ". Make run and fuzz pass first"
}

// baseline shows that everything passes without a fault, and finds the plans that reach each mutant.
func (r *Run) baseline(ctx context.Context, decks []*deck) error {
	if err := r.pass(ctx, decks, "", func(d *deck) []*interp.Plan { return d.plans }); err != nil {
		return err
	}
	var originals string
	for _, function := range r.Brood.functions {
		originals += function.original()
	}
	for _, definition := range []string{originals, compiled + originals} {
		if err := r.pass(ctx, decks, definition, func(d *deck) []*interp.Plan { return d.plans[:min(len(d.plans), quickPlans)] }); err != nil {
			return err
		}
	}
	return r.pass(ctx, decks, compiled+r.Brood.probed(), func(d *deck) []*interp.Plan { return d.plans })
}

// pass replays some plans of each deck, which must not fail, and files each under the mutants whose probes it set off.
func (r *Run) pass(ctx context.Context, decks []*deck, definition string, some func(*deck) []*interp.Plan) error {
	var filing sync.Mutex
	reached := map[*interp.Plan][]int{}
	group, working := r.group(ctx)
	for _, d := range decks {
		for plans := range slices.Chunk(some(d), batchPlans) {
			group.Go(func() error {
				if err := working.Err(); err != nil {
					return err
				}
				trials, err := d.lab.Bench(d.model).Replay(working, plans, interp.Setup{Definition: definition})
				filing.Lock()
				defer filing.Unlock()
				for _, trial := range trials {
					if trial.Failure != nil {
						return &BaselineError{Trial: trial, Reloaded: definition != ""}
					}
					reached[trial.Plan] = trial.Probes
				}
				return err
			})
		}
	}
	err := group.Wait()
	for _, d := range decks {
		for _, plan := range d.plans {
			for _, mutant := range reached[plan] {
				d.reaching[mutant] = append(d.reaching[mutant], plan)
			}
		}
	}
	return err
}
