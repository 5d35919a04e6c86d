package dsl

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
)

// builder turns the statements of one trace into steps.
type builder struct {
	*checker
	trace *Trace
	// use covers the outermost use of a definition that is being expanded.
	use *hcl.Range
	// written holds the trace's own labels, also those further down.
	written map[string]bool
	labels  map[string]label
	// offered names the trace's own labels so far.
	offered []string
	// excused holds words that a statement with an error may have meant as labels.
	excused map[string]bool
	pending []labelUse
	locals  int
}

// context is where a statement stands.
type context struct {
	// scope is nil outside definitions.
	scope                  *scope
	depth                  int
	inDuring, inInterleave bool
}

func (b *builder) add(d *hcl.Diagnostic) {
	b.trace.Broken = true
	if b.use != nil && !b.use.Overlaps(*d.Subject) {
		d.Detail += fmt.Sprintf(" This is reached from %s.", place(*b.use))
	}
	b.checker.add(d)
}

func (b *builder) errorf(at hcl.Range, summary, detailFormat string, args ...any) {
	b.add(diag.Errorf(at, summary, detailFormat, args...))
}

func (b *builder) build(body []*grammar.Statement) {
	o := b.outline(body, nil)
	b.written = o.labels
	if b.steps += o.size; b.steps > MaxSteps && !b.exhausted {
		b.errorf(b.trace.Range, "too many steps", "With its definitions expanded, a file may hold at most 1,000,000 steps.")
		b.exhausted = true
	}
	steps := b.statements(make([]Step, 0, len(body)), body, context{})
	b.resolvePending()
	switch size := measureSteps(steps); {
	case b.exhausted:
		b.trace.Broken = true
	case size.orders > MaxOrders:
		b.errorf(size.widest.Range, "too many orders",
			"The interleave blocks of a trace may give at most 5,040 orders, which is 7 lines in one block. Keep some lines in a sequence.")
	case size.orders*size.total > MaxSteps:
		b.errorf(b.trace.Range, "too many steps",
			"A trace may replay at most 1,000,000 steps, and this has %d orders of %d steps.", size.orders, size.total)
	default:
		b.trace.Steps = steps
	}
}

func (b *builder) statements(steps []Step, statements []*grammar.Statement, in context) []Step {
	for _, s := range statements {
		steps = b.statement(steps, s, in)
	}
	return steps
}

// statement appends the steps that s stands for: none if it has an error.
func (b *builder) statement(steps []Step, s *grammar.Statement, in context) []Step {
	var step Step
	var ok bool
	switch {
	case b.exhausted:
	case in.depth > grammar.MaxNesting:
		b.add(tooDeep(s.Range))
	case s.Broken != nil:
		b.excuse(s.Broken.Words...)
		if s.Broken.Block != nil && s.Broken.Keyword != "define" {
			in.inInterleave = true
			b.statements(nil, s.Broken.Block.Statements, in)
		}
	case s.Step != nil && b.definitions[s.Step.Name.Value] != nil:
		return b.expand(steps, s, in)
	case s.Step != nil:
		step, ok = b.verb(s, in)
	case s.Expect != nil:
		step, ok = b.expect(s.Expect, in)
	case s.During != nil:
		step, ok = b.during(s, in)
	case s.Fail != nil:
		step, ok = b.fail(s.Fail, in)
	case s.Interleave != nil:
		step, ok = b.interleave(s, in)
	case s.Sequence != nil:
		if !in.inInterleave {
			b.errorf(s.Range, "sequence outside an interleave", "Steps already run in order here. Remove the sequence.")
		}
		return b.statements(steps, b.body(s, &in), in)
	default:
		b.add(misplaced(s))
	}
	if !ok {
		return steps
	}
	step.Origin = &Origin{Range: s.Range, Use: b.use}
	return append(steps, step)
}

// body returns the statements in the block of s, and moves in one level deeper.
func (b *builder) body(s *grammar.Statement, in *context) []*grammar.Statement {
	in.depth++
	if len(s.Block().Statements) == 0 {
		b.errorf(s.Range, "empty block", "Put at least one step between the braces.")
	}
	return s.Block().Statements
}

func (b *builder) interleave(s *grammar.Statement, in context) (Step, bool) {
	if in.inDuring {
		b.errorf(s.Range, "interleave inside during", "Write one during block for each order, or put the during inside the interleave.")
	}
	in.inInterleave = true
	var threads [][]Step
	for _, line := range b.body(s, &in) {
		if thread := b.statement(nil, line, in); len(thread) > 0 {
			threads = append(threads, thread)
		}
	}
	return Step{Interleave: threads}, len(threads) > 0 && !in.inDuring
}

func (b *builder) expect(s *grammar.Expect, in context) (Step, bool) {
	model, name, at := b.trace.Model, s.Field.Value, grammar.RangeOf(s.Field)
	expect := &Expect{Field: model.FieldIndex(name), ValueRange: hcl.Range{Filename: at.Filename, Start: at.End, End: at.End}}
	if expect.Field < 0 || model.Fields[expect.Field].Fact {
		observed := slices.DeleteFunc(slices.Clone(model.Fields), func(f models.Field) bool { return f.Fact })
		hint := suggest(name, namesOf(observed, func(f models.Field) string { return f.Name }))
		if expect.Field < 0 {
			b.errorf(at, "unknown field "+strconv.Quote(name), "%s", hint)
		} else {
			b.errorf(at, "field "+strconv.Quote(name)+" cannot be expected", "It describes the trace and is never observed. %s", hint)
		}
		return Step{}, false
	}
	if s.Value == nil {
		return Step{Expect: expect}, true
	}
	arg, ok := b.argument(s.Value, in.scope)
	expect.Value, expect.ValueRange = arg.value, s.Value.Range()
	return Step{Expect: expect}, ok
}

func tooDeep(at hcl.Range) *hcl.Diagnostic {
	return diag.Errorf(at, "nesting too deep",
		"With definitions expanded, blocks, uses and values may nest at most %d deep.", grammar.MaxNesting)
}
