// Package grammar reads the text of a trace into a tree. It knows no verb.
//
// Reading has three stages. scan.go makes tokens and pairs brackets. split.go
// finds where each statement ends. parse.go gives the statements to participle
// one at a time, so that an error spoils only its own. The tags in this file
// are the grammar, and EBNF prints them.
package grammar

import (
	"strconv"

	"github.com/alecthomas/participle/v2/lexer"
	"github.com/hashicorp/hcl/v2"
)

// File is a whole .trace file.
type File struct {
	Statements []*Statement `parser:"@@? (Newline @@?)*"`
}

// Block is the statements between braces.
type Block struct {
	Statements []*Statement `parser:"'{' @@? (Newline @@?)* '}'"`
}

// Statement has exactly one of its pointers set. The commonest come first, as they are tried in order.
type Statement struct {
	Step       *Step       `parser:"  @@"`
	Expect     *Expect     `parser:"| @@"`
	Trace      *Trace      `parser:"| @@"`
	Model      *Model      `parser:"| @@"`
	Contract   *Contract   `parser:"| @@"`
	Interleave *Interleave `parser:"| @@"`
	Sequence   *Sequence   `parser:"| @@"`
	During     *During     `parser:"| @@"`
	Fail       *Fail       `parser:"| @@"`
	Define     *Define     `parser:"| @@"`
	Include    *Include    `parser:"| @@"`
	Broken     *Broken
	// Range covers the statement, up to the opening brace if it has a block.
	Range hcl.Range
}

// Step is a verb, or a use of a definition.
type Step struct {
	Name  lexer.Token `parser:"@Word"`
	Args  []*Value    `parser:"@@*"`
	Label lexer.Token `parser:"('as' @Word)?"`
}

// Expect pins a field. Value may be nil.
type Expect struct {
	Field lexer.Token `parser:"'expect' @Word"`
	Value *Value      `parser:"@@?"`
}

// Trace starts a trace, which runs to the next one.
type Trace struct {
	Name lexer.Token `parser:"'trace' @String"`
	// Comment is the comment directly above, without its # marks.
	Comment string
}

// Model names a trace's model.
type Model struct {
	Name lexer.Token `parser:"'model' @Word"`
}

// Contract lists the contracts that a trace witnesses.
type Contract struct {
	IDs []*Name `parser:"'contract' @@ (','? @@)*"`
}

// Interleave runs its lines in every order.
type Interleave struct {
	Block *Block `parser:"'interleave' @@"`
}

// Sequence keeps lines of an interleave in order.
type Sequence struct {
	Block *Block `parser:"'sequence' @@"`
}

// During runs steps inside a call. A word as Call is a parameter.
type During struct {
	Seam  lexer.Token `parser:"'during' @Word"`
	Call  lexer.Token `parser:"@(Integer | Word)?"`
	Block *Block      `parser:"@@"`
}

// Fail makes a call signal.
type Fail struct {
	Seam lexer.Token `parser:"'fail' @Word"`
	Call lexer.Token `parser:"@(Integer | Word)?"`
	Quit bool        `parser:"@'quit'?"`
}

// Define names a run of steps.
type Define struct {
	Name   lexer.Token `parser:"'define' @Word"`
	Params []*Name     `parser:"@@*"`
	Block  *Block      `parser:"@@"`
}

// Include brings in another file's definitions.
type Include struct {
	Path lexer.Token `parser:"'include' @String"`
}

// Name is one word in a run of them.
type Name struct {
	Word lexer.Token `parser:"@Word"`
}

// Value is one value as written. A string has Text, in its quotes, and perhaps Properties.
type Value struct {
	Word       string  `parser:"  @Word"`
	Text       string  `parser:"| @String"`
	Properties *Record `parser:"  (NoSpace @@)?"`
	Integer    string  `parser:"| @Integer"`
	List       *List   `parser:"| @@"`
	Record     *Record `parser:"| @@"`
	Tokens     []lexer.Token
}

// List is values in square brackets.
type List struct {
	Items []*Value `parser:"'[' (@@ ','?)* ']'"`
}

// Record is entries in braces.
type Record struct {
	Entries []*Entry `parser:"'{' (@@ ','?)* '}'"`
}

// Entry is a field of a record, or a text property.
type Entry struct {
	Key   lexer.Token `parser:"@Word ':'"`
	Value *Value      `parser:"@@"`
}

// Broken keeps enough of a statement with a syntax error to prevent follow-on errors.
type Broken struct {
	// Keyword is the keyword that it starts with, if any.
	Keyword string
	// Words are the bare words in it.
	Words []string
	// Block is nil if it has none.
	Block *Block
}

// Block returns the statement's block, or nil.
func (s *Statement) Block() *Block {
	switch {
	case s.Interleave != nil:
		return s.Interleave.Block
	case s.Sequence != nil:
		return s.Sequence.Block
	case s.During != nil:
		return s.During.Block
	case s.Define != nil:
		return s.Define.Block
	case s.Broken != nil:
		return s.Broken.Block
	default:
		return nil
	}
}

// Range covers the value.
func (v *Value) Range() hcl.Range {
	return hcl.RangeBetween(RangeOf(v.Tokens[0]), RangeOf(v.Tokens[len(v.Tokens)-1]))
}

// Unquote returns the text of a string in the tree, which the scanner has already checked.
func Unquote(quoted string) string {
	text, _ := strconv.Unquote(quoted)
	return text
}
