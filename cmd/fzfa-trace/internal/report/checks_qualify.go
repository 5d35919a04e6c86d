package report

import (
	"fmt"
	"strings"

	"fzfa-trace/dsl"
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

func (b *builder) defects(outcomes []*qualify.DefectOutcome) {
	for _, d := range outcomes {
		oracle := d.Defect.CaughtBy.Name
		switch {
		case d.Counts():
			c := b.add(defectKind, d.Defect.Name, interp.Passed, "by "+oracle)
			if plan := d.Smallest.Plan; plan != nil {
				c.Message += fmt.Sprintf(": its witness, and %s case %d in %s", d.Model.Name, d.Case, Plural(search.Length(plan), "step"))
				c.Trace = b.smallest(&interp.Result{Trace: plan.Trace, Catalog: b.Catalog, Trial: d.Smallest, Orders: 1})
			}
		case d.Fails():
			c := b.add(defectKind, d.Defect.Name, interp.Failed, fmt.Sprintf("must be rejected by %s%s. Its witness: %s. Generated traces: %s",
				oracle, onFields(d.Defect.Fields), d.Witness, d.Generated))
			// A subject that fails by itself confounds its defects, and its own failure is the news.
			c.explained = len(b.Findings) > 0
		default:
			c := b.add(defectKind, d.Defect.Name, interp.Skipped, "its witness could not be replayed")
			b.untested(c, "a defect's witness could not be replayed", "\"fzfa-trace run --live\" names what each witness lacks.")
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

// smallest draws a shrunk trace. It is in no file, though its steps may remember the one that they came from.
func (b *builder) smallest(result *interp.Result) *timeline {
	if !b.drawAll {
		return nil
	}
	t := b.timeline(result)
	if t == nil {
		return nil
	}
	t.Place = nil
	for _, step := range t.Steps {
		step.Place = nil
	}
	return t
}

// script draws the first order of a trace that comes without a verdict.
func (b *builder) script(trace *dsl.Trace) *timeline {
	for order := range trace.Orders() {
		plan, err := interp.NewPlanner(trace.Model, nil).Plan(trace, order)
		if err != nil {
			b.err = err
			break
		}
		return b.smallest(&interp.Result{Trace: trace, Trial: interp.Trial{Plan: plan}, Orders: 1})
	}
	return nil
}
