package catalog

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Rules are the oracles and gaps of one model. They remember their answers,
// so each goroutine needs its own. Their errors are hcl.Diagnostics.
type Rules struct {
	Oracles []*BoundOracle
	Gaps    []*BoundGap
}

// BoundOracle is an oracle as one model sees it.
type BoundOracle struct {
	*Oracle
	// Fields are the positions in the model's Fields of those in Compare that it observes.
	Fields  []int
	when    *memo[bool]
	asserts []*memo[bool]
}

// BoundGap is a gap as one model sees it.
type BoundGap struct {
	*Gap
	when  *memo[bool]
	shape *memo[[]Accepted]
}

// Accepted is the value that a gap allows in one of the model's Fields. Compare it with Matches.
type Accepted struct {
	Field int
	Value value.Value
}

// Rules binds the oracles and gaps that concern m.
func (c *Catalog) Rules(m *models.Model) *Rules {
	isM := func(other *models.Model) bool { return other.Name == m.Name }
	rules := &Rules{}
	for _, o := range c.Oracles {
		if slices.ContainsFunc(o.Models, isM) {
			rules.Oracles = append(rules.Oracles, bindOracle(o, m))
		}
	}
	for _, g := range c.Gaps {
		if slices.ContainsFunc(g.Models, isM) {
			rules.Gaps = append(rules.Gaps, &BoundGap{g, newMemo(g.When, m, truth), newMemo(g.Accept, m, shapeIn(m))})
		}
	}
	return rules
}

func bindOracle(o *Oracle, m *models.Model) *BoundOracle {
	bound := &BoundOracle{Oracle: o}
	for _, field := range o.Compare {
		if i := m.FieldIndex(field); i >= 0 && !m.Fields[i].Fact {
			bound.Fields = append(bound.Fields, i)
		}
	}
	if o.When != nil {
		bound.when = newMemo(o.When, m, truth)
	}
	for _, assert := range o.Asserts {
		bound.asserts = append(bound.asserts, newMemo(assert.Condition, m, truth))
	}
	return bound
}

// Applies reports whether the oracle watches this step.
func (o *BoundOracle) Applies(s *Scope) (bool, error) {
	if o.when == nil {
		return true, nil
	}
	o.when.load(s)
	return o.when.result()
}

// Broken returns the message of every assert that fails, even beside an error in another.
// It passes over an assert that reads a field the subject lacks or a parameter the verb lacks.
func (o *BoundOracle) Broken(s *Scope) ([]string, error) {
	var messages []string
	var firstErr error
	for i, assert := range o.asserts {
		if !assert.load(s) {
			continue
		}
		switch holds, err := assert.result(); {
		case err == nil && !holds:
			messages = append(messages, o.Asserts[i].Message)
		case firstErr == nil:
			firstErr = err
		}
	}
	return messages, firstErr
}

// Applies reports whether the gap concerns this step.
func (g *BoundGap) Applies(s *Scope) (bool, error) {
	g.when.load(s)
	return g.when.result()
}

// Shape returns the values that the gap accepts at this step, in the order of the model's Fields.
// The caller must not change them.
func (g *BoundGap) Shape(s *Scope) ([]Accepted, error) {
	g.shape.load(s)
	return g.shape.result()
}

func shapeIn(m *models.Model) func(hcl.Expression, cty.Value) ([]Accepted, hcl.Diagnostics) {
	return func(accept hcl.Expression, result cty.Value) ([]Accepted, hcl.Diagnostics) {
		fields, err := fromElements(result)
		if err != nil {
			return nil, hcl.Diagnostics{diag.Errorf(accept.Range(), "Invalid shape", "At this step, %v.", err)}
		}
		shape := make([]Accepted, len(fields))
		for i, field := range fields {
			shape[i] = Accepted{m.FieldIndex(field.Key), field.Value}
		}
		slices.SortFunc(shape, func(a, b Accepted) int { return a.Field - b.Field })
		return shape, nil
	}
}
