package dsl

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// lineWidth is the width past which a list or a record is wrapped.
const lineWidth = 80

var commentLayout = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ")

// Print spells a trace as formatted text, with its definitions expanded.
func Print(t *Trace) []byte {
	p := printer{model: t.Model, wrap: true}
	for line := range strings.Lines(commentLayout.Replace(t.Comment)) {
		p.add(strings.TrimRight("# "+diag.Harmless(strings.TrimSuffix(line, "\n")), " "), "\n")
	}
	p.add("trace ", strconv.Quote(t.Name), "\n")
	if t.Model != nil {
		p.add("model ", t.Model.Name, "\n")
	}
	if len(t.Contracts) > 0 {
		p.add("contract ", strings.Join(namesOf(t.Contracts, func(m Mention) string { return m.Name }), ", "), "\n")
	}
	if len(t.Steps) > 0 {
		p.add("\n")
	}
	p.steps(t.Steps, "")
	return p.out
}

// Text spells a step on one line. For a step with a block, that is the words before the brace.
func (s *Step) Text(m *models.Model) string {
	p := printer{model: m}
	p.head(s, "")
	return string(p.out)
}

// FormatValue spells a value that starts after column characters of a line which begins with indent.
// A list or a record that would pass column 80 gets a line for each item.
func FormatValue(v value.Value, indent string, column int) string {
	return string(appendValue(nil, v, indent, column))
}

func appendValue(out []byte, v value.Value, indent string, column int) []byte {
	inline := v.Append(out)
	isList := v.Kind() == value.ListKind && v.Len() > 0
	isRecord := v.Kind() == value.RecordKind && len(v.Fields()) > 0
	if !isList && !isRecord || column+utf8.RuneCount(inline[len(out):]) <= lineWidth {
		return inline
	}
	opening, closing := inline[len(out)], inline[len(inline)-1]
	out = append(out, opening, '\n')
	inner := indent + indentUnit
	item := func(prefix string, item value.Value) {
		out = append(append(out, inner...), prefix...)
		out = append(appendValue(out, item, inner, len(inner)+len(prefix)+len(",")), ",\n"...)
	}
	for _, each := range v.Items() {
		item("", each)
	}
	for _, field := range v.Fields() {
		item(field.Key+": ", field.Value)
	}
	return append(append(out, indent...), closing)
}

type printer struct {
	out   []byte
	model *models.Model
	wrap  bool
}

func (p *printer) add(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

func (p *printer) steps(steps []Step, indent string) {
	for i := range steps {
		s := &steps[i]
		p.add(indent)
		p.head(s, indent)
		switch {
		case s.Interleave != nil:
			p.add(" {\n")
			for _, thread := range s.Interleave {
				p.thread(thread, indent+indentUnit)
			}
			p.add(indent, "}")
		case s.Trap != nil && s.Trap.Signal == models.Returned:
			p.block(s.Trap.Steps, indent)
		}
		p.add("\n")
	}
}

func (p *printer) thread(steps []Step, indent string) {
	if len(steps) <= 1 {
		p.steps(steps, indent)
		return
	}
	p.add(indent, "sequence")
	p.block(steps, indent)
	p.add("\n")
}

func (p *printer) block(steps []Step, indent string) {
	p.add(" {\n")
	p.steps(steps, indent+indentUnit)
	p.add(indent, "}")
}

func (p *printer) head(s *Step, indent string) {
	switch {
	case s.Verb != nil:
		p.add(s.Verb.Name)
		for i, arg := range s.Args {
			if keyword := s.Verb.Params[i].Keyword; keyword != "" && arg.Present() {
				p.add(" ", keyword)
			}
			p.value(arg, indent)
		}
		if s.Label != "" {
			p.add(" as ", s.Label)
		}
	case s.Expect != nil:
		p.add("expect ", p.model.Fields[s.Expect.Field].Name)
		p.value(s.Expect.Value, indent)
	case s.Trap != nil:
		p.trap(s.Trap)
	default:
		p.add("interleave")
	}
}

func (p *printer) trap(t *Trap) {
	if t.Signal == models.Returned {
		p.add("during ", string(t.Seam))
	} else {
		p.add("fail ", string(t.Seam))
	}
	if t.Call > 1 {
		p.add(" ", strconv.Itoa(t.Call))
	}
	if t.Signal == models.Quit {
		p.add(" quit")
	}
}

func (p *printer) value(v value.Value, indent string) {
	switch {
	case !v.Present():
	case p.wrap:
		p.add(" ")
		line := p.out[bytes.LastIndexByte(p.out, '\n')+1:]
		p.out = appendValue(p.out, v, indent, utf8.RuneCount(line))
	default:
		p.out = v.Append(append(p.out, ' '))
	}
}
