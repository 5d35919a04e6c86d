package catalog

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/grammar/diag"
)

const (
	maxFileBytes = 1 << 20
	// maxDeclared bounds the blocks of each type that are looked up by going through them all.
	maxDeclared = 1000
	maxNesting  = 100
	maxDigits   = 18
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

var counted = []string{"monitor", "model", "option", "event", "field", "verb", "param", "binding", "retired", "disable"}

func countBlocks(body *hclsyntax.Body, counts map[string]int) *hcl.Diagnostic {
	for _, b := range body.Blocks {
		if counts[b.Type]++; counts[b.Type] > maxDeclared && slices.Contains(counted, b.Type) {
			return diag.Errorf(b.DefRange(), "Too many blocks", "A catalog can have at most %d %s blocks.", maxDeclared, b.Type)
		}
		if problem := countBlocks(b.Body, counts); problem != nil {
			return problem
		}
	}
	return nil
}
