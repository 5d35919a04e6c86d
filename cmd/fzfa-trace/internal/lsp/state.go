package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl"
	"fzfa-trace/grammar"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// hoverSteps bounds the steps that a hover plays to compare orders. It covers 5,040 orders of 20 steps.
const hoverSteps = 5040 * 20

// state is the model's fields after some steps, with those that the steps changed.
type state struct {
	fields  []value.Value
	changed []bool
}

// stateIn returns the state after the last step of a plan that is wanted, or nil if it has none.
func stateIn(plan *interp.Plan, wanted func(*dsl.Step) bool) *state {
	count, last := len(plan.Trace.Model.Fields), -1
	s := &state{make([]value.Value, count), make([]bool, count)}
	for i, frame := range plan.Frames {
		if wanted(frame.Step) {
			last = i
			for _, change := range frame.Changes {
				s.changed[change.Field] = true
			}
		} else if slices.ContainsFunc(frame.Expects, wanted) {
			last = i
		}
	}
	if last < 0 {
		return nil
	}
	for _, frame := range plan.Frames[:last+1] {
		interp.Apply(s.fields, frame.Changes)
	}
	return s
}

// survey is the state at one line in the first order that reaches it, compared with the other orders.
type survey struct {
	*state
	varies []bool
	// orders counts those that were played, and cut is true if there are more.
	orders int
	cut    bool
}

func surveyOrders(ctx context.Context, trace *dsl.Trace, wanted func(*dsl.Step) bool) survey {
	s, steps := survey{varies: make([]bool, len(trace.Model.Fields))}, 0
	length := 0
	interp.Walk(trace.Steps, func(step *dsl.Step) {
		if step.Verb != nil {
			length++
		}
	})
	for plan := range plans(ctx, trace) {
		if steps += length; s.orders > 0 && steps > hoverSteps {
			s.cut = true
			break
		}
		s.orders++
		if other := stateIn(plan, wanted); s.state == nil {
			s.state = other
		} else if other != nil {
			for i := range s.fields {
				s.varies[i] = s.varies[i] || !s.fields[i].Equal(other.fields[i])
			}
		}
	}
	return s
}

// stateAfter describes the model after a statement. One in a definition is taken at its first use.
func (in *scope) stateAfter(ctx context.Context, statement *grammar.Statement) []paragraph {
	if len(in.traces) == 0 || statement.Define != nil || statement.Fail != nil {
		return nil
	}
	trace, at := in.traces[0], extent(statement)
	first := firstStep(trace.Steps, func(step *dsl.Step) bool { return comesFrom(step, at) })
	if first == nil {
		return nil
	}
	heading := fmt.Sprintf("After line %d", statement.Range.Start.Line)
	if statement.Block() != nil {
		heading = "After this block"
	}
	if in.define != nil && first.Origin.Use != nil {
		heading += fmt.Sprintf(", as used on line %d", first.Origin.Use.Start.Line)
	}
	s := surveyOrders(ctx, trace, func(step *dsl.Step) bool {
		return comesFrom(step, at) && (in.define == nil || step.Origin.Use == first.Origin.Use)
	})
	if s.state == nil {
		return []paragraph{{text: "The model does not get this far: a step here or above can do nothing."}}
	}
	paragraphs := s.describe(trace.Model, heading, statement.Expect)
	if trace.Broken {
		paragraphs = append(paragraphs, paragraph{text: "This trace has errors. The steps at fault are left out."})
	}
	return paragraphs
}

func (s survey) describe(model *models.Model, heading string, expect *grammar.Expect) []paragraph {
	var notable, varying, rows []string
	width := 0
	for _, i := range observed(model) {
		width = max(width, len(model.Fields[i].Name))
	}
	for _, i := range observed(model) {
		name, spelled, mark, note := model.Fields[i].Name, spell(s.fields[i]), ' ', ""
		if s.changed[i] {
			mark = '*'
		}
		if s.changed[i] || expect != nil && expect.Field.Value == name {
			notable = append(notable, name+" "+spelled)
		}
		if s.varies[i] {
			varying, note = append(varying, name), "  (differs between orders)"
		}
		rows = append(rows, fmt.Sprintf("%c %-*s  %s%s", mark, width, name, spelled, note))
	}
	if len(notable) == 0 {
		notable = []string{"nothing changed"}
	}
	if len(varying) > 0 {
		heading += " (orders differ)"
	}
	paragraphs := []paragraph{{text: report.Clip(heading + ": " + strings.Join(notable, ", "))}, {strings.Join(rows, "\n"), true}}
	switch orders := report.Plural(s.orders, "order"); {
	case len(varying) > 0:
		paragraphs = append(paragraphs, paragraph{text: "The orders differ here in " + strings.Join(varying, ", ") + ". This is the first that gets here."})
	case !s.cut && s.orders > 1:
		paragraphs = append(paragraphs, paragraph{text: "The state here is the same in all " + orders + "."})
	}
	if s.cut {
		paragraphs = append(paragraphs, paragraph{text: "Compared only the first " + report.Plural(s.orders, "order") + ". Later ones may differ."})
	}
	return paragraphs
}
