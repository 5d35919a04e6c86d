package grammar

import (
	"slices"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"
	"github.com/hashicorp/hcl/v2"
)

// Limits on one file.
const (
	MaxFileSize   = 16 << 20
	MaxNesting    = 64
	MaxWordLength = 256
	// MaxErrors is where reading stops, as a file with so many is not a trace.
	MaxErrors = 10_000
	// MaxStatements also bounds the words, strings and marks in one statement.
	MaxStatements = 1_000_000
	// MaxInteger is the largest magnitude that JSON carries exactly.
	MaxInteger = 1 << 53
)

// Keywords are the words that start a statement other than a step.
var Keywords = []string{
	"trace", "model", "contract", "expect", "interleave", "sequence", "during", "fail", "define", "include",
}

var blockKeywords = []string{"interleave", "sequence", "during", "define"}

// Kind tells tokens apart.
type Kind uint8

// The kinds of token.
const (
	Word Kind = iota + 1
	Keyword
	Integer
	String
	// NoSpace is an empty token between a string and the brace of its properties.
	NoSpace
	Open
	Close
	OpenBlock
	CloseBlock
	Comma
	Colon
	Comment
	// Newline stands for a run of line breaks.
	Newline
	// Invalid is text that the scanner has reported.
	Invalid
)

// Token is one piece of a line, as written.
type Token struct {
	Text                 string
	Offset, Line, Column int32
	// partner indexes the matching bracket. It is 0 for an opening one that is never closed.
	partner int32
	Kind    Kind
}

// RangeOf covers a token of the tree.
func RangeOf(token lexer.Token) hcl.Range {
	start := hcl.Pos{Line: token.Pos.Line, Column: token.Pos.Column, Byte: token.Pos.Offset}
	end := hcl.Pos{
		Line:   start.Line,
		Column: start.Column + utf8.RuneCountInString(token.Value),
		Byte:   start.Byte + len(token.Value),
	}
	return hcl.Range{Filename: token.Pos.Filename, Start: start, End: end}
}

// StartOf is the empty range at the start of a file.
func StartOf(filename string) hcl.Range {
	return hcl.Range{Filename: filename, Start: hcl.InitialPos, End: hcl.InitialPos}
}

func (t Token) in(filename string) lexer.Token {
	return lexer.Token{
		Type:  lexer.TokenType(t.Kind),
		Value: t.Text,
		Pos:   lexer.Position{Filename: filename, Offset: int(t.Offset), Line: int(t.Line), Column: int(t.Column)},
	}
}

func (t Token) takesBlock() bool { return t.Kind == Keyword && slices.Contains(blockKeywords, t.Text) }

func (t Token) isLayout() bool { return t.Kind == Newline || t.Kind == Comment }
