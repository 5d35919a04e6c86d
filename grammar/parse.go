package grammar

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
	"github.com/hashicorp/hcl/v2"
)

// The grammar never needs to back up, so the token that participle blames is the one at fault.
var options = []participle.Option{participle.Lexer(symbols{}), participle.UseLookahead(0)}

var statementParser = participle.MustBuild[Statement](options...)

// EBNF returns the grammar, as participle prints it.
func EBNF() string { return participle.MustBuild[File](options...).String() }

// symbols names the kinds of token for the grammar's tags.
type symbols struct{}

func (symbols) Symbols() map[string]lexer.TokenType {
	names := map[string]lexer.TokenType{"EOF": lexer.EOF}
	for name, kind := range map[string]Kind{
		"Word": Word, "Integer": Integer, "String": String, "NoSpace": NoSpace, "Newline": Newline,
	} {
		names[name] = lexer.TokenType(kind)
	}
	return names
}

func (symbols) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// feed gives participle the tokens of one statement.
type feed struct {
	filename string
	tokens   []Token
}

func (f *feed) Next() (lexer.Token, error) {
	if len(f.tokens) == 0 {
		return lexer.EOFToken(lexer.Position{Offset: -1}), nil
	}
	token := f.tokens[0]
	f.tokens = f.tokens[1:]
	return token.in(f.filename), nil
}

func (r *reader) parseAll(spans []span) []*Statement {
	statements := make([]*Statement, len(spans))
	for i, s := range spans {
		if r.refused {
			return nil
		}
		statements[i] = r.parseOne(s)
	}
	return statements
}

func (r *reader) parseOne(s span) *Statement {
	tokens := r.tokens[s.from:s.to:s.to]
	if slices.ContainsFunc(tokens, Token.isLayout) {
		tokens = slices.DeleteFunc(slices.Clone(tokens), Token.isLayout)
	}
	statement := r.parseHead(tokens, s.hasBlock)
	if statement == nil {
		statement = &Statement{Broken: salvage(tokens, s.hasBlock)}
	}
	statement.Range = hcl.RangeBetween(r.rangeOf(tokens[0]), r.rangeOf(tokens[len(tokens)-1]))
	if s.hasBlock {
		statement.Block().Statements = r.parseAll(s.body)
	}
	if statement.Trace != nil {
		statement.Trace.Comment = r.commentAbove(s.from)
	}
	return statement
}

// parseHead reads a statement with its block left empty. It returns nil for one with an error.
func (r *reader) parseHead(tokens []Token, hasBlock bool) *Statement {
	if slices.ContainsFunc(tokens, isReported) || !r.checkValues(tokens) {
		return nil
	}
	if hasBlock {
		if !tokens[0].takesBlock() {
			r.strayBlock(tokens)
			return nil
		}
		tokens = append(slices.Clip(tokens), Token{Kind: CloseBlock, Text: "}", Offset: -1})
	}
	peeker, _ := lexer.Upgrade(&feed{r.filename, tokens}) // A feed cannot fail.
	statement, err := statementParser.ParseFromLexer(peeker)
	if err != nil {
		r.explain(tokens, err)
		return nil
	}
	return statement
}

func isReported(t Token) bool {
	return t.Kind == Invalid || (t.Kind == Open || t.Kind == OpenBlock) && t.partner == 0
}

func salvage(tokens []Token, hasBlock bool) *Broken {
	broken := &Broken{}
	if tokens[0].Kind == Keyword {
		broken.Keyword = tokens[0].Text
	}
	for _, token := range tokens {
		if token.Kind == Word {
			broken.Words = append(broken.Words, token.Text)
		}
	}
	if hasBlock {
		broken.Block = &Block{}
	}
	return broken
}

// commentAbove joins the whole-line comments that end just above tokens[i].
func (r *reader) commentAbove(i int) string {
	var lines []string
	for ; i >= 2; i -= 2 {
		above := r.tokens[i-2]
		if above.Kind != Comment || above.Line != r.tokens[i].Line-1 || i > 2 && r.tokens[i-3].Kind != Newline {
			break
		}
		lines = append(lines, strings.TrimPrefix(above.Text[1:], " "))
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}
