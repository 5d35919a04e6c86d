package expr

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"fzfa-trace/grammar/diag"
)

const maxNestedFor = 3

// Check reports the mistakes that show without knowing any name: wrong calls, and loops nested too deeply.
func Check(source hcl.Expression) hcl.Diagnostics {
	return hclsyntax.Walk(source.(hclsyntax.Node), &checker{})
}

type checker struct{ loops int }

func (c *checker) Enter(node hclsyntax.Node) hcl.Diagnostics {
	switch node := node.(type) {
	case *hclsyntax.ForExpr:
		if c.loops++; c.loops == maxNestedFor+1 {
			return hcl.Diagnostics{diag.Errorf(node.OpenRange, "Too many nested for expressions",
				"At most %d for expressions can stand inside one another.", maxNestedFor)}
		}
	case *hclsyntax.FunctionCallExpr:
		called, ok := functions[node.Name]
		if !ok {
			return hcl.Diagnostics{diag.Errorf(node.NameRange, "Unknown function", "There is no function %q here. %s",
				node.Name, diag.Suggest(node.Name, slices.Sorted(maps.Keys(functions))))}
		}
		if problem := called.checkCount(node, len(node.Args)); problem != nil && !node.ExpandFinal {
			return hcl.Diagnostics{problem}
		}
	}
	return nil
}

func (c *checker) Exit(node hclsyntax.Node) hcl.Diagnostics {
	if _, loop := node.(*hclsyntax.ForExpr); loop {
		c.loops--
	}
	return nil
}

// Member returns the name after the root of a reference, as in actual.total or actual["total"], or "".
func Member(reference hcl.Traversal) string {
	if len(reference) > 1 {
		switch step := reference[1].(type) {
		case hcl.TraverseAttr:
			return step.Name
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String {
				return step.Key.AsString()
			}
		}
	}
	return ""
}
