package qualify

import (
	"fmt"
	"slices"
	"strings"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

func (q *Qualifier) status(contract *catalog.Contract, outcome *Outcome) *ContractOutcome {
	c := &ContractOutcome{Contract: contract, Status: Gap, Open: slices.Clone(contract.Open)}
	if contract.Witness.Path == "" || len(contract.Oracles) == 0 {
		if len(c.Open) == 0 {
			c.Open = []string{"Nothing tests it yet."}
		}
		return c
	}
	if outcome.BaselineFails() {
		c.note("The clean subject fails, so no defect was tried.")
	} else {
		c.weighDefects(q.Runner.Catalog, outcome)
		c.weighVariants(outcome)
	}
	for _, result := range outcome.Witnesses {
		if missing := slices.Concat(result.Missing, result.MissingFields); len(missing) > 0 && slices.Contains(q.loaded[contract.Witness], result.Trace) {
			c.note("The subject lacks %s.", strings.Join(missing, ", "))
		}
	}
	for _, event := range contract.Reach {
		switch {
		case outcome.Reached[event] > 0:
		case slices.ContainsFunc(q.Models, func(m *models.Model) bool { return slices.Contains(m.Orderings, event) }):
			c.Unreached = append(c.Unreached, event)
			c.note("No generated trace reached %s.", event)
		default:
			c.note("No model that was run can reach %s.", event)
		}
	}
	for _, gap := range q.Runner.Catalog.Gaps {
		if gap.Contract == contract && outcome.shows(gap) {
			c.Gaps = append(c.Gaps, gap)
		}
	}
	switch {
	case len(c.Open) > 0:
		c.Status = Partial
	case len(c.Gaps) > 0:
		c.Status = KnownGap
	default:
		c.Status = Qualified
	}
	return c
}

func (c *ContractOutcome) note(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(c.Open, sentence) {
		c.Open = append(c.Open, sentence)
	}
}

func (c *ContractOutcome) weighDefects(cat *catalog.Catalog, outcome *Outcome) {
	for _, oracle := range c.Contract.Oracles {
		if !slices.ContainsFunc(cat.Defects, func(d *catalog.Defect) bool { return d.CaughtBy == oracle }) {
			c.note("No defect names the oracle %s.", oracle.Name)
		}
	}
	for _, defect := range cat.Defects {
		at := slices.IndexFunc(outcome.Defects, func(d *DefectOutcome) bool { return d.Defect == defect })
		switch {
		case !slices.Contains(c.Contract.Oracles, defect.CaughtBy):
		case at < 0 && !slices.ContainsFunc(defect.CaughtBy.Models, func(m *models.Model) bool { return !m.OptIn }):
			// An opt-in model checks a contract a second time. Leaving it out takes nothing from the first.
		case at < 0 || outcome.Defects[at].Witness == Skipped:
			c.note("The defect %s was not tried.", defect.Name)
		case outcome.Defects[at].Fails():
			c.note("The defect %s was not rejected by %s.", defect.Name, defect.CaughtBy.Name)
		}
	}
}

func (c *ContractOutcome) weighVariants(outcome *Outcome) {
	for _, v := range outcome.Variants {
		if v.Rejected == nil {
			continue
		}
		for _, oracle := range v.Rejected.Failure.Oracles() {
			if slices.Contains(c.Contract.Oracles, oracle) {
				c.note("The oracle %s rejects the variant %s.", oracle.Name, v.Variant.Name)
			}
		}
	}
}

// shows reports whether the clean subject showed a known gap anywhere in the baseline.
func (o *Outcome) shows(gap *catalog.Gap) bool {
	inWitness := slices.ContainsFunc(o.Witnesses, func(r *interp.Result) bool {
		return slices.ContainsFunc(r.Gaps, func(hit interp.GapHit) bool { return hit.Gap == gap && !hit.Resolved })
	})
	return inWitness || slices.ContainsFunc(o.Campaign.Tallies, func(t *search.Tally) bool { return t.Known[gap] > 0 })
}
