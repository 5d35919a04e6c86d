package catalog

import (
	"slices"

	"fzfa-trace/dsl/expr"
	"fzfa-trace/models/value"
)

// BoundOracle is an oracle as one model sees it.
type BoundOracle struct {
	*Oracle
	// Fields are the positions in the model's Fields of those in Compare that it observes.
	Fields []int

	rules   *Rules
	when    *expr.Expr
	asserts []boundAssert
	applied bool
	// exempt is true once a disable block has taken the rest of this history from it.
	exempt bool
}

type boundAssert struct {
	condition *expr.Expr
	message   string
	// observed and params are the fields of actual and the arguments of the step that it reads.
	observed []int
	params   []string
}

// BoundGap is a gap that accepts values, as one model sees it.
type BoundGap struct {
	*Gap
	rules       *Rules
	when, shape *expr.Expr
}

// Accepted is the value that a gap allows in one of the model's Fields. Compare it with Matches.
type Accepted struct {
	Field int
	Value value.Value
}

func (r *Rules) bindOracle(o *Oracle) *BoundOracle {
	bound := &BoundOracle{Oracle: o, rules: r, when: r.compile(o.When)}
	for _, field := range o.Compare {
		if i := r.observe(field); i >= 0 {
			bound.Fields, r.foreseen = append(bound.Fields, i), append(r.foreseen, i)
		}
	}
	for _, assert := range o.Asserts {
		var uses []use
		var params []string
		for _, reference := range assert.Condition.Variables() {
			u := useOf(reference)
			if uses = append(uses, u); u.isParam() {
				params = append(params, u.member)
			}
		}
		if r.catalog.has(r.model, nil, uses) {
			bound.asserts = append(bound.asserts, boundAssert{r.compile(assert.Condition), assert.Message, r.observed(uses), params})
		}
	}
	return bound
}

// Applies reports whether the oracle compares and asserts at this step.
func (o *BoundOracle) Applies(s *Scope) (applies bool, err error) {
	defer expr.Recover(&err)
	if o.rules.scope = s; o.exempt {
		return false, nil
	}
	if applies = o.when.Holds(); applies && !o.applied {
		o.applied = slices.ContainsFunc(o.Fields, func(field int) bool { return at(s.Actual, field).Present() })
	}
	return applies, nil
}

// Broken returns the message of every assert that fails, even beside an error in another.
// It passes over an assert that reads a field the subject lacks or a parameter the verb lacks.
func (o *BoundOracle) Broken(s *Scope) ([]string, error) {
	o.rules.scope = s
	var messages []string
	var firstErr error
	for _, assert := range o.asserts {
		if !s.shows(assert.observed) || slices.ContainsFunc(assert.params, func(param string) bool { return s.Verb.ParamIndex(param) < 0 }) {
			continue
		}
		o.applied = true
		switch held, err := holds(assert.condition); {
		case err == nil && !held:
			messages = append(messages, assert.message)
		case firstErr == nil:
			firstErr = err
		}
	}
	return messages, firstErr
}

func holds(condition *expr.Expr) (held bool, err error) {
	defer expr.Recover(&err)
	return condition.Holds(), nil
}

// Applies reports whether the gap concerns this step.
func (g *BoundGap) Applies(s *Scope) (bool, error) {
	g.rules.scope = s
	return holds(g.when)
}

// Shape returns the values that the gap accepts at this step, in the order of the model's Fields.
func (g *BoundGap) Shape(s *Scope) (shape []Accepted, err error) {
	defer expr.Recover(&err)
	g.rules.scope = s
	accepted := g.shape.Data(false)
	shape = make([]Accepted, len(accepted.Fields()))
	for i, field := range accepted.Fields() {
		shape[i] = Accepted{g.rules.model.FieldIndex(field.Key), field.Value}
	}
	slices.SortFunc(shape, func(a, b Accepted) int { return a.Field - b.Field })
	return shape, nil
}

// Matches reports whether the subject showed the accepted value. It is deep equality,
// except that a word equals a string without properties, because HCL has only strings.
func Matches(accepted, actual value.Value) bool {
	if isPlain(accepted) && isPlain(actual) {
		return accepted.Text() == actual.Text()
	}
	if accepted.Kind() != actual.Kind() || accepted.Int() != actual.Int() || accepted.Text() != actual.Text() ||
		len(accepted.Fields()) != len(actual.Fields()) {
		return false
	}
	for _, field := range accepted.Fields() {
		if !Matches(field.Value, actual.Get(field.Key)) {
			return false
		}
	}
	return slices.EqualFunc(accepted.Items(), actual.Items(), Matches)
}

func isPlain(v value.Value) bool {
	return v.Kind() == value.WordKind || v.Kind() == value.TextKind && len(v.Fields()) == 0
}
