package mutate

import (
	"context"
	"errors"
	"fmt"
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
	mutant *Mutant
	decks  []*deck
	// left has the plans of each deck that reach the mutant, and that it has yet to pass.
	left map[*deck][]*interp.Plan
	// loading is "" or compiled.
	loading string
	timeout time.Duration
	// decided is called when the mutant gets its fate.
	decided func()
}

func newHunt(mutant *Mutant, index int, decks []*deck, decided func()) *hunt {
	h := &hunt{mutant: mutant, decks: decks, left: map[*deck][]*interp.Plan{}, timeout: patience, decided: decided}
	for _, d := range decks {
		h.left[d] = d.reaching[index]
		mutant.Reached += len(h.left[d])
	}
	return h
}

func (h *hunt) decide(fate Fate) {
	h.mutant.Fate = fate
	h.decided()
}

// over reports whether the mutant has a fate. One that has passed every plan is missed.
func (h *hunt) over() bool {
	if h.mutant.Fate == "" && !slices.ContainsFunc(h.decks, func(d *deck) bool { return len(h.left[d]) > 0 }) {
		h.decide(Missed)
	}
	return h.mutant.Fate != ""
}

// round takes plans from each deck in turn, since any model may be the one that sees the fault.
func (h *hunt) round(ctx context.Context, size int) error {
	for _, d := range h.decks {
		if h.mutant.Fate == "" && len(h.left[d]) > 0 {
			if err := h.play(ctx, d, size); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *hunt) begin(ctx context.Context) error {
	if err := h.round(ctx, firstPlans); err != nil {
		return err
	}
	return h.round(ctx, quickPlans)
}

func (h *hunt) finish(ctx context.Context) (err error) {
	for h.loading = compiled; err == nil && !h.over(); {
		err = h.round(ctx, batchPlans)
	}
	return err
}

func (h *hunt) setup() interp.Setup {
	return interp.Setup{Definition: h.loading + h.mutant.Definition(), Timeout: h.timeout}
}

// play replays the next plans of a deck with the mutant alone.
func (h *hunt) play(ctx context.Context, d *deck, size int) error {
	plans := h.left[d]
	trials, err := d.replay(ctx, plans[:min(size, len(plans))], h.setup())
	switch at := slices.IndexFunc(trials, failed); {
	case errors.Is(err, interp.ErrDefinition):
		h.decide(Unviable)
		return nil
	case err != nil:
	case at < 0:
		h.left[d] = plans[len(trials):]
	case hung(trials[at]):
		h.left[d] = plans[at:]
		err = h.weighHang(ctx, d, plans[at])
	default:
		err = h.convict(ctx, d, trials[at])
	}
	if err != nil {
		return fmt.Errorf("%s:%d: %s: %w", h.mutant.File, h.mutant.Line, h.mutant.Change, err)
	}
	return nil
}

// replay gives a large batch more than the timeout of a few plans, since running out costs an Emacs.
func (d *deck) replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Trial, error) {
	setup.Timeout *= time.Duration(1 + len(plans)/(2*quickPlans))
	replayer := d.runner.Replayer(d.model)
	defer replayer.Close()
	return replayer.Replay(ctx, plans, setup)
}

func failed(trial interp.Trial) bool { return trial.Failure != nil }

func hung(trial interp.Trial) bool {
	return trial.Failure.Crash != nil && trial.Failure.Crash.Kind == interp.Hung
}

// control replays a plan with the function loaded as the mutant was, but unchanged.
func (h *hunt) control(ctx context.Context, d *deck, plan *interp.Plan) (interp.Trial, error) {
	trials, err := d.replay(ctx, []*interp.Plan{plan}, interp.Setup{Definition: h.loading + h.mutant.function.original()})
	if err != nil {
		return interp.Trial{}, err
	}
	return trials[0], nil
}

// weighHang tells a hang from a busy machine, on which the original is slow too and the mutant gets longer.
func (h *hunt) weighHang(ctx context.Context, d *deck, plan *interp.Plan) error {
	started := time.Now()
	control, err := h.control(ctx, d, plan)
	switch fair := slack * time.Since(started); {
	case err != nil:
		return err
	case control.Failure != nil:
		return &BaselineError{Trial: control, Reloaded: true}
	case fair > h.timeout:
		h.timeout = 2 * fair
	default:
		h.decide(TimedOut)
	}
	return nil
}

// convict shrinks a failure. It counts only on a trace that the original passes, and shrinking can leave those.
func (h *hunt) convict(ctx context.Context, d *deck, first interp.Trial) error {
	cause := first.Failure.Causes()[0]
	shrinking, cancel := context.WithTimeout(ctx, shrinkBudget)
	defer cancel()
	shrunk, err := search.Shrink(shrinking, d.runner, h.setup(), first, cause)
	if err != nil {
		return err
	}
	var control interp.Trial
	for _, trial := range []interp.Trial{shrunk, first} {
		if control, err = h.control(ctx, d, trial.Plan); err != nil {
			return err
		}
		if control.Failure == nil {
			h.mutant.Cause = cause
			h.decide(Caught)
			h.mutant.Smallest, err = search.Present(d.model, trial.Plan.Steps)
			return err
		}
	}
	return &BaselineError{Trial: control, Reloaded: true}
}
