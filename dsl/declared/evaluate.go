package declared

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl/expr"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// expression is a position among a builder's expressions.
type expression int

const leftOut expression = -1

func (b *builder) add(written hcl.Expression) expression {
	if written == nil {
		return leftOut
	}
	b.expressions = append(b.expressions, written)
	return expression(len(b.expressions) - 1)
}

// step is what an expression reads. Outside a step, it has only the state.
type step struct {
	state models.State
	verb  *models.Verb
	args  models.Args
}

type evaluator struct {
	step
	compiled []*expr.Expr
}

func (b *builder) newEvaluator() any {
	e := &evaluator{}
	variable := func(i int) expr.Func { return func() value.Value { return b.memory(e.state).Variables[i] } }
	names := func(root, member string) expr.Func {
		switch root {
		case "state":
			return variable(b.variable(member))
		case "option":
			return variable(len(b.State) + b.option(member))
		case "model":
			field := b.model.Fields[b.model.FieldIndex(member)]
			return func() value.Value { return field.Read(e.state) }
		default:
			return func() value.Value { return e.args[e.verb.ParamIndex(member)] }
		}
	}
	for _, written := range b.expressions {
		e.compiled = append(e.compiled, expr.Compile(written, names))
	}
	return e
}

func (b *builder) variable(name string) int {
	return slices.IndexFunc(b.State, func(variable value.Field) bool { return variable.Key == name })
}

func (b *builder) option(name string) int {
	return slices.IndexFunc(b.Options, func(option *models.Option) bool { return option.Name == name })
}

// evaluate leaves an error in the World, since a model's functions return none.
func evaluate[T any](b *builder, x expression, at step, how func(*expr.Expr) T) T {
	e := b.evaluators.Get().(*evaluator)
	defer b.evaluators.Put(e)
	e.step = at
	var err error
	defer func() {
		if err != nil && b.memory(at.state).Err == nil {
			b.memory(at.state).Err = err
		}
	}()
	defer expr.Recover(&err)
	return how(e.compiled[x])
}

func (b *builder) value(x expression, at step) value.Value {
	return evaluate(b, x, at, (*expr.Expr).Value)
}

// holds is true of a condition that was left out.
func (b *builder) holds(x expression, at step) bool {
	return x == leftOut || evaluate(b, x, at, (*expr.Expr).Holds)
}
