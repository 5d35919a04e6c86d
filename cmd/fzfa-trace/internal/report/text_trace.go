package report

import (
	"cmp"
	"slices"
	"strings"
)

// steps writes a trace as far as its failure, and what happened where that is not written in it. With -v it writes all.
func (t *text) steps(trace *timeline) *fault {
	steps := trace.Rows()
	for len(steps) > 0 && !steps[len(steps)-1].Compared && steps[len(steps)-1].Failure == nil {
		steps = steps[:len(steps)-1]
	}
	failing := slices.IndexFunc(steps, func(m *moment) bool { return m.Failure != nil })
	if extra := min(len(steps)-stepsDrawn, failing); extra > 1 && !t.verbose {
		t.line(faint, "     | (%s)", Plural(extra, "earlier step"))
		steps = steps[extra:]
	}
	var failure *fault
	for _, m := range steps {
		paint, step := plain, Clip(m.Text)
		if m.Failure != nil {
			failure, paint = m.Failure, bad
		}
		if m.Remark() != "" {
			step += " # " + m.Remark()
		}
		t.line(paint, " %3s | %s%s", m.Line(), strings.Repeat("  ", m.Depth), step)
		var details []string
		if t.verbose {
			details = slices.Concat(m.Effects(), m.Marks())
		} else if m.line.Step == nil {
			details = m.Happened()
		}
		for _, line := range details {
			t.line(faint, "     |     %s", line)
		}
	}
	return failure
}

// fault writes what is wrong at a step, if anything is, but for a sentence that has been said.
func (t *text) fault(f *fault, said string) {
	if f == nil {
		return
	}
	if f.Expect != "" {
		t.line(bad, "     | %s", Clip(f.Expect))
	}
	width := 0
	for _, mismatch := range f.Mismatches {
		width = max(width, len(mismatch.Path))
	}
	for _, mismatch := range f.Mismatches {
		t.line(good, "  %-*s  expected %s", width, mismatch.Path, mismatch.Expected)
		t.line(bad, "  %*s  %-8s %s", width, "", f.Whose(), cmp.Or(mismatch.Actual, "(nothing)"))
	}
	// The margin keeps a line of the subject's from passing for one of the report.
	for _, line := range f.Output {
		if said == "" || !strings.HasSuffix(line, said) {
			t.line(plain, "     > %s", Clip(line))
		}
	}
}
