package report

import (
	"fmt"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

func (w *walk) qualification() {
	q := w.Qualification
	if q == nil {
		return
	}
	for _, result := range q.Witnesses {
		w.checks = append(w.checks, w.trace(traceKind, result))
	}
	w.search(q.Campaign, interp.Skipped)
	w.defects(q.Defects)
	w.unwatched(q.Unwatched)
	w.reach(q)
}

func (w *walk) reach(q *qualify.Outcome) {
	checks := map[models.Ordering]*check{}
	for _, contract := range q.Contracts {
		for _, event := range contract.Contract.Reach {
			if checks[event] == nil && q.Reached[event] > 0 {
				checks[event] = w.add(eventKind, string(event), interp.Passed,
					fmt.Sprintf("%s over %s of each model", Plural(q.Reached[event], "time"), Plural(q.Seeds, "seed")))
			}
		}
		for _, event := range contract.Unreached {
			if checks[event] == nil {
				checks[event] = w.add(eventKind, string(event), interp.Failed, "no generated trace reached this event, which "+contract.Contract.ID+" needs")
			}
		}
	}
}

func (w *walk) defects(outcomes []*qualify.DefectOutcome) {
	for _, d := range outcomes {
		oracle := d.Defect.CaughtBy.Name
		switch {
		case d.Counts():
			c := w.add(defectKind, d.Defect.Name, interp.Passed, "by "+oracle)
			if plan := d.Smallest.Plan; plan != nil {
				c.Message += fmt.Sprintf(": its witness, and %s case %d in %s", d.Model.Name, d.Case, Plural(search.Length(plan), "step"))
				c.Trace = w.smallest(&interp.Result{Trace: plan.Trace, Catalog: w.Catalog, Trial: d.Smallest, Orders: 1})
			}
		case d.Fails():
			w.add(defectKind, d.Defect.Name, interp.Failed, fmt.Sprintf("must be rejected by %s%s. Its witness: %s. Generated traces: %s",
				oracle, onFields(d.Defect.Fields), d.Witness, d.Generated))
		default:
			w.add(defectKind, d.Defect.Name, interp.Skipped, "the subject lacks what its witness needs")
		}
	}
}

func (w *walk) mutation() {
	if w.Mutation == nil {
		return
	}
	if untried := w.Mutation.Untried; untried > 0 {
		w.add(commandKind, w.Command, interrupted, "left "+Plural(untried, "mutant")+" untried")
	}
	for _, mutant := range w.Mutation.Mutants {
		c := w.add(mutantKind, mutant.Function+": "+mutant.Change, interp.Skipped, "")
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
			c.Trace = w.script(mutant.Smallest)
		}
	}
	for _, function := range w.Mutation.Absent {
		w.add(functionKind, function, interp.Skipped, "the subject does not define it")
	}
}

// smallest draws a shrunk trace. It is in no file, though its steps may remember the one that they came from.
func (w *walk) smallest(result *interp.Result) *timeline {
	t := w.timeline(result)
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
func (w *walk) script(trace *dsl.Trace) *timeline {
	for order := range trace.Orders() {
		plan, err := interp.NewPlanner(trace.Model, nil).Plan(trace, order)
		if err != nil {
			w.err = err
			break
		}
		return w.smallest(&interp.Result{Trace: trace, Trial: interp.Trial{Plan: plan}, Orders: 1})
	}
	return nil
}
