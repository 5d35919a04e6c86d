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

// Expr is a compiled expression. It serves one goroutine.
// An error in it is a panic, which spares every closure a check, so a caller defers Recover.
type Expr struct {
	source hcl.Expression
	eval   Func
	test   func() bool
	// work is what the current evaluation has left.
	work int
}

// Compile prepares an expression that has passed Check. names may be nil.
func Compile(source hcl.Expression, names Names) *Expr {
	e := &Expr{source: source}
	c, node := &compiler{Expr: e, names: names}, source.(hclsyntax.Expression)
	if e.test = c.logic(node); e.test != nil {
		e.eval = func() value.Value { return value.Bool(e.test()) }
	} else {
		e.eval, e.test = c.compile(node), func() bool { return truth(e.eval(), source) }
	}
	return e
}

// Constant evaluates an expression that reads no name.
func Constant(source hcl.Expression) (value.Value, hcl.Diagnostics) {
	if diags := Check(source); diags.HasErrors() {
		return value.Value{}, diags
	}
	v, err := Compile(source, nil).try(func(e *Expr) value.Value { return e.Data(true) })
	diags, _ := err.(hcl.Diagnostics) //nolint:errorlint // Recover wraps nothing
	return v, diags
}

// Value evaluates the expression.
func (e *Expr) Value() value.Value {
	e.work = maxWork
	return e.eval()
}

// Holds evaluates a condition, which is true if it is nil. Anything but true or false is an error.
func (e *Expr) Holds() bool {
	if e == nil {
		return true
	}
	e.work = maxWork
	return e.test()
}

// Data evaluates an expression whose result is printed or compared with a field,
// and so must be what a trace can spell, apart from nulls if those are allowed.
func (e *Expr) Data(nulls bool) value.Value { return e.data(e.Value(), nulls) }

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

// Recover ends the panic of an expression, and sets err to its hcl.Diagnostics. It must be deferred.
func Recover(err *error) {
	if raised := recover(); raised != nil {
		problem, ours := raised.(*hcl.Diagnostic)
		if !ours {
			panic(raised)
		}
		*err = hcl.Diagnostics{problem}
	}
}

func (e *Expr) try(eval func(*Expr) value.Value) (v value.Value, err error) {
	defer Recover(&err)
	e.work = maxWork
	return eval(e), nil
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
