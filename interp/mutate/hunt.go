package mutate

import (
	"context"
	"errors"
	"slices"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
)

const (
	// Most mutants fall to their first few plans. Only one that outlives quickPlans of each deck is worth compiling.
	firstPlans = 4
	quickPlans = 32
	batchPlans = 256
	// compiled, before a definition, asks the worker to compile it.
	compiled = ":compile "

	// patience is how long a mutant first gets for a request, and slack how many times the original's time it always gets.
	patience     = time.Second
	slack        = 4
	shrinkBudget = 3 * time.Second
)

// hunt is the search for a trace that catches one mutant.
type hunt struct {
	mutant     *Mutant
	definition string
	hands      []*hand
	// loading is "" or compiled.
	loading string
	timeout time.Duration
}

// hand is the plans of a deck that reach the mutant and have yet to be replayed.
type hand struct {
	lab   interp.Lab
	bench *interp.Bench
	plans []*interp.Plan
}

func newHunt(mutant *Mutant, index int, decks []*deck) *hunt {
	h := &hunt{mutant: mutant, definition: mutant.Definition(), timeout: patience}
	for _, d := range decks {
		if plans := d.reaching[index]; len(plans) > 0 {
			mutant.Reached += len(plans)
			h.hands = append(h.hands, &hand{d.lab, d.lab.Bench(d.model), plans})
		}
	}
	return h
}

// run takes plans from each hand in turn, since any model may be the one that sees the fault.
func (h *hunt) run(ctx context.Context) error {
	for size := firstPlans; len(h.hands) > 0; size = min(8*size, batchPlans) {
		if size > quickPlans {
			h.loading = compiled
		}
		for _, hand := range h.hands {
			if err := h.play(ctx, hand, size); err != nil || h.mutant.Fate != "" {
				return err
			}
		}
		h.hands = slices.DeleteFunc(h.hands, func(hand *hand) bool { return len(hand.plans) == 0 })
	}
	h.mutant.Fate = Missed
	return nil
}

func (h *hunt) setup() interp.Setup {
	return interp.Setup{Definition: h.loading + h.definition, Timeout: h.timeout}
}

func (h *hunt) play(ctx context.Context, hand *hand, size int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	trials, err := hand.bench.Replay(ctx, hand.plans[:min(size, len(hand.plans))], h.setup())
	if errors.Is(err, interp.ErrDefinition) {
		h.mutant.Fate = Unviable
		return nil
	}
	if err != nil {
		return err
	}
	at := slices.IndexFunc(trials, func(t interp.Trial) bool { return t.Failure != nil })
	switch {
	case at < 0:
		hand.plans = hand.plans[len(trials):]
		return nil
	case hung(trials[at]):
		hand.plans = hand.plans[at:]
		return h.weighHang(ctx, hand, trials[at].Plan)
	default:
		return h.convict(ctx, hand, trials[at])
	}
}

func hung(trial interp.Trial) bool {
	return trial.Failure.Accident != nil && trial.Failure.Accident.Kind == interp.Hung
}

// control replays a plan with the function loaded as the mutant was, but unchanged.
func (h *hunt) control(ctx context.Context, hand *hand, plan *interp.Plan) (interp.Trial, error) {
	trials, err := hand.bench.Replay(ctx, []*interp.Plan{plan}, interp.Setup{Definition: h.loading + h.mutant.function.original()})
	if err != nil {
		return interp.Trial{}, err
	}
	return trials[0], nil
}

// weighHang tells a hang from a busy machine, on which the original is slow too and the mutant gets longer.
func (h *hunt) weighHang(ctx context.Context, hand *hand, plan *interp.Plan) error {
	started := time.Now()
	control, err := h.control(ctx, hand, plan)
	switch fair := slack * time.Since(started); {
	case err != nil:
		return err
	case control.Failure != nil:
		return &BaselineError{Trial: control, Reloaded: true}
	case fair > h.timeout:
		h.timeout = 2 * fair
	default:
		h.mutant.Fate = TimedOut
	}
	return nil
}

// convict shrinks a failure. It counts only on a trace that the original passes, and shrinking can leave those.
func (h *hunt) convict(ctx context.Context, hand *hand, failed interp.Trial) error {
	cause := failed.Failure.Causes()[0]
	shrinking, cancel := context.WithTimeout(ctx, shrinkBudget)
	defer cancel()
	shrunk, err := search.Shrink(shrinking, hand.lab, h.setup(), failed, cause)
	if err != nil {
		return err
	}
	var control interp.Trial
	for _, trial := range []interp.Trial{shrunk, failed} {
		if control, err = h.control(ctx, hand, trial.Plan); err != nil {
			return err
		}
		if control.Failure == nil {
			h.mutant.Fate, h.mutant.Cause = Caught, cause
			h.mutant.Smallest, err = search.Present(hand.bench.Model, trial.Plan.Steps, trial.Failure)
			return err
		}
	}
	return &BaselineError{Trial: control, Reloaded: true}
}
