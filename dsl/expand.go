package dsl

import (
	"strconv"
	"strings"

	"fzfa-trace/grammar"
	"fzfa-trace/models/value"
)

// bytesPerValue makes a long word, key or string count as several values.
const bytesPerValue = 64

// scope is one use of a definition.
type scope struct {
	*definition
	args []argument
	// renamed maps the definition's local labels to their names in the trace.
	renamed map[string]string
}

// argument is a value with its parameters replaced.
type argument struct {
	value value.Value
	// written is where it is spelled out, and owner is the scope of that place.
	written *grammar.Value
	owner   *scope
	// Values share structure, so size and depth are carried and never counted by walking.
	size, depth int
}

func (s *scope) param(word string) (argument, bool) {
	if s != nil {
		if i, ok := s.params[word]; ok {
			return s.args[i], true
		}
	}
	return argument{}, false
}

// expand appends the steps of one use of a definition.
func (b *builder) expand(steps []Step, s *grammar.Statement, in context) []Step {
	use := s.Step
	inner := &scope{definition: b.definitions[use.Name.Value], args: make([]argument, len(use.Args))}
	if inner.broken || !b.checkUse(s, inner.definition) {
		b.excuseStep(use, in.scope, true)
		return steps
	}
	for i, written := range use.Args {
		var ok bool
		if inner.args[i], ok = b.argument(written, in.scope); !ok {
			b.excuseStep(use, in.scope, true)
			return steps
		}
	}
	if b.use == nil {
		b.use = &s.Range
		defer func() { b.use = nil }()
	}
	in.scope = inner
	in.depth++
	return b.statements(steps, inner.Block.Statements, in)
}

func (b *builder) checkUse(s *grammar.Statement, d *definition) bool {
	switch {
	case s.Step.Label.Value != "":
		b.errorf(grammar.RangeOf(s.Step.Label), "label on a definition", "Give the definition a parameter, and write that after as inside it.")
	case len(s.Step.Args) != len(d.Params):
		params := namesOf(d.Params, func(p *grammar.Name) string { return " " + strings.ToUpper(p.Word.Value) })
		b.errorf(s.Range, "wrong number of arguments to "+strconv.Quote(d.Name.Value), "Write %s%s.", d.Name.Value, strings.Join(params, ""))
	default:
		return true
	}
	return false
}

// argument evaluates one written value, within the limits.
func (b *builder) argument(written *grammar.Value, in *scope) (argument, bool) {
	arg := evaluate(written, in)
	if in == nil {
		return arg, true
	}
	if b.values += arg.size; b.values > MaxValues {
		if !b.exhausted {
			b.errorf(written.Range(), "too many values", "The definitions of a file may expand to at most 1,000,000 values.")
		}
		b.exhausted = true
		return arg, false
	}
	if arg.depth > grammar.MaxNesting {
		b.add(tooDeep(written.Range()))
		return arg, false
	}
	return arg, true
}

func evaluate(v *grammar.Value, in *scope) argument {
	if arg, ok := in.param(v.Word); ok {
		return arg
	}
	arg := argument{written: v, owner: in, size: 1 + (len(v.Word)+len(v.Text))/bytesPerValue}
	switch {
	case v.Word != "":
		arg.value = value.Word(v.Word)
	case v.Text != "":
		arg.value = value.Text(grammar.Unquote(v.Text), arg.fields(v.Properties)...)
	case v.List != nil:
		arg.value = value.ListOf(v.List.Items, arg.part)
	case v.Record != nil:
		arg.value = value.Record(arg.fields(v.Record)...)
	default:
		n, _ := strconv.Atoi(v.Integer) // The scanner has checked it.
		arg.value = value.Int(n)
	}
	return arg
}

// part evaluates an item or a field of a, and adds to a's measurements.
func (a *argument) part(v *grammar.Value) value.Value {
	part := evaluate(v, a.owner)
	a.size, a.depth = a.size+part.size, max(a.depth, part.depth+1)
	return part.value
}

func (a *argument) fields(record *grammar.Record) []value.Field {
	if record == nil || len(record.Entries) == 0 {
		return nil
	}
	fields := make([]value.Field, len(record.Entries))
	for i, entry := range record.Entries {
		fields[i] = value.Entry(entry.Key.Value, a.part(entry.Value))
		a.size += len(entry.Key.Value) / bytesPerValue
	}
	return fields
}
