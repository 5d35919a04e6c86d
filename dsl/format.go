package dsl

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar"
)

const (
	indentUnit    = "  "
	byteOrderMark = "\ufeff"
)

// Format sets a file's indentation, spaces, commas and blank lines. It keeps the
// line breaks, the comments and the style of line ending, and refuses a file with syntax errors.
func Format(path string, source []byte) ([]byte, hcl.Diagnostics) {
	tokens, diags := grammar.Tokens(path, source)
	if diags.HasErrors() {
		return nil, diags
	}
	f := formatter{out: make([]byte, 0, len(source)), newline: "\n"}
	if i := bytes.IndexByte(source, '\n'); i > 0 && source[i-1] == '\r' {
		f.newline = "\r\n"
	}
	if bytes.HasPrefix(source, []byte(byteOrderMark)) {
		f.out = append(f.out, byteOrderMark...)
	}
	for i, token := range tokens {
		if !isRewritten(token) {
			f.write(token)
			f.separate(token, tokens[i+1:])
		}
	}
	if f.last.Kind != 0 {
		f.out = append(f.out, f.newline...)
	}
	return f.out, nil
}

type formatter struct {
	out     []byte
	newline string
	// last is the token written last, and indent is the level of its line.
	last   grammar.Token
	indent int
	open   []bracket
	// inContract is true from the keyword contract to the end of its statement.
	inContract bool
}

type bracket struct {
	indent  int
	isValue bool
}

// isRewritten is true of the tokens that the formatter drops and puts back where they belong.
func isRewritten(t grammar.Token) bool { return t.Kind == grammar.Newline || t.Kind == grammar.Comma }

func opens(t grammar.Token) bool  { return t.Kind == grammar.Open || t.Kind == grammar.OpenBlock }
func closes(t grammar.Token) bool { return t.Kind == grammar.Close || t.Kind == grammar.CloseBlock }

func (f *formatter) write(token grammar.Token) {
	switch {
	case f.last.Kind == 0:
	case token.Line > f.last.Line:
		f.startLine(token)
	case token.Kind == grammar.Comment || spaceBetween(f.last, token):
		f.out = append(f.out, ' ')
	}
	f.out, f.last = append(f.out, token.Text...), token
	if opens(token) {
		f.open = append(f.open, bracket{f.indent, token.Kind == grammar.Open})
	} else if closes(token) {
		f.open = f.open[:len(f.open)-1]
	}
	if token.Kind != grammar.Word {
		f.inContract = token.Kind == grammar.Keyword && token.Text == "contract"
	}
}

func (f *formatter) startLine(first grammar.Token) {
	f.out = append(f.out, f.newline...)
	if first.Line > f.last.Line+1 && !opens(f.last) && !closes(first) {
		f.out = append(f.out, f.newline...)
	}
	f.indent, f.inContract = 0, false
	if len(f.open) > 0 {
		if f.indent = f.open[len(f.open)-1].indent; !closes(first) {
			f.indent++
		}
	}
	f.out = append(f.out, strings.Repeat(indentUnit, f.indent)...)
}

func spaceBetween(left, right grammar.Token) bool {
	return left.Kind != grammar.Open && left.Kind != grammar.NoSpace &&
		right.Kind != grammar.Close && right.Kind != grammar.NoSpace && right.Kind != grammar.Colon
}

// separate writes a comma after an item, unless a bracket closes on the item's own line.
func (f *formatter) separate(token grammar.Token, rest []grammar.Token) {
	switch token.Kind {
	case grammar.Word, grammar.Integer, grammar.String, grammar.Close:
	default:
		return
	}
	for len(rest) > 0 && (isRewritten(rest[0]) || rest[0].Kind == grammar.Comment) {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return
	}
	next := rest[0]
	sameLine := next.Line == token.Line
	inValue := len(f.open) > 0 && f.open[len(f.open)-1].isValue
	endsItem := next.Kind != grammar.Colon && next.Kind != grammar.NoSpace
	if inValue && endsItem && (next.Kind != grammar.Close || !sameLine) || f.inContract && next.Kind == grammar.Word && sameLine {
		f.out = append(f.out, ',')
	}
}
