package report

import (
	"cmp"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
)

func failedStep(result *interp.Result) *dsl.Step {
	if result.Failure == nil {
		return nil
	}
	return result.Failure.Step
}

func (t text) failure(result *interp.Result) {
	step := failedStep(result)
	at := Place(result.Trace, step)
	t.line("%s:%d:%d: %s", diag.Harmless(at.Filename), at.Start.Line, at.Start.Column, Headline(result))
	if result.Trace.File != nil {
		t.out.WriteString(diag.Excerpt(result.Trace.File.Sources()[at.Filename], at)) //nolint:errcheck // Flush reports it
	}
	if step != nil && step.Origin != nil && step.Origin.Use != nil {
		t.line("  in the definition used at %s:%d", diag.Harmless(step.Origin.Use.Filename), step.Origin.Use.Start.Line)
	}
	if failure := result.Failure; failure != nil {
		t.cause(failure)
		if order := Order(result); order != "" {
			t.line("  in the order: %s", order)
		}
	}
	t.line("  repeat with: %s\n", diag.Harmless(t.RepeatLine(result)))
}

func (t text) cause(failure *interp.Failure) {
	if failure.InModel {
		t.mismatches(failure.Differences, "model")
	} else {
		t.mismatches(failure.Differences, "actual")
	}
	for _, broken := range failure.Asserts {
		t.line("  %s asserts: %s", broken.Oracle.Name, diag.Harmless(broken.Message))
	}
	if crash := failure.Crash; crash != nil {
		t.block(crash.Text)
		if crash.Backtrace != "" {
			t.line("  backtrace, innermost first:")
			t.block(crash.Backtrace)
		}
	}
}

func (t text) mismatches(differences []interp.Difference, whose string) {
	mismatches, width := Mismatches(differences), 0
	for _, mismatch := range mismatches {
		width = max(width, len(mismatch.Path))
	}
	for _, mismatch := range mismatches {
		t.line("  %-*s  expected %s", width, mismatch.Path, good(diag.Harmless(mismatch.Expected)))
		t.line("  %s  %-8s %s", strings.Repeat(" ", width), whose, bad(diag.Harmless(cmp.Or(mismatch.Actual, "(nothing)"))))
	}
}
