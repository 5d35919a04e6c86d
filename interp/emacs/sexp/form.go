package sexp

import (
	"bytes"
	"slices"
	"strings"

	"fzfa-trace/models/value"
)

// Form is a datum as it is written, with its place. Unlike a value it keeps the order of
// keys and any repeats, for a file that has to be validated.
type Form struct {
	// At is the offset of its first byte.
	At int
	// Atom is an integer, a string without properties, or a word for any other token. It is absent for the rest.
	Atom value.Value
	// Opener is the bracket or the quote before Items. nil is read as an empty list.
	Opener string
	// Items holds the dot of a dotted list too, as a word.
	Items []Form
}

// openers lists what Emacs prints before other data. Records and functions turn up in the data of errors.
var openers = []string{"(", "[", "#(", "#s(", "#[", "'", "#'", "`", ",@", ","}

// closerOf returns 0 for a quote, which has one item and no closing bracket.
func closerOf(opener string) byte {
	switch opener[len(opener)-1] {
	case '(':
		return ')'
	case '[':
		return ']'
	default:
		return 0
	}
}

// Parse reads data that holds exactly one form. The error starts with a line and a column.
func Parse(data []byte) (Form, error) {
	var r Reader
	r.Reset(data)
	form := r.form()
	if !r.AtEnd() {
		r.Fail("more follows the first form")
	}
	return form, r.Err()
}

func (r *Reader) form() Form {
	first := r.peek()
	form, rest := Form{At: r.at}, r.data[r.at:]
	opener := slices.IndexFunc(openers, func(opener string) bool { return bytes.HasPrefix(rest, []byte(opener)) })
	switch {
	case opener >= 0:
		form.Opener = openers[opener]
		form.Items = r.items(form.Opener)
	case bytes.HasPrefix(rest, []byte("#.")):
		r.Fail("#. asks for evaluation, and this file is only data")
	case first == '#' && len(rest) > 1 && rest[1] >= '0' && rest[1] <= '9':
		r.Fail("shared structure, written #N= and #N#, is not read")
	default:
		if form.Atom = r.Value(); form.Atom.Kind() == value.ListKind {
			form.Atom, form.Opener = value.Value{}, "("
		}
	}
	return form
}

func (r *Reader) items(opener string) (items []Form) {
	r.descend(len(opener))
	if closer := closerOf(opener); closer == 0 {
		items = []Form{r.form()}
	} else {
		for r.before(closer) {
			items = append(items, r.form())
		}
	}
	r.depth--
	return items
}

// IsList reports whether f is a proper list.
func (f Form) IsList() bool {
	return f.Opener == "(" && !slices.ContainsFunc(f.Items, func(item Form) bool { return item.Atom.Is(".") })
}

// String spells f on one line, in the same way however it was laid out.
func (f Form) String() string { return string(f.append(nil)) }

var quoted = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", `\n`)

func (f Form) append(out []byte) []byte {
	switch {
	case f.Atom.Kind() == value.TextKind:
		return append(append(append(out, '"'), quoted.Replace(f.Atom.Text())...), '"')
	case f.Opener == "":
		return Append(out, f.Atom)
	case f.Opener == "(" && len(f.Items) == 0:
		return append(out, "nil"...)
	}
	out = append(out, f.Opener...)
	for i, item := range f.Items {
		if i > 0 {
			out = append(out, ' ')
		}
		out = item.append(out)
	}
	if closer := closerOf(f.Opener); closer != 0 {
		out = append(out, closer)
	}
	return out
}
