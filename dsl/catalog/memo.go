package catalog

import (
	"hash/maphash"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	teardownVerb = "teardown"
	// maxRemembered bounds each expression's cache. A full one starts again.
	maxRemembered = 1024
)

// memo evaluates an expression once for each combination of the values that it reads.
// HCL takes microseconds, and a campaign asks the same few questions millions of times.
type memo[T any] struct {
	expr    hcl.Expression
	convert func(hcl.Expression, cty.Value) (T, hcl.Diagnostics)
	inputs  []input
	// loaded holds the inputs' values in the current scope.
	loaded  []value.Value
	last    *answer[T]
	answers map[uint64]*answer[T]
}

type answer[T any] struct {
	inputs []value.Value
	result T
	err    error
}

// input reads one name. exists is false if the model, the subject or the verb lacks it.
type input struct {
	name
	read func(*Scope) (v value.Value, exists bool)
}

func newMemo[T any](expr hcl.Expression, m *models.Model, convert func(hcl.Expression, cty.Value) (T, hcl.Diagnostics)) *memo[T] {
	var inputs []input
	for _, reference := range expr.Variables() {
		n := useOf(reference).name
		if !slices.ContainsFunc(inputs, func(in input) bool { return in.name == n }) {
			inputs = append(inputs, input{n, reader(n, m)})
		}
	}
	return &memo[T]{
		expr: expr, convert: convert, inputs: inputs,
		loaded: make([]value.Value, len(inputs)), answers: map[uint64]*answer[T]{},
	}
}

func reader(n name, m *models.Model) func(*Scope) (value.Value, bool) {
	field := m.FieldIndex(n.member)
	switch {
	case n == stepVerb:
		return verbReader()
	case n.root == "step":
		return func(s *Scope) (value.Value, bool) {
			i := paramIndex(s.Verb, n.member)
			return at(s.Args, i), i >= 0
		}
	case n.root == "actual":
		return func(s *Scope) (value.Value, bool) {
			v := at(s.Actual, field)
			return v, v.Present()
		}
	default:
		return func(s *Scope) (value.Value, bool) { return at(s.Expected, field), field >= 0 }
	}
}

func verbReader() func(*Scope) (value.Value, bool) {
	words := map[string]value.Value{}
	return func(s *Scope) (value.Value, bool) {
		verb := ""
		if s.Teardown {
			verb = teardownVerb
		} else if s.Verb != nil {
			verb = s.Verb.Name
		}
		word, ok := words[verb]
		if !ok {
			word = value.Text(verb)
			words[verb] = word
		}
		return word, true
	}
}

func at(values []value.Value, i int) value.Value {
	if i < 0 || i >= len(values) {
		return value.Value{}
	}
	return values[i]
}

// load reads the inputs from s, and reports whether all of them exist there.
func (m *memo[T]) load(s *Scope) bool {
	all := true
	for i := range m.inputs {
		v, exists := m.inputs[i].read(s)
		m.loaded[i], all = v, all && exists
	}
	return all
}

// result returns the expression's value for the loaded inputs.
func (m *memo[T]) result() (T, error) {
	if m.last != nil && slices.Equal(m.last.inputs, m.loaded) {
		return m.last.result, m.last.err
	}
	var key uint64
	for _, v := range m.loaded {
		key = hash(key, v)
	}
	m.last = m.answers[key]
	if m.last == nil || !slices.EqualFunc(m.last.inputs, m.loaded, value.Value.Equal) {
		if len(m.answers) >= maxRemembered {
			clear(m.answers)
		}
		m.last = m.evaluate()
		m.answers[key] = m.last
	}
	// A model keeps handing out the same values, which then match by pointer.
	copy(m.last.inputs, m.loaded)
	return m.last.result, m.last.err
}

func (m *memo[T]) evaluate() *answer[T] {
	byRoot := map[string]map[string]cty.Value{}
	for i, in := range m.inputs {
		if byRoot[in.root] == nil {
			byRoot[in.root] = map[string]cty.Value{}
		}
		byRoot[in.root][in.member] = toHCL(m.loaded[i])
	}
	left := budget(maxWork)
	variables := map[string]cty.Value{budgetVariable: cty.CapsuleVal(budgetType, &left)}
	for root, members := range byRoot {
		variables[root] = cty.ObjectVal(members)
	}
	a := &answer[T]{inputs: slices.Clone(m.loaded)}
	result, diags := m.expr.Value(&hcl.EvalContext{Variables: variables, Functions: functions})
	if left < 0 {
		diags = hcl.Diagnostics{diag.Errorf(m.expr.Range(), "Too much work",
			"The for expressions here read more than %d values in one step. Nest fewer of them.", maxWork)}
	}
	if !diags.HasErrors() {
		a.result, diags = m.convert(m.expr, result)
	}
	if diags.HasErrors() {
		a.err = diags[:1] // A for expression repeats its error for every item.
	}
	return a
}

var hashSeed = maphash.MakeSeed()

// hash mixes v into h. It leaves out keys: Equal tells apart the few values that collide.
func hash(h uint64, v value.Value) uint64 {
	const odd = 0x9E3779B97F4A7C15
	h = (h^h>>32)*odd + uint64(v.Kind()) + uint64(v.Int())<<8 + uint64(v.Len())<<40
	if text := v.Text(); text != "" {
		h ^= maphash.String(hashSeed, text)
	}
	for _, item := range v.Items() {
		h = hash(h, item)
	}
	for _, field := range v.Fields() {
		h = hash(h, field.Value)
	}
	return h
}
