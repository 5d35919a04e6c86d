package expr

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/models/value"
)

// loop compiles a for expression. What it returns calls emit for each item that passes the filter.
// The key is absent unless the expression makes a record.
func (c *compiler) loop(node *hclsyntax.ForExpr, emit func(key, item value.Value)) func() {
	collection := c.compile(node.CollExpr)
	var position, item value.Value
	outer, before := len(c.locals), c.nodes
	c.locals = append(c.locals, local{node.KeyVar, &position}, local{node.ValVar, &item})
	key, keep, result := constant(value.Value{}), func() bool { return true }, c.compile(node.ValExpr)
	if node.KeyExpr != nil {
		key = c.compile(node.KeyExpr)
	}
	if node.CondExpr != nil {
		keep = c.condition(node.CondExpr)
	}
	c.locals = c.locals[:outer]
	cost := c.nodes - before
	turn := func(at, v value.Value) {
		c.spend(cost)
		if position, item = at, v; keep() {
			emit(key(), result())
		}
	}
	return func() {
		over := collection()
		if over.Kind() == value.ListKind {
			for i, v := range over.Items() {
				turn(value.Int(i), v)
			}
			return
		}
		fields, ok := fieldsOf(over)
		if !ok {
			fail(node.CollExpr, "List required", "A for expression needs a list or a record, not %s.", describe(over))
		}
		for _, field := range sortedByKey(fields) {
			turn(value.Text(field.Key), field.Value)
		}
	}
}

// collect compiles a for expression whose result is kept.
func (c *compiler) collect(node *hclsyntax.ForExpr) Func {
	if node.KeyExpr == nil {
		var items []value.Value
		run := c.loop(node, func(_, item value.Value) { items = append(items, item) })
		return func() value.Value {
			items = items[:0]
			run()
			return value.List(slices.Clone(items)...)
		}
	}
	var fields []value.Field
	run := c.loop(node, func(key, item value.Value) {
		name := spell(node.KeyExpr, key)
		earlier, repeated := find(fields, name)
		if node.Group {
			c.spend(earlier.Len())
			item = value.List(append(slices.Clip(earlier.Items()), item)...)
		} else if repeated {
			fail(node.KeyExpr, "Duplicate key", "Two items gave the key %q. Write ... after the value to group them.", name)
		}
		fields = c.put(fields, name, item)
	})
	return func() value.Value {
		fields = nil
		run()
		return record(fields)
	}
}

// stream compiles a list whose items are only looked at. One that is written in place is never built.
func (c *compiler) stream(node hclsyntax.Expression, visit func(value.Value)) func() {
	if loop, ok := node.(*hclsyntax.ForExpr); ok && loop.KeyExpr == nil {
		return c.loop(loop, func(_, item value.Value) { visit(item) })
	}
	items := c.compileAll(node.(*hclsyntax.TupleConsExpr).Exprs)
	return func() {
		for _, item := range items {
			visit(item())
		}
	}
}

func canStream(node hclsyntax.Expression) bool {
	loop, isLoop := node.(*hclsyntax.ForExpr)
	_, isTuple := node.(*hclsyntax.TupleConsExpr)
	return isTuple || isLoop && loop.KeyExpr == nil
}

func (c *compiler) splat(node *hclsyntax.SplatExpr) Func {
	var current value.Value
	if c.items == nil {
		c.items = map[*hclsyntax.AnonSymbolExpr]*value.Value{}
	}
	c.items[node.Item] = &current
	source, each := c.compile(node.Source), c.compile(node.Each)
	return func() value.Value {
		over := source()
		if over.Present() && over.Kind() != value.ListKind {
			over = value.List(over)
		}
		c.spend(over.Len())
		return value.ListOf(over.Items(), func(item value.Value) value.Value {
			current = item
			return each()
		})
	}
}
