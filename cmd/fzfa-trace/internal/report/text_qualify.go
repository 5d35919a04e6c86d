package report

import (
	"fmt"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/qualify"
)

// script writes the steps of a trace, without its header and expect lines.
func (t text) script(trace *dsl.Trace) {
	var write func(steps []dsl.Step, indent string)
	write = func(steps []dsl.Step, indent string) {
		for i := range steps {
			if step := &steps[i]; step.Expect == nil {
				t.line("%s%s", indent, Clip(step.Text(trace.Model)))
				if step.Trap != nil {
					write(step.Trap.Steps, indent+"  ")
				}
			}
		}
	}
	write(trace.Steps, "      ")
}

func (t text) qualification() {
	q := t.Qualification
	if q == nil {
		return
	}
	for _, result := range q.Witnesses {
		if result.Status == interp.Failed {
			t.result(result)
		}
	}
	t.findings()
	cases, verdict := 0, good("passes")
	for _, tally := range q.Campaign.Tallies {
		cases += tally.Cases
	}
	if q.BaselineFails() {
		verdict = bad("fails")
	}
	t.line("Baseline: the clean subject %s %s and %s.", verdict, Plural(replayed(q.Witnesses), "witness trace"), Plural(cases, "generated case"))
	t.reach(q)
	for _, defect := range q.Defects {
		t.defect(defect)
	}
	t.unwatched(q.Unwatched)
	t.line("")
	for _, contract := range q.Contracts {
		t.contract(contract)
	}
	switch {
	case q.Fails():
		t.line("\n%s", bad("The qualification failed."))
	case t.SkippedAll():
		t.line("\n%s", bad("Nothing could be qualified."))
	default:
		t.line("\nThe qualification passed.")
	}
}

func (t text) reach(q *qualify.Outcome) {
	var reached []string
	seen := map[string]bool{}
	for _, contract := range q.Contracts {
		for _, event := range contract.Contract.Reach {
			if !seen[string(event)] {
				seen[string(event)], reached = true, append(reached, numbers.Sprintf("%s %d", event, q.Reached[event]))
			}
		}
	}
	t.line("Reached over %s of each model:", Plural(q.Seeds, "seed"))
	t.wrapped(reached)
}

func (t text) contract(c *qualify.ContractOutcome) {
	paint := notable
	if c.Status == qualify.Qualified {
		paint = good
	}
	t.line("%-9s %s %s", c.Contract.ID, paint(fmt.Sprintf("%-17s", c.Status)), diag.Harmless(c.Contract.Title))
	var gaps []string
	for _, gap := range c.Gaps {
		gaps = append(gaps, gap.Name)
	}
	if c.Status == qualify.KnownGap {
		t.line("%28s%s", "", faint("Its oracles are qualified."))
	}
	if len(gaps) > 0 {
		t.line("%28s%s", "", faint("Known gaps: "+strings.Join(gaps, ", ")+"."))
	}
	for _, open := range c.Open {
		t.line("%28s%s", "", faint("Open: "+diag.Harmless(open)))
	}
}

func (t text) mutation() {
	m := t.Mutation
	if m == nil {
		return
	}
	paints := map[mutate.Fate]func(...any) string{mutate.Caught: good, mutate.Missed: bad, mutate.Unviable: faint, mutate.TimedOut: notable}
	for _, mutant := range m.Mutants {
		t.line("%s:%d:%d: %s in %s: %s", diag.Harmless(mutant.File), mutant.Line, mutant.Column,
			paints[mutant.Fate](string(mutant.Fate)), mutant.Function, diag.Harmless(mutant.Change))
		if mutant.Smallest != nil {
			t.line("  %s, in the %s model:", diag.Harmless(mutant.Cause.String()), mutant.Smallest.Model.Name)
			t.script(mutant.Smallest)
		}
		if mutant.Fate == mutate.Missed && mutant.Reached == 0 {
			t.line("  %s", faint("No trace comes here in a state where that makes a difference."))
		} else if mutant.Fate == mutate.Missed {
			t.line("  %s", faint("It makes a difference in "+Plural(mutant.Reached, "trace")+", which no oracle sees."))
		}
	}
	if m.Untried > 0 {
		t.line("%s", notable("Interrupted with "+Plural(m.Untried, "mutant")+" untried."))
	}
	if len(m.Absent) > 0 {
		t.line("%s the subject does not define %s", label(notable, "SKIP"), strings.Join(m.Absent, ", "))
	}
	t.line("\n%s in %.1fs: %d caught, %d missed, %d unviable, %d timed out.", Plural(len(m.Mutants), "mutant"), m.Elapsed.Seconds(),
		m.Count(mutate.Caught), m.Count(mutate.Missed), m.Count(mutate.Unviable), m.Count(mutate.TimedOut))
}
