// Package expr evaluates HCL expressions over the values of traces.
//
// Rules run on every event of a campaign, so an expression is compiled once into
// closures. Null is the absent Value, true and false are those words, and any
// other word is a string. A string with properties reads as the record
// { text, properties }.
package expr

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/models/value"
)

// maxWork bounds the values that one evaluation reads and builds.
const maxWork = 2_000_000

// Func gives the current value of a name, or of a part of an expression.
type Func func() value.Value

// Names says how to read root.member. It returns nil for a name that it does not know.
type Names func(root, member string) Func

// Expr is a compiled expression. It serves one goroutine. Its errors are hcl.Diagnostics.
type Expr struct {
	source hcl.Expression
	eval   Func
	// work is what the current evaluation has left.
	work int
}

// Compile prepares an expression that has passed Check. names may be nil.
func Compile(source hcl.Expression, names Names) *Expr {
	e := &Expr{source: source}
	e.eval = (&compiler{Expr: e, names: names}).compile(source.(hclsyntax.Expression))
	return e
}

// Constant evaluates an expression that reads no name.
func Constant(source hcl.Expression) (value.Value, hcl.Diagnostics) {
	if diags := Check(source); diags.HasErrors() {
		return value.Value{}, diags
	}
	e := Compile(source, nil)
	v, problem := e.run(func() value.Value { return e.data(e.eval(), true) })
	if problem != nil {
		return v, hcl.Diagnostics{problem}
	}
	return v, nil
}

// Value evaluates the expression.
func (e *Expr) Value() (value.Value, error) { return asError(e.run(e.eval)) }

// Holds evaluates a condition. Anything but true or false is an error.
func (e *Expr) Holds() (bool, error) {
	v, err := asError(e.run(e.eval))
	if err != nil || v == value.True || v == value.False {
		return v == value.True, err
	}
	v, err = asError(e.run(func() value.Value { return value.Bool(truth(v, e.source)) }))
	return v == value.True, err
}

// Data evaluates an expression whose result is printed or compared with a field,
// and so must be what a trace can spell, apart from nulls if those are allowed.
func (e *Expr) Data(nulls bool) (value.Value, error) {
	return asError(e.run(func() value.Value { return e.data(e.eval(), nulls) }))
}

func (e *Expr) data(v value.Value, nulls bool) value.Value {
	e.spend(1)
	switch {
	case isFraction(v):
		fail(e.source, "Invalid value", "%s is not an integer that a field can hold.", numberText(v))
	case !v.Present() && !nulls:
		fail(e.source, "Invalid value", "A field cannot hold null.")
	}
	for _, item := range v.Items() {
		e.data(item, nulls)
	}
	for _, field := range v.Fields() {
		e.data(field.Value, nulls)
	}
	return v
}

// run turns the panic of fail into a result, which spares every closure a check.
func (e *Expr) run(eval Func) (v value.Value, problem *hcl.Diagnostic) {
	defer func() {
		if raised := recover(); raised != nil {
			var ours bool
			if problem, ours = raised.(*hcl.Diagnostic); !ours {
				panic(raised)
			}
		}
	}()
	e.work = maxWork
	return eval(), nil
}

func asError(v value.Value, problem *hcl.Diagnostic) (value.Value, error) {
	if problem != nil {
		return v, hcl.Diagnostics{problem}
	}
	return v, nil
}

// placed is anything with a place in a file.
type placed interface{ Range() hcl.Range }

func fail(at placed, summary, detail string, args ...any) {
	panic(diag.Errorf(at.Range(), summary, detail, args...))
}

func (e *Expr) spend(work int) {
	if e.work -= work; e.work < 0 {
		e.exhausted()
	}
}

func (e *Expr) exhausted() {
	fail(e.source, "Too much work", "One evaluation can read about %d values. Use fewer or shorter loops and lists.", maxWork)
}
