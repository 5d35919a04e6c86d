package expr

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/models/value"
)

const variadic = -1

type function struct {
	params int
	// apply must not keep args.
	apply func(c *call, args []value.Value) value.Value
}

func (f function) checkCount(node *hclsyntax.FunctionCallExpr, count int) *hcl.Diagnostic {
	if f.params == variadic || f.params == count {
		return nil
	}
	return diag.Errorf(node.Range(), "Wrong number of arguments", "%s takes %d, not %d.", node.Name, f.params, count)
}

// call is one place where a function is called.
type call struct {
	*Expr
	node *hclsyntax.FunctionCallExpr
}

func (c *compiler) call(node *hclsyntax.FunctionCallExpr) Func {
	site, called := &call{c.Expr, node}, functions[node.Name]
	operands := make([]Func, len(node.Args))
	for i, arg := range node.Args {
		if i == 0 && !node.ExpandFinal && canStream(arg) {
			if eval := c.fold(site); eval != nil {
				return eval
			}
		}
		operands[i] = c.compile(arg)
	}
	var args []value.Value
	return func() value.Value {
		args = args[:0]
		for _, operand := range operands {
			args = append(args, operand())
		}
		if last := len(args) - 1; node.ExpandFinal {
			args = append(args[:last], site.list(args[last])...)
			if problem := called.checkCount(node, len(args)); problem != nil {
				panic(problem)
			}
		}
		return called.apply(site, args)
	}
}

// fold compiles a call that only counts the items of a list written in place, or returns nil for any other.
func (c *compiler) fold(site *call) Func {
	var wanted value.Value
	var counts func(item value.Value) bool
	argument := constant(value.Value{})
	result := func(count int) value.Value { return value.Bool(count > 0) }
	switch site.node.Name {
	case "length":
		counts, result = func(value.Value) bool { return true }, value.Int
	case "anytrue":
		counts = site.bool
	case "alltrue":
		counts = func(item value.Value) bool { return !site.bool(item) }
		result = func(count int) value.Value { return value.Bool(count == 0) }
	case "contains":
		argument = c.compile(site.node.Args[1])
		counts = func(item value.Value) bool { return c.equal(item, wanted) }
	default:
		return nil
	}
	count := 0
	run := c.stream(site.node.Args[0], func(item value.Value) {
		if counts(item) {
			count++
		}
	})
	return func() value.Value {
		count, wanted = 0, argument()
		run()
		return result(count)
	}
}

func (c *call) refuse(needed string, got value.Value) {
	fail(c.node, "Invalid function argument", "%s needs %s, not %s.", c.node.Name, needed, describe(got))
}

func (c *call) list(v value.Value) []value.Value {
	if v.Kind() != value.ListKind {
		c.refuse("a list", v)
	}
	c.spend(v.Len())
	return v.Items()
}

func (c *call) fields(v value.Value) []value.Field {
	fields, ok := fieldsOf(v)
	if !ok {
		c.refuse("a record", v)
	}
	c.spend(len(fields))
	return fields
}

func (c *call) text(v value.Value) string {
	if !isString(v) {
		c.refuse("a string", v)
	}
	c.spend(len(v.Text()) / bytesPerValue)
	return v.Text()
}

func (c *call) int(v value.Value) int {
	if v.Kind() != value.IntKind {
		c.refuse("an integer", v)
	}
	return v.Int()
}

func (c *call) bool(v value.Value) bool {
	if !isBool(v) {
		c.refuse("items that are true or false", v)
	}
	return v.Is("true")
}

// filter returns the items that pass, and the list itself if all do.
func (c *call) filter(list value.Value, keep func(value.Value) bool) value.Value {
	items := c.list(list)
	for i, item := range items {
		if !keep(item) {
			kept := slices.Clip(items[:i])
			for _, later := range items[i+1:] {
				if keep(later) {
					kept = append(kept, later)
				}
			}
			return value.List(kept...)
		}
	}
	return list
}
