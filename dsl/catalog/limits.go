package catalog

import (
	"bytes"
	"reflect"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"fzfa-trace/grammar/diag"
)

const (
	maxFileBytes = 1 << 20
	maxNesting   = 100
	maxDigits    = 18
	maxNestedFor = 3
	// maxWork bounds the values that the for expressions of one evaluation read.
	maxWork = 2_000_000
)

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace:          hclsyntax.TokenCBrace,
	hclsyntax.TokenOBrack:          hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen:          hclsyntax.TokenCParen,
	hclsyntax.TokenOQuote:          hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:        hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// checkTokens refuses what would overflow the parser's stack or take it long to read.
// An operator deepens the tree just as a bracket does, until its expression ends.
func checkTokens(source []byte, shown string) *hcl.Diagnostic {
	// HCL would read everything after a first comment as part of it.
	if bytes.Count(source, []byte("\r")) > bytes.Count(source, []byte("\r\n")) {
		return diag.Errorf(hcl.Range{Filename: shown, Start: hcl.InitialPos, End: hcl.InitialPos},
			"Carriage return without a line feed", "Save the file with LF or CRLF line ends.")
	}
	type level struct {
		closer hclsyntax.TokenType
		depth  int
	}
	open, depth := []level{{closer: hclsyntax.TokenNil}}, 0
	tokens, _ := hclsyntax.LexConfig(source, shown, hcl.InitialPos) // The parser reports the same errors.
	for i, token := range tokens {
		inner := open[len(open)-1]
		switch token.Type {
		case inner.closer:
			open, depth = open[:len(open)-1], inner.depth-1
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			depth = inner.depth
		case hclsyntax.TokenNumberLit:
			if len(token.Bytes) > maxDigits || bytes.ContainsAny(token.Bytes, "eE") {
				return diag.Errorf(token.Range, "Number too long", "Write at most %d digits, without an exponent.", maxDigits)
			}
		case hclsyntax.TokenOBrack:
			if i > 0 && tokens[i-1].Type == hclsyntax.TokenCBrack {
				depth++
			}
		case hclsyntax.TokenBang, hclsyntax.TokenQuestion, hclsyntax.TokenAnd, hclsyntax.TokenOr,
			hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
			hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
			hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenTemplateControl:
			depth++
		}
		if closer, opens := closers[token.Type]; opens {
			depth++
			open = append(open, level{closer, depth})
		}
		if depth > maxNesting {
			return diag.Errorf(token.Range, "Nested too deeply",
				"Brackets and chained operators can nest at most %d deep. Split the expression.", maxNesting)
		}
	}
	return nil
}

// budget is the work left in one evaluation. It travels as a variable that no expression can spell.
type budget int

const budgetVariable = "#budget"

var budgetType = cty.Capsule("budget", reflect.TypeFor[budget]())

// spend charges for every value inside v, stopping as soon as the budget is gone.
func (b *budget) spend(v cty.Value) {
	*b--
	switch {
	case !v.IsKnown() || v.IsNull():
	case v.Type() == cty.String:
		*b -= budget(len(v.AsString()) / 64)
	case v.Type() == cty.Number:
		exponent := v.AsBigFloat().MantExp(nil)
		*b -= budget(max(exponent, -exponent) / 8)
	case v.CanIterateElements():
		for items := v.ElementIterator(); *b >= 0 && items.Next(); {
			_, item := items.Element()
			b.spend(item)
		}
	}
}

// metered is a part of a for expression that is evaluated once for each item.
// Only there can work and values multiply, so only there is work counted.
type metered struct {
	*hclsyntax.ParenthesesExpr
	reads []hcl.Traversal
}

func meter(expr hclsyntax.Expression) hclsyntax.Expression {
	if expr == nil {
		return nil
	}
	return &metered{&hclsyntax.ParenthesesExpr{Expression: expr, SrcRange: expr.Range()}, expr.Variables()}
}

func (m *metered) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	root := ctx
	for root.Parent() != nil {
		root = root.Parent()
	}
	capsule, evaluating := root.Variables[budgetVariable]
	if !evaluating { // The loader asked for a fixed value, which this is not.
		return cty.DynamicVal, nil
	}
	left := capsule.EncapsulatedValue().(*budget)
	*left -= budget(2 + (m.SrcRange.End.Byte-m.SrcRange.Start.Byte)/2)
	for i := 0; i < len(m.reads) && *left >= 0; i++ {
		read, _ := m.reads[i].TraverseAbs(ctx) // The expression itself reports a bad name.
		left.spend(read)
	}
	if *left < 0 {
		return cty.DynamicVal, nil
	}
	return m.Expression.Value(ctx)
}
