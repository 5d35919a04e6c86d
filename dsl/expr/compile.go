package expr

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"fzfa-trace/models/value"
)

type compiler struct {
	*Expr
	names Names
	// locals are the variables of the loops around the node being compiled, innermost last.
	locals []local
	// items holds the current item of each splat.
	items map[*hclsyntax.AnonSymbolExpr]*value.Value
	// nodes and reads count what has been compiled, to price a loop's body and to tell a constant.
	nodes, reads int
}

type local struct {
	name string
	slot *value.Value
}

func constant(v value.Value) Func { return func() value.Value { return v } }

// compile evaluates at once whatever reads no name, so that a literal list costs nothing later.
func (c *compiler) compile(node hclsyntax.Expression) Func {
	reads := c.reads
	c.nodes++
	eval := c.node(node)
	if c.reads == reads {
		if v, err := c.try(func(*Expr) value.Value { return eval() }); err == nil {
			return constant(v)
		}
		c.reads++
	}
	return eval
}

func (c *compiler) compileAll(nodes []hclsyntax.Expression) []Func {
	evals := make([]Func, len(nodes))
	for i, node := range nodes {
		evals[i] = c.compile(node)
	}
	return evals
}

func (c *compiler) node(node hclsyntax.Expression) Func {
	switch node := node.(type) {
	case *hclsyntax.LiteralValueExpr:
		return constant(literal(node.Val))
	case *hclsyntax.ParenthesesExpr:
		return c.compile(node.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return c.compile(node.Wrapped)
	case *hclsyntax.TemplateExpr:
		if node.IsStringLiteral() {
			return c.node(node.Parts[0])
		}
		return c.join(node, &hclsyntax.TupleConsExpr{Exprs: node.Parts})
	case *hclsyntax.TemplateJoinExpr:
		return c.join(node, node.Tuple)
	case *hclsyntax.ScopeTraversalExpr:
		return c.reference(node)
	case *hclsyntax.RelativeTraversalExpr:
		return traverse(node, c.compile(node.Source), node.Traversal)
	case *hclsyntax.IndexExpr:
		collection, key := c.compile(node.Collection), c.compile(node.Key)
		return func() value.Value { return index(node, collection(), key()) }
	case *hclsyntax.AnonSymbolExpr:
		c.reads++
		return read(c.items[node])
	case *hclsyntax.SplatExpr:
		return c.splat(node)
	case *hclsyntax.TupleConsExpr:
		items := c.compileAll(node.Exprs)
		return func() value.Value { return value.ListOf(items, func(item Func) value.Value { return item() }) }
	case *hclsyntax.ObjectConsExpr:
		return c.object(node)
	case *hclsyntax.ObjectConsKeyExpr:
		if word := hcl.ExprAsKeyword(node.Wrapped); word != "" && !node.ForceNonLiteral {
			return constant(value.Text(word))
		}
		return c.compile(node.Wrapped)
	case *hclsyntax.ForExpr:
		return c.collect(node)
	case *hclsyntax.ConditionalExpr:
		// HCL's own converts both branches to one type, which would turn 3 into "3" beside "none".
		condition, yes, no := c.condition(node.Condition), c.compile(node.TrueResult), c.compile(node.FalseResult)
		return func() value.Value {
			if condition() {
				return yes()
			}
			return no()
		}
	case *hclsyntax.UnaryOpExpr, *hclsyntax.BinaryOpExpr:
		return c.operation(node)
	case *hclsyntax.FunctionCallExpr:
		return c.call(node)
	}
	panic(fmt.Sprintf("expr: a file that parsed holds a %T", node))
}

func literal(v cty.Value) value.Value {
	switch {
	case v.IsNull():
		return value.Value{}
	case v.Type() == cty.Bool:
		return value.Bool(v.True())
	case v.Type() == cty.Number:
		if n, accuracy := v.AsBigFloat().Int64(); accuracy == big.Exact {
			return value.Int(int(n))
		}
		return parseNumber(v.AsBigFloat().Text('f', -1))
	default:
		return value.Text(v.AsString())
	}
}

func read(slot *value.Value) Func { return func() value.Value { return *slot } }

func (c *compiler) reference(node *hclsyntax.ScopeTraversalExpr) Func {
	c.reads++
	root := node.Traversal.RootName()
	for _, local := range slices.Backward(c.locals) {
		if local.name == root {
			return traverse(node, read(local.slot), node.Traversal[1:])
		}
	}
	if member := Member(node.Traversal); member != "" && c.names != nil {
		if eval := c.names(root, member); eval != nil {
			return traverse(node, eval, node.Traversal[2:])
		}
	}
	return func() value.Value {
		fail(node, "Unknown name", "%s cannot be read here. A word goes in double quotes.", root)
		return value.Value{}
	}
}

func traverse(at placed, eval Func, steps hcl.Traversal) Func {
	for _, step := range steps {
		var key value.Value
		switch step := step.(type) {
		case hcl.TraverseAttr:
			key = value.Text(step.Name)
		case hcl.TraverseIndex:
			key = literal(step.Key)
		}
		collection := eval
		eval = func() value.Value { return index(at, collection(), key) }
	}
	return eval
}

func (c *compiler) object(node *hclsyntax.ObjectConsExpr) Func {
	keys, values := make([]Func, len(node.Items)), make([]Func, len(node.Items))
	for i, item := range node.Items {
		keys[i], values[i] = c.compile(item.KeyExpr), c.compile(item.ValueExpr)
	}
	return func() value.Value {
		fields := make([]value.Field, 0, len(keys))
		for i := range keys {
			fields = c.put(fields, spell(node.Items[i].KeyExpr, keys[i]()), values[i]())
		}
		return record(fields)
	}
}

// join makes one string of the items of a template.
func (c *compiler) join(at placed, parts hclsyntax.Expression) Func {
	var text []byte
	run := c.stream(parts, func(part value.Value) {
		spelled := spell(at, part)
		c.spend(len(spelled) / bytesPerValue)
		text = append(text, spelled...)
	})
	return func() value.Value {
		text = text[:0]
		run()
		return value.Text(string(text))
	}
}
