package expr

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/models/value"
)

// A number that is no Go int, such as 3 / 2, travels as a word that starts with fractionMark, which no trace can spell.
const (
	fractionMark  = "\x00"
	maxNumberBits = 512
)

func isFraction(v value.Value) bool {
	return v.Kind() == value.WordKind && strings.HasPrefix(v.Text(), fractionMark)
}

func isNumber(v value.Value) bool { return v.Kind() == value.IntKind || isFraction(v) }

func parseNumber(decimal string) value.Value {
	n, _ := new(big.Rat).SetString(decimal) // The parser has read it as a number.
	return fromRat(n)
}

func fromRat(n *big.Rat) value.Value {
	if n.IsInt() && n.Num().IsInt64() {
		return value.Int(int(n.Num().Int64()))
	}
	return value.Word(fractionMark + n.RatString())
}

func toRat(at placed, v value.Value) *big.Rat {
	if !isNumber(v) {
		fail(at, "Number required", "This must be a number, not %s.", describe(v))
	}
	n, _ := new(big.Rat).SetString(numberText(v)) // It is what RatString wrote.
	return n
}

func numberText(v value.Value) string {
	if v.Kind() == value.IntKind {
		return strconv.Itoa(v.Int())
	}
	return v.Text()[len(fractionMark):]
}

func compareNumbers(at placed, a, b value.Value) int {
	if a.Kind() == value.IntKind && b.Kind() == value.IntKind {
		return cmp.Compare(a.Int(), b.Int())
	}
	return toRat(at, a).Cmp(toRat(at, b))
}

// operation compiles a unary or binary operator.
func (c *compiler) operation(node hclsyntax.Expression) Func {
	if test := c.logic(node); test != nil {
		return func() value.Value { return value.Bool(test()) }
	}
	if node, ok := node.(*hclsyntax.BinaryOpExpr); ok {
		left, right := c.compile(node.LHS), c.compile(node.RHS)
		return func() value.Value { return c.calculate(node, node.Op, left(), right()) }
	}
	operand := c.compile(node.(*hclsyntax.UnaryOpExpr).Val)
	return func() value.Value { return c.calculate(node, hclsyntax.OpSubtract, value.Int(0), operand()) }
}

// condition compiles what must be true or false.
func (c *compiler) condition(node hclsyntax.Expression) func() bool {
	if test := c.logic(node); test != nil {
		c.nodes++
		return test
	}
	eval, at := c.compile(node), placed(node)
	return func() bool { return truth(eval(), at) }
}

// orders has, for each operator that orders numbers, the least and the greatest comparison that satisfy it.
var orders = map[*hclsyntax.Operation][2]int{
	hclsyntax.OpLessThan: {-1, -1}, hclsyntax.OpLessThanOrEqual: {-1, 0}, hclsyntax.OpGreaterThan: {1, 1}, hclsyntax.OpGreaterThanOrEqual: {0, 1},
}

// logic compiles an operator that gives true or false, and returns nil for anything else.
func (c *compiler) logic(node hclsyntax.Expression) func() bool {
	switch node := node.(type) {
	case *hclsyntax.ParenthesesExpr:
		return c.logic(node.Expression)
	case *hclsyntax.UnaryOpExpr:
		if node.Op == hclsyntax.OpLogicalNot {
			operand := c.condition(node.Val)
			return func() bool { return !operand() }
		}
	case *hclsyntax.BinaryOpExpr:
		switch node.Op {
		case hclsyntax.OpLogicalAnd:
			left, right := c.condition(node.LHS), c.condition(node.RHS)
			return func() bool { return left() && right() }
		case hclsyntax.OpLogicalOr:
			left, right := c.condition(node.LHS), c.condition(node.RHS)
			return func() bool { return left() || right() }
		case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
			left, right, wanted := c.compile(node.LHS), c.compile(node.RHS), node.Op == hclsyntax.OpEqual
			return func() bool { return c.equal(left(), right()) == wanted }
		}
		if order, ok := orders[node.Op]; ok {
			left, right := c.compile(node.LHS), c.compile(node.RHS)
			return func() bool {
				// An ordering is false, like ==, for an argument that the step lacks.
				a, b := left(), right()
				if !a.Present() || !b.Present() {
					return false
				}
				comparison := compareNumbers(node, a, b)
				return comparison >= order[0] && comparison <= order[1]
			}
		}
	}
	return nil
}

func isSmall(v value.Value) bool { return v.Kind() == value.IntKind && v.Int() == int(int32(v.Int())) }

func (e *Expr) calculate(at placed, op *hclsyntax.Operation, a, b value.Value) value.Value {
	if isSmall(a) && isSmall(b) {
		switch x, y := a.Int(), b.Int(); {
		case op == hclsyntax.OpAdd:
			return value.Int(x + y)
		case op == hclsyntax.OpSubtract:
			return value.Int(x - y)
		case op == hclsyntax.OpMultiply:
			return value.Int(x * y)
		case op == hclsyntax.OpModulo && y != 0:
			return value.Int(x % y)
		}
	}
	e.spend(bytesPerValue)
	x, y := toRat(at, a), toRat(at, b)
	switch {
	case op == hclsyntax.OpAdd:
		x.Add(x, y)
	case op == hclsyntax.OpSubtract:
		x.Sub(x, y)
	case op == hclsyntax.OpMultiply:
		x.Mul(x, y)
	case y.Sign() == 0:
		fail(at, "Division by zero", "The number on the right is 0.")
	case op == hclsyntax.OpDivide:
		x.Quo(x, y)
	default:
		times := new(big.Rat).Quo(x, y)
		times.SetInt(new(big.Int).Quo(times.Num(), times.Denom()))
		x.Sub(x, times.Mul(times, y))
	}
	if x.Num().BitLen()+x.Denom().BitLen() > maxNumberBits {
		fail(at, "Number too long", "A result can have about 150 digits.")
	}
	return fromRat(x)
}
