package catalog

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"fzfa-trace/grammar/diag"
)

// adapter fits a freshly parsed file's conditions to the values of traces, in place.
// It runs once, before the tree is shared.
type adapter struct {
	inCondition bool
	loops       int
}

func (a *adapter) Enter(node hclsyntax.Node) hcl.Diagnostics {
	switch node := node.(type) {
	case *hclsyntax.Attribute:
		a.inCondition = node.Name == "when" || node.Name == "accept" || node.Name == "condition"
	case *hclsyntax.ForExpr:
		a.loops++
		if !a.inCondition && a.loops == 1 {
			return hcl.Diagnostics{diag.Errorf(node.OpenRange, "Misplaced for",
				"Only when, condition and accept can use a for expression. Write the value out.")}
		}
		if a.loops == maxNestedFor+1 {
			return hcl.Diagnostics{diag.Errorf(node.OpenRange, "Too many nested for expressions",
				"At most %d for expressions can stand inside one another.", maxNestedFor)}
		}
	}
	return nil
}

func (a *adapter) Exit(node hclsyntax.Node) hcl.Diagnostics {
	if _, loop := node.(*hclsyntax.ForExpr); loop {
		a.loops--
	}
	if !a.inCondition {
		return nil
	}
	switch node := node.(type) {
	case *hclsyntax.ForExpr:
		node.KeyExpr, node.ValExpr, node.CondExpr = meter(node.KeyExpr), meter(node.ValExpr), meter(node.CondExpr)
	case *hclsyntax.LiteralValueExpr:
		if node.Val.Type() == cty.String {
			node.Val = cty.StringVal(escape(node.Val.AsString()))
		}
	case *hclsyntax.BinaryOpExpr:
		switch node.Op {
		case hclsyntax.OpLessThan, hclsyntax.OpLessThanOrEqual, hclsyntax.OpGreaterThan, hclsyntax.OpGreaterThanOrEqual:
			node.Op = falseOnNull(node.Op)
		}
	case *hclsyntax.ConditionalExpr:
		written := *node
		node.Condition = &hclsyntax.LiteralValueExpr{Val: cty.True, SrcRange: node.SrcRange}
		node.TrueResult = choice{&written}
		node.FalseResult = &hclsyntax.LiteralValueExpr{Val: null, SrcRange: node.SrcRange}
	}
	return nil
}

// falseOnNull makes an ordering false, like ==, for an argument that the step lacks.
func falseOnNull(op *hclsyntax.Operation) *hclsyntax.Operation {
	operand := function.Parameter{Type: cty.Number, AllowNull: true}
	return &hclsyntax.Operation{Type: cty.Bool, Impl: function.New(&function.Spec{
		Params: []function.Parameter{operand, operand},
		Type:   function.StaticReturnType(cty.Bool),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if args[0].IsNull() || args[1].IsNull() {
				return cty.False, nil
			}
			return op.Impl.Call(args)
		},
	})}
}

// choice is "c ? a : b" that returns its branch untouched. HCL's own converts both to one type,
// which turns 3 into "3" beside "none", and a tuple into a list that equals no tuple.
type choice struct{ *hclsyntax.ConditionalExpr }

func (c choice) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	condition, diags := c.Condition.Value(ctx)
	if diags.HasErrors() {
		return cty.DynamicVal, diags
	}
	holds, diags := truth(c.Condition, condition)
	switch {
	case diags.HasErrors():
		return cty.DynamicVal, diags
	case holds:
		return c.TrueResult.Value(ctx)
	default:
		return c.FalseResult.Value(ctx)
	}
}

func truth(expr hcl.Expression, result cty.Value) (bool, hcl.Diagnostics) {
	if result.Type() != cty.Bool || !result.IsKnown() || result.IsNull() {
		return false, hcl.Diagnostics{diag.Errorf(expr.Range(), "Not a condition",
			"A condition must be true or false, but this one is %s.", describe(result))}
	}
	return result.True(), nil
}
