package lsp

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/models/value"
)

// reading is what the model gives one expect, over all orders.
type reading struct {
	// first is the value in the first order that reaches the expect.
	first  value.Value
	varies bool
	// contrary is the first value that differs from the written one, or from first if none is written.
	contrary value.Value
	order    string
}

func (r *reading) add(written, actual value.Value, order func() string) {
	if !r.first.Present() {
		r.first = actual
	}
	if !written.Present() {
		written = r.first
	}
	r.varies = r.varies || !actual.Equal(r.first)
	if !r.contrary.Present() && !actual.Equal(written) {
		r.contrary, r.order = actual, order()
	}
}

func readExpects(ctx context.Context, trace *dsl.Trace) map[*dsl.Origin]reading {
	readings := map[*dsl.Origin]reading{}
	if firstStep(trace.Steps, func(step *dsl.Step) bool { return step.Expect != nil }) == nil {
		return readings
	}
	fields := make([]value.Value, len(trace.Model.Fields))
	for plan := range plans(ctx, trace) {
		order := sync.OnceValue(func() string { return report.Clip(interp.SpellOrder(trace, interp.OrderLines(trace, plan.Steps))) })
		for _, frame := range plan.Frames {
			interp.Apply(fields, frame.Changes)
			for _, step := range frame.Expects {
				r := readings[step.Origin]
				r.add(step.Expect.Value, fields[step.Expect.Field], order)
				readings[step.Origin] = r
			}
		}
	}
	return readings
}

// diagnoseExpects reports each expect that the model contradicts, and hints at the value for each bare one.
func (o *outline) diagnoseExpects(ctx context.Context, trace *dsl.Trace) (diags []protocol.Diagnostic) {
	readings := readExpects(ctx, trace)
	interp.Walk(trace.Steps, func(step *dsl.Step) {
		r, reached := readings[step.Origin]
		if !reached || step.Expect.Value.Present() && !r.contrary.Present() {
			return
		}
		severity, at := protocol.DiagnosticSeverityHint, step.Origin.Range
		if step.Expect.Value.Present() {
			severity, at = protocol.DiagnosticSeverityWarning, step.Expect.ValueRange
		}
		message := r.explain(trace.Model.Fields[step.Expect.Field].Name, step.Expect.Value)
		if use := step.Origin.Use; use != nil {
			diags = append(diags, o.relayed(severity, o.rangeOf(*use), at, message))
		} else {
			diags = append(diags, o.diagnostic(severity, o.rangeOf(at), message))
		}
	})
	return diags
}

func (r *reading) explain(field string, written value.Value) string {
	switch {
	case !written.Present() && r.varies:
		return fmt.Sprintf("%s differs between orders. The model has %s, but %s in the order: %s.", field, spell(r.first), spell(r.contrary), r.order)
	case !written.Present():
		return fmt.Sprintf(`The model has %s %s. "run --update" fills it in.`, field, spell(r.first))
	}
	message := fmt.Sprintf("this expect does not hold for the model, which has %s %s", field, spell(r.contrary))
	if r.varies {
		message += " in the order: " + r.order
	}
	// The difference may lie in the part of a long value that was clipped.
	if strings.HasSuffix(spell(r.contrary), "...") {
		first := report.Mismatches([]interp.Difference{{Field: field, Expected: written, Actual: r.contrary}})[0]
		message += fmt.Sprintf(". There %s is %s, not %s", first.Path, first.Actual, first.Expected)
	}
	return message + "."
}

func spell(v value.Value) string { return report.Clip(v.String()) }
