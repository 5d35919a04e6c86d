package dsl

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
)

// traces cuts a file's statements into traces and builds each.
func (c *checker) traces(statements []*grammar.Statement) {
	statements = slices.DeleteFunc(slices.Clone(statements), func(s *grammar.Statement) bool {
		return s.Define != nil || s.Include != nil || isBroken(s, "define") || isBroken(s, "include")
	})
	named := map[string]hcl.Range{}
	for len(statements) > 0 {
		end := 1
		for end < len(statements) && !startsTrace(statements[end]) {
			end++
		}
		if startsTrace(statements[0]) {
			c.file.Traces = append(c.file.Traces, c.trace(statements[0], statements[1:end], named))
		} else {
			c.outside(statements[0])
		}
		statements = statements[end:]
	}
}

func startsTrace(s *grammar.Statement) bool { return s.Trace != nil || isBroken(s, "trace") }

func (c *checker) outside(s *grammar.Statement) {
	switch {
	case s.Broken != nil:
	case resembles(s, "trace"):
		c.add(unknownStep(s.Step, []string{"trace"}))
	case resembles(s, "include"):
		c.add(unknownStep(s.Step, []string{"include"}))
	default:
		c.errorf(s.Range, "statement outside a trace", `Start a trace first, with the lines trace "NAME" and model NAME.`)
	}
}

func resembles(s *grammar.Statement, keyword string) bool {
	return s.Step != nil && diag.Nearest(s.Step.Name.Value, []string{keyword}) != ""
}

func (c *checker) trace(head *grammar.Statement, body []*grammar.Statement, named map[string]hcl.Range) *Trace {
	t := &Trace{File: c.file, Range: head.Range, Broken: head.Trace == nil}
	b := &builder{checker: c, trace: t, labels: map[string]label{}}
	if head.Trace != nil {
		t.Name, t.Comment = grammar.Unquote(head.Trace.Name.Value), head.Trace.Comment
		if first, taken := named[t.Name]; taken {
			b.errorf(head.Range, "duplicate trace name", "Line %d has this name too. Give each trace in a file its own.", first.Start.Line)
		} else if strings.TrimSpace(t.Name) == "" {
			b.errorf(head.Range, "empty trace name", "Say in the name what the trace shows.")
		} else {
			named[t.Name] = head.Range
		}
	}
	body = b.header(body)
	if len(body) == 0 && t.Model != nil {
		b.errorf(head.Range, "trace has no steps", "Add a step, or remove the trace.")
	}
	if t.Model == nil {
		t.Broken = true
	} else {
		b.build(body)
	}
	return t
}

// header reads the model and contract lines, and returns the statements after them.
func (b *builder) header(body []*grammar.Statement) []*grammar.Statement {
	hasModel := false
	for ; len(body) > 0; body = body[1:] {
		s := body[0]
		switch {
		case s.Model != nil && !hasModel:
			b.model(s.Model)
			hasModel = true
		case s.Contract != nil:
			for _, id := range s.Contract.IDs {
				b.trace.Contracts = append(b.trace.Contracts, Mention{id.Word.Value, grammar.RangeOf(id.Word)})
			}
		case s.Broken != nil && !hasModel:
			hasModel = s.Broken.Keyword != "contract"
		case isBroken(s, "contract"):
		case !hasModel && resembles(s, "model"):
			b.add(unknownStep(s.Step, []string{"model"}))
			return nil
		case hasModel:
			return body
		default:
			b.missingModel()
			return nil
		}
	}
	if !hasModel {
		b.missingModel()
	}
	return nil
}

func (b *builder) missingModel() {
	b.errorf(b.trace.Range, "trace has no model line", "Write model NAME on the next line. %s", suggest("", b.modelNames()))
}

func (b *builder) model(s *grammar.Model) {
	names := b.modelNames()
	if i := slices.Index(names, s.Name.Value); i >= 0 {
		b.trace.Model = b.Models[i]
		return
	}
	b.errorf(grammar.RangeOf(s.Name), "unknown model "+strconv.Quote(s.Name.Value), "%s", suggest(s.Name.Value, names))
}

func (c *checker) modelNames() []string {
	return namesOf(c.Models, func(m *models.Model) string { return m.Name })
}

// misplaced returns the error for a statement that cannot stand among steps, or nil.
func misplaced(s *grammar.Statement) *hcl.Diagnostic {
	switch {
	case s.Model != nil || s.Contract != nil:
		return diag.Errorf(s.Range, "misplaced header line",
			"A trace has one model line. Write it, and any contract line, directly under the trace line.")
	case s.Trace != nil || s.Define != nil || s.Include != nil:
		return diag.Errorf(s.Range, "statement inside a block", "Write trace, define and include outside all braces.")
	default:
		return nil
	}
}

// markBroken marks the traces in whose text the syntax errors lie.
func markBroken(traces []*Trace, syntax hcl.Diagnostics) {
	for _, d := range syntax {
		next := sort.Search(len(traces), func(i int) bool { return traces[i].Range.Start.Line > d.Subject.Start.Line })
		if next > 0 {
			traces[next-1].Broken = true
		}
	}
}
