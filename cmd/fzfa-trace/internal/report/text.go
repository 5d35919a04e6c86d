package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
)

var (
	good    = color.New(color.FgGreen).SprintFunc()
	bad     = color.New(color.FgRed, color.Bold).SprintFunc()
	notable = color.New(color.FgYellow).SprintFunc()
	faint   = color.New(color.Faint).SprintFunc()
	numbers = message.NewPrinter(language.English)
)

// text writes a report for a terminal or a log.
type text struct {
	*Report
	out     *bufio.Writer
	verbose bool
}

// Text writes the report for a person. Verbose shows each step with the fields that it changed.
func Text(w io.Writer, r *Report, verbose bool) error {
	t := text{Report: r, out: bufio.NewWriter(w), verbose: verbose}
	t.results()
	t.search()
	t.qualification()
	t.mutation()
	if r.BaseSubject != "" {
		t.line("The base was %s.", r.BaseSubject)
	}
	t.line("%s", r.Tested())
	return t.out.Flush()
}

func (t text) line(format string, args ...any) { fmt.Fprintf(t.out, format+"\n", args...) }

// block writes lines from the subject, indented, so that none can pass for a line of the report.
func (t text) block(lines string) {
	for line := range strings.Lines(lines) {
		t.line("    | %s", diag.Harmless(strings.TrimRight(line, "\n")))
	}
}

func label(paint func(...any) string, word string) string { return paint(fmt.Sprintf("%-8s", word)) }

func (t text) title(paint func(...any) string, word string, result *interp.Result) {
	t.line("%s %s %q", label(paint, word), diag.Harmless(Selector(result.Trace)), result.Trace.Name)
}

func (t text) results() {
	passed := 0
	for i, result := range t.Results {
		switch {
		case t.Base != nil:
			t.shift(t.Base[i], result)
		case result.Status == interp.Passed && !t.verbose:
			passed++
		default:
			t.result(result)
		}
		if file := result.Trace.File; passed > 0 && (i+1 == len(t.Results) || t.Results[i+1].Trace.File != file) {
			t.line("%s %s %s", label(good, "ok"), diag.Harmless(file.Path), faint("("+Plural(passed, "trace")+")"))
			passed = 0
		}
	}
	if len(t.Results) > 0 {
		t.totals()
	}
}

func (t text) shift(base, head *interp.Result) {
	shift := ShiftOf(base, head)
	paint := map[Shift]func(...any) string{Fixed: good, Broken: bad, StillFailing: bad, Unchanged: faint, NotCompared: notable}[shift]
	t.title(paint, fmt.Sprintf("%-13s", shift), head)
	switch {
	case head.Status == interp.Failed:
		t.failure(head)
	case base.Status == interp.Failed:
		t.line("  on the base, line %d %s", Place(base.Trace, failedStep(base)).Start.Line, Headline(base))
	case shift == NotCompared:
		t.line("  a checkout lacks %s", strings.Join(append(base.Missing, head.Missing...), ", "))
	}
}

func (t text) result(result *interp.Result) {
	switch result.Status {
	case interp.Failed:
		t.title(bad, "FAIL", result)
	case interp.Skipped:
		t.title(notable, "SKIP", result)
		t.line("  the subject lacks %s", Lacking(result))
		return
	case interp.Passed:
		t.title(good, "ok", result)
	default:
		t.title(notable, strings.ToUpper(string(result.Status)), result)
	}
	if t.verbose {
		t.steps(result)
	}
	if result.Status == interp.Failed {
		t.failure(result)
		return
	}
	for _, hit := range result.Gaps {
		if hit.Frame == len(result.Plan.Frames)-1 {
			t.line("  the teardown %s", gapMessage(&hit))
		} else {
			t.line("  line %d %s", Place(result.Trace, result.Plan.Frames[hit.Frame].Step).Start.Line, gapMessage(&hit))
		}
		if t.verbose {
			t.mismatches(hit.Differences, "actual")
		}
	}
}

func (t text) steps(result *interp.Result) {
	for i := 1; i < len(result.Plan.Frames) && (result.Failure == nil || i <= result.Failure.Frame); i++ {
		t.line("  %s", Clip(result.Plan.Heading(i)))
		for _, change := range Changed(result.Plan, i) {
			t.line("      %s", faint(change))
		}
	}
}

func (t text) totals() {
	parts := []string{fmt.Sprintf("%d passed", t.Count(interp.Passed)), fmt.Sprintf("%d failed", t.Count(interp.Failed))}
	for _, other := range []struct {
		status interp.Status
		word   string
	}{{interp.Known, "known"}, {interp.Resolved, "resolved"}, {interp.Skipped, "skipped"}} {
		if count := t.Count(other.status); count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, other.word))
		}
	}
	t.line("")
	missing := map[string]bool{}
	for _, result := range t.Results {
		if model := result.Trace.Model.Name; len(result.MissingFields) > 0 && !missing[model] {
			missing[model] = true
			t.missingFields(model, result.MissingFields)
		}
	}
	if t.LeftOut > 0 {
		t.line("Left out %s, which --live runs.", Plural(t.LeftOut, "live trace"))
	}
	t.line("%s: %s.", Plural(len(t.Results), "trace"), strings.Join(parts, ", "))
	if t.Base != nil {
		t.shiftTotals()
	}
}

func (t text) shiftTotals() {
	counts := map[Shift]int{}
	for i, result := range t.Results {
		counts[ShiftOf(t.Base[i], result)]++
	}
	var parts []string
	for _, shift := range []Shift{Fixed, Broken, StillFailing, Unchanged, NotCompared} {
		if counts[shift] > 0 || shift != NotCompared {
			parts = append(parts, fmt.Sprintf("%d %s", counts[shift], shift))
		}
	}
	t.line("Against the base: %s.", strings.Join(parts, ", "))
}

func (t text) missingFields(model string, fields []string) {
	t.line("%s fields of the %s model whose slots the subject lacks: %s", label(notable, "SKIP"), model, strings.Join(fields, ", "))
}
