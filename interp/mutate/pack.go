package mutate

import (
	"context"
	"errors"
	"slices"

	"fzfa-trace/interp"
)

// packSizes are those of successive rounds. The last leaves nothing untried.
var packSizes = []int{16, 6, 2, 1}

// pack is mutants that have each passed their first plans alone, and now share one replay of the rest.
// A plan clears a member only if it passes and came to that member's fault. A failure convicts nobody:
// each member then faces that plan alone.
type pack []*hunt

// packs deals hunts out in turn, which keeps apart the neighbours that are likeliest to affect each other.
func packs(hunts []*hunt, size int) []pack {
	dealt := make([]pack, (len(hunts)+size-1)/size)
	for i, h := range hunts {
		at := i % len(dealt)
		for at < len(dealt) && (len(dealt[at]) == size || slices.ContainsFunc(dealt[at], h.overlaps)) {
			at++
		}
		if at == len(dealt) {
			dealt = append(dealt, nil)
		}
		dealt[at] = append(dealt[at], h)
	}
	return slices.DeleteFunc(dealt, func(p pack) bool { return len(p) == 0 })
}

func (h *hunt) overlaps(other *hunt) bool {
	a, b := h.mutant.fault.site, other.mutant.fault.site
	return a.holds(b) || b.holds(a)
}

// run clears what it can. It leaves the rest to a smaller pack once the members fail together but not alone.
func (p pack) run(ctx context.Context, decks []*deck) error {
	if len(p) == 1 {
		return p[0].finish(ctx)
	}
	for _, d := range decks {
		for plans := p.wanted(d, d.plans); len(plans) > 0; plans = p.wanted(d, plans) {
			trials, err := d.replay(ctx, plans[:min(len(plans), batchPlans)], p.setup())
			if errors.Is(err, interp.ErrDefinition) {
				return nil
			}
			if err != nil {
				return err
			}
			plans = plans[len(trials):]
			p.clear(d, trials)
			if at := slices.IndexFunc(trials, failed); at >= 0 {
				if p, err = p.without(ctx, d, trials[at].Plan); err != nil || len(p) == 0 {
					return err
				}
			}
		}
	}
	return nil
}

func (p pack) setup() interp.Setup {
	var mutants []*Mutant
	setup := interp.Setup{}
	for _, h := range p {
		mutants, setup.Timeout = append(mutants, h.mutant), max(setup.Timeout, h.timeout)
	}
	setup.Definition = compiled + together(mutants)
	return setup
}

// wanted returns those of plans that some member has yet to face.
func (p pack) wanted(d *deck, plans []*interp.Plan) []*interp.Plan {
	waiting := map[*interp.Plan]bool{}
	for _, h := range p {
		for _, plan := range h.left[d] {
			waiting[plan] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(plans), func(plan *interp.Plan) bool { return !waiting[plan] })
}

func (p pack) clear(d *deck, trials []interp.Trial) {
	for i, h := range p {
		cleared := map[*interp.Plan]bool{}
		for _, trial := range trials {
			cleared[trial.Plan] = !failed(trial) && slices.Contains(trial.Probes, i)
		}
		h.left[d] = slices.DeleteFunc(h.left[d], func(plan *interp.Plan) bool { return cleared[plan] })
	}
}

// without returns the members that pass a plan alone, or none if they all do.
func (p pack) without(ctx context.Context, d *deck, plan *interp.Plan) (pack, error) {
	var rest pack
	for _, h := range p {
		if at := slices.Index(h.left[d], plan); at >= 0 {
			h.left[d][0], h.left[d][at] = plan, h.left[d][0]
			if err := h.play(ctx, d, 1); err != nil {
				return nil, err
			}
		}
		if h.mutant.Fate == "" {
			rest = append(rest, h)
		}
	}
	if len(rest) == len(p) {
		return nil, nil
	}
	return rest, nil
}
