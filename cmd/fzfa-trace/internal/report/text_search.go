package report

import (
	"strings"
	"time"

	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/search"
)

func (t text) search() {
	if t.Campaign == nil {
		return
	}
	t.selfTest()
	if t.Exploration != nil {
		t.coverage()
	}
	cases, steps := 0, 0
	for _, tally := range t.Campaign.Tallies {
		t.tally(tally)
		cases, steps = cases+tally.Cases, steps+tally.Steps
	}
	t.line("")
	t.findings()
	switch {
	case t.Campaign.Interrupted:
		t.line("Interrupted. What follows covers only the cases that were done.")
	case t.Campaign.Abandoned:
		t.line("Stopped early, because the subject hung or killed Emacs.")
	}
	outcome := good("no failures")
	if len(t.Findings) > 0 {
		outcome = bad(Plural(len(t.Findings), "distinct failure"))
	} else if t.Failed() || t.SkippedAll() {
		outcome = bad("no pass") + ", for the reasons above"
	}
	t.line("%s, %s in %s: %s.", Plural(cases, "case"), Plural(steps, "step"), t.Campaign.Elapsed.Round(time.Millisecond), outcome)
}

func (t text) selfTest() {
	rejected := 0
	for _, defect := range t.SelfTest {
		if defect.Counts() {
			rejected++
		} else if len(t.Findings) == 0 {
			// A subject that fails by itself confounds its defects, and its own failure is the news.
			t.defect(defect)
		}
	}
	if len(t.SelfTest) > 0 {
		t.line("Self-test: %d of %s rejected.", rejected, Plural(len(t.SelfTest), "defect"))
	}
	for _, oracle := range t.Unproven {
		t.line("%s no defect names the oracle %s, so nothing shows that it can fail", label(notable, "UNPROVEN"), oracle)
	}
	t.unwatched(t.Unwatched)
}

func (t text) unwatched(fields []string) {
	for _, field := range fields {
		model, name, _ := strings.Cut(field, " ")
		t.line("%s no oracle compares the field %s of the %s model", label(bad, "FAIL"), name, model)
	}
}

func (t text) coverage() {
	t.line("Every legal ordering of these moves, with no during or fail, and nothing after the end:")
	t.wrapped(t.Exploration.Alphabet())
	var lengths []string
	for i, count := range t.Exploration.Orderings {
		lengths = append(lengths, numbers.Sprintf("%d of length %d", count, i+1))
	}
	t.line("None was pruned. Covered in full:")
	t.wrapped(lengths)
}

func (t text) tally(tally *search.Tally) {
	t.line("%s: %s, %s", tally.Model.Name, Plural(tally.Cases, "case"), Plural(tally.Steps, "step"))
	var reached []string
	for _, event := range tally.Model.Orderings {
		reached = append(reached, numbers.Sprintf("%s %d", event, tally.Orderings[event]))
	}
	t.wrapped(reached)
	for _, gap := range t.Catalog.Gaps {
		if count := tally.Known[gap]; count > 0 {
			t.line("%s %s (%s) at %s", label(notable, "KNOWN"), gap.Name, gap.Contract.ID, Plural(count, "step"))
		} else if count := tally.Resolved[gap]; count > 0 {
			t.line("%s %s (%s) is not there, at %s", label(notable, "RESOLVED"), gap.Name, gap.Contract.ID, Plural(count, "step"))
		}
	}
	if tally.Skipped > 0 {
		t.line("%s %s: the subject lacks %s", label(notable, "SKIP"), Plural(tally.Skipped, "case"), strings.Join(tally.Missing, ", "))
	}
	if len(tally.MissingFields) > 0 {
		t.missingFields(tally.Model.Name, tally.MissingFields)
	}
}

const lineWidth = 96

// wrapped writes items on as few indented lines as fit.
func (t text) wrapped(items []string) {
	line := ""
	for i, item := range items {
		if line != "" && len(line)+len(item) > lineWidth {
			t.line("  %s", faint(strings.TrimSpace(line)))
			line = ""
		}
		if line += item; i+1 < len(items) {
			line += "; "
		}
	}
	t.line("  %s", faint(line))
}

func (t text) findings() {
	for _, finding := range t.Findings {
		if finding.Flaky {
			t.title(bad, "FLAKY", finding.Result)
		} else {
			t.title(bad, "FAIL", finding.Result)
		}
		t.line("  %s", finding.history())
		if !finding.Flaky {
			t.script(finding.Result.Trace)
		}
		t.failure(finding.Result)
	}
}

func (t text) defect(d *qualify.DefectOutcome) {
	switch {
	case d.Counts():
		t.line("%s %s, by %s: its witness, and %s case %d in %s", label(good, "rejected"), d.Defect.Name,
			d.Defect.CaughtBy.Name, d.Model.Name, d.Case, Plural(search.Length(d.Smallest.Plan), "step"))
		if t.verbose {
			t.script(d.Smallest.Plan.Trace)
		}
	case d.Fails():
		t.line("%s defect %s must be rejected by %s%s. Its witness: %s. Generated traces: %s.", label(bad, "FAIL"),
			d.Defect.Name, d.Defect.CaughtBy.Name, onFields(d.Defect.Fields), d.Witness, d.Generated)
	default:
		t.line("%s defect %s: the subject lacks what its witness needs", label(notable, "SKIP"), d.Defect.Name)
	}
}

func onFields(fields []string) string {
	if len(fields) == 0 {
		return ""
	}
	return " on " + strings.Join(fields, ", ")
}
