package models

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"fzfa-trace/models/value"
)

// Param declares one argument of a verb.
type Param struct {
	// Name is also the argument's name in the catalog, as step.NAME.
	Name string
	Type Type
	// Words are the bare words allowed besides Type.
	Words []string
	// Keyword is a word written before the argument, such as "from".
	Keyword  string
	Optional bool
	// Small is the alphabet that explore uses, simplest first. Nil means Words,
	// or nothing for an optional parameter. Labels need none.
	Small []value.Value
	// Draw picks an argument for a generated step. Nil picks from Choices.
	// An absent value for a required parameter passes the verb over.
	Draw func(State, *rand.Rand) value.Value
}

// Unexplored is the alphabet that keeps a verb out of explore.
var Unexplored = []value.Value{}

// Type is what a parameter accepts.
type Type uint8

// The types of parameter.
const (
	Choice     Type = iota // only the parameter's Words
	Text                   // a string without properties
	Number                 // an integer from 1 to MaxNumber
	Name                   // any bare word
	Label                  // a word given with "as"
	Candidates             // a list of strings, which may have properties
	Lines                  // a list of strings without properties
	Scalar                 // an integer, a word or a string without properties
)

// MaxNumber bounds integer arguments, so that no sum of them overflows in Go or in Emacs.
const MaxNumber = 1_000_000_000

// Usage spells the parameter for help text.
func (p *Param) Usage() string {
	forms := p.Words
	if p.Type != Choice {
		forms = append([]string{strings.ToUpper(p.Name)}, forms...)
	}
	usage := strings.Join(forms, "|")
	if p.Keyword != "" {
		usage = p.Keyword + " " + usage
	}
	if p.Optional {
		return "[" + usage + "]"
	}
	return usage
}

// Accepts explains, in a full sentence, why v cannot be this argument.
func (p *Param) Accepts(v value.Value) error {
	if v.Kind() == value.WordKind && slices.Contains(p.Words, v.Text()) {
		return nil
	}
	switch p.Type {
	case Text:
		return Unless(isPlainText(v), "Write a string in double quotes, without text properties.")
	case Number:
		return Unless(v.Int() >= 1 && v.Int() <= MaxNumber, "Write a whole number from 1 to 1000000000.")
	case Name, Label:
		return Unless(v.Kind() == value.WordKind, "Write a bare word, without quotes.")
	case Candidates, Lines:
		return acceptsList(v, p.Type == Candidates)
	case Scalar:
		return Unless(isScalar(v), "Write an integer, a bare word or a string.")
	default:
		return Refusal("Write one of: " + strings.Join(p.Words, ", ") + ".")
	}
}

// Alphabet returns the arguments that explore tries.
func (p *Param) Alphabet() []value.Value {
	switch {
	case p.Small != nil:
		return p.Small
	case p.Optional:
		return []value.Value{{}}
	default:
		return value.ListOf(p.Words, value.Word).Items()
	}
}

// Choices returns what a generator picks from if the parameter has no Draw.
func (p *Param) Choices() []value.Value {
	if p.Type == Choice && !p.Optional {
		return value.ListOf(p.Words, value.Word).Items()
	}
	return p.Alphabet()
}

// Unless returns the refusal when ok is false.
func Unless(ok bool, refusal Refusal) error {
	if ok {
		return nil
	}
	return refusal
}

func acceptsList(list value.Value, properties bool) error {
	if list.Kind() != value.ListKind {
		return Refusal(`Write a list of strings, such as ["alpha", "beta"].`)
	}
	for _, item := range list.Items() {
		last, _ := utf8.DecodeLastRuneInString(item.Text())
		switch {
		case item.Kind() != value.TextKind:
			return Refusal("Each item must be a string in double quotes.")
		case last >= value.TagBase:
			return Refusal("A candidate cannot end in U+100000 or above: fzfa tags sources with those characters.")
		case len(item.Fields()) > 0 && !properties:
			return Refusal("These strings cannot have text properties.")
		case item.Get(value.TagKey).Present():
			return Refusal("The property tag stands for fzfa's source tag. Choose another name.")
		case len(item.Fields()) > 0 && item.Text() == "":
			return Refusal("An empty string cannot hold text properties.")
		case slices.ContainsFunc(item.Fields(), func(f value.Field) bool { return !isScalar(f.Value) }):
			return Refusal("A text property must be an integer, a bare word or a string.")
		}
	}
	return nil
}

func isPlainText(v value.Value) bool { return v.Kind() == value.TextKind && len(v.Fields()) == 0 }

func isScalar(v value.Value) bool {
	return v.Kind() == value.IntKind || v.Kind() == value.WordKind || isPlainText(v)
}
