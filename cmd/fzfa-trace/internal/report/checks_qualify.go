package report

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

func (b *builder) qualification() {
	q := b.Qualification
	if q == nil {
		return
	}
	for _, result := range q.Witnesses {
		b.replayed(b.trace(traceKind, result))
	}
	b.search(q.Campaign)
	b.defects(q.Defects)
	b.variants(q.Variants)
	b.unwatched(q.Unwatched)
	b.reach(q)
}

func (b *builder) reach(q *qualify.Outcome) {
	checks := map[models.Ordering]*check{}
	for _, contract := range q.Contracts {
		for _, event := range contract.Contract.Reach {
			if checks[event] == nil && q.Reached[event] > 0 {
				checks[event] = b.add(eventKind, string(event), interp.Passed,
					fmt.Sprintf("%s over %s of each model", Plural(q.Reached[event], "time"), Plural(q.Seeds, "seed")))
			}
		}
		for _, event := range contract.Unreached {
			if checks[event] == nil {
				checks[event] = b.add(eventKind, string(event), interp.Failed, "no generated trace reached this event, which "+contract.Contract.ID+" needs")
			}
		}
	}
}

const strayWitness = "a defect's witness did not come to its ordering"

func (b *builder) defects(outcomes []*qualify.DefectOutcome) {
	for _, d := range outcomes {
		oracle := d.Defect.CaughtBy.Name
		switch {
		case d.Counts():
			c := b.add(defectKind, d.Defect.Name, interp.Passed, "by "+oracle)
			if plan := d.Smallest.Plan; plan != nil && d.Witness == qualify.Rejected {
				c.Message += fmt.Sprintf(": its witness, and %s case %d in %s", d.Model.Name, d.Case, Plural(search.Length(plan), "step"))
				if b.drawAll {
					c.Trace = unplaced(newTimeline(&interp.Result{Trace: plan.Trace, Catalog: b.Catalog, Trial: d.Smallest, Orders: 1}))
				}
			}
		case d.Fails():
			c := b.add(defectKind, d.Defect.Name, interp.Failed, fmt.Sprintf("must be rejected by %s%s. Its witness: %s", oracle, onFields(d.Defect.Fields), d.Witness))
			if d.Generated != "" {
				c.Message += ". Generated traces: " + string(d.Generated)
			}
			// A subject that fails by itself confounds its defects, and its own failure is the news.
			c.explained = len(b.Findings) > 0
		default:
			c := b.add(defectKind, d.Defect.Name, interp.Skipped, cmp.Or(lacking(d.Missing...), strayWitness))
			if len(d.Missing) == 0 {
				b.untested(c, strayWitness, untestedAdvice[interp.MissedOrdering])
			} else if len(models.Extras(d.Missing)) == 0 {
				b.lacks(c, d.Missing)
			}
		}
	}
}

func (b *builder) variants(outcomes []*qualify.VariantOutcome) {
	for _, v := range outcomes {
		switch trial := v.Rejected; {
		case trial != nil:
			result := &interp.Result{Trace: trial.Plan.Trace, Catalog: b.Catalog, Trial: *trial, Orders: 1}
			b.add(variantKind, v.Variant.Name, interp.Failed, "this lawful change must pass, but: "+headline(result)).Trace = unplaced(newTimeline(result))
		case v.Triggered:
			b.add(variantKind, v.Variant.Name, interp.Passed, "in "+Plural(v.Traces, "trace"))
		default:
			b.add(variantKind, v.Variant.Name, interp.Skipped, "it changed nothing in this subject")
		}
	}
}

func (b *builder) mutation() {
	if b.Mutation == nil {
		return
	}
	if untried := b.Mutation.Untried; untried > 0 {
		b.add(commandKind, b.Command, Interrupted, "left "+Plural(untried, "mutant")+" untried")
	}
	if len(b.Missing) > 0 {
		b.lacks(b.add(commandKind, b.Command, interp.Skipped, "left out some traces: "+lacking(b.Missing...)), b.Missing)
	}
	if len(b.Mutation.Mutants)+b.Mutation.Untried == 0 && len(b.LeftOut) > 0 {
		const none = "code has changed, but no fault can be made in it"
		b.untested(b.add(commandKind, b.Command, interp.Skipped, none), none, "Show with a trace of your own that the change is tested.")
	}
	for _, mutant := range b.Mutation.Mutants {
		b.ran = true
		c := b.add(mutantKind, mutant.Function+": "+mutant.Change, interp.Skipped, "")
		c.Fate, c.Place = mutant.Fate, &place{mutant.File, mutant.Line, mutant.Column}
		switch mutant.Fate {
		case mutate.Caught:
			c.Status, c.Message = interp.Passed, "by "+mutant.Cause.String()
		case mutate.Missed:
			c.Status, c.Message = interp.Failed, "no trace comes here in a state where this makes a difference"
			if mutant.Reached > 0 {
				c.Message = "it makes a difference in " + Plural(mutant.Reached, "trace") + ", which no oracle sees"
			}
		case mutate.Unviable:
			c.Message = "the changed definition cannot be loaded"
		case mutate.TimedOut:
			c.Message = "the subject hung"
		}
		if mutant.Smallest != nil {
			c.Trace = b.script(mutant.Smallest)
		}
	}
	for _, function := range b.Mutation.Absent {
		b.lacks(b.add(functionKind, function, interp.Skipped, "the subject does not define it"), []string{function})
	}
}

func onFields(fields []string) string {
	if len(fields) == 0 {
		return ""
	}
	return " on " + strings.Join(fields, ", ")
}

// unplaced is for a shrunk trace. It is in no file, though its steps may remember the one that they came from.
func unplaced(t *timeline) *timeline {
	t.Place = nil
	for _, step := range t.Steps {
		step.Place = nil
	}
	return t
}

// script draws what the model does with a trace that comes without a history. It has been planned before.
func (b *builder) script(trace *dsl.Trace) *timeline {
	if !b.drawAll {
		return nil
	}
	result, err := interp.Runner{Catalog: &catalog.Catalog{}}.RunTrace(context.Background(), trace, interp.Setup{})
	if err != nil {
		return nil
	}
	result.Failure = nil
	return unplaced(newTimeline(result))
}
