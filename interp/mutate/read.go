package mutate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxDepth is several times the nesting of any real Lisp.
const maxDepth = 500

// form is a piece of Lisp source: an atom, a list, a vector, or a prefix such as ' with the form after it.
type form struct {
	// text is an atom's whole text, a prefix, or an opening bracket.
	text  string
	items []*form
	// at and end are offsets in the file.
	at, end int
}

func (f *form) isList() bool { return f.text == "(" }

func (f *form) isString() bool { return f.text[0] == '"' }

// head returns the text of a list's first item.
func (f *form) head() string {
	if !f.isList() || len(f.items) == 0 {
		return ""
	}
	return f.items[0].text
}

// from returns the items from position i on, of which there may be none.
func (f *form) from(i int) []*form { return f.items[min(i, len(f.items)):] }

// item returns the item at position i, or nil the symbol.
func (f *form) item(i int) *form {
	if i >= len(f.items) {
		return &form{text: "nil", at: f.at}
	}
	return f.items[i]
}

// holds reports whether other is f or is inside it.
func (f *form) holds(other *form) bool {
	return f == other || slices.ContainsFunc(f.items, func(item *form) bool { return item.holds(other) })
}

var closers = map[string]string{"(": ")", "[": "]"}

// write prints a form on one line, without comments. Each form inside it goes to inner.
func (f *form) write(out *strings.Builder, inner func(*form)) {
	out.WriteString(f.text)
	for i, item := range f.items {
		if i > 0 {
			out.WriteByte(' ')
		}
		inner(item)
	}
	out.WriteString(closers[f.text])
}

// wrapped prints a form with some of those inside it wrapped. Each opening wants one closing parenthesis.
func (f *form) wrapped(openings map[*form][]string) string {
	var out strings.Builder
	var write func(*form)
	write = func(f *form) {
		out.WriteString(strings.Join(openings[f], ""))
		f.write(&out, write)
		out.WriteString(strings.Repeat(")", len(openings[f])))
	}
	write(f)
	return out.String()
}

func (f *form) String() string { return f.wrapped(nil) }

var (
	blank  = regexp.MustCompile(`\A(?:[\x00- \x{a0}]|;.*)*`)
	prefix = regexp.MustCompile("\\A(?:['`]|,@?|#'|#[0-9]+=)")
	// An atom is a string, a character with any modifiers, or a symbol or number.
	atom = regexp.MustCompile(`(?s)\A(?:"(?:[^"\\]|\\.)*"` +
		`|\?(?:\\[ACHMSs]-|\\\^)*(?:\\N\{[^}]*\}|\\.[[:xdigit:]]*|.)` +
		`|(?:[^\x00- \x{a0}"';()\[\],\\` + "`" + `]|\\.)+)`)
)

// reader finds where forms start and end. It gives no atom a meaning.
type reader struct {
	source string
	at     int
}

// readForms reads a whole file. With an error, it returns the offset of the trouble.
func readForms(source string) (forms []*form, at int, err error) {
	r := reader{source: source}
	for r.more() {
		next, err := r.read(0)
		if err != nil {
			return nil, r.at, err
		}
		forms = append(forms, next)
	}
	return forms, 0, nil
}

func (r *reader) take(token *regexp.Regexp) string {
	text := token.FindString(r.source[r.at:])
	r.at += len(text)
	return text
}

func (r *reader) more() bool {
	r.take(blank)
	return r.at < len(r.source)
}

func (r *reader) read(depth int) (*form, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("forms are nested more than %d deep", maxDepth)
	}
	if !r.more() {
		return nil, errors.New("the file ends after a quote")
	}
	f := &form{at: r.at, text: r.source[r.at : r.at+1]}
	defer func() { f.end = r.at }()
	if closers[f.text] != "" {
		return f, r.readItems(f, depth)
	}
	if f.text = r.take(prefix); f.text == "" {
		if f.text = r.take(atom); f.text == "" {
			return nil, fmt.Errorf("this %c has no partner", r.source[r.at])
		}
		// The likes of #s(...) and #("text" ...) are one constant.
		if f.text[0] != '#' || r.at == len(r.source) || !strings.ContainsRune(`(["`, rune(r.source[r.at])) {
			return f, nil
		}
	}
	inner, err := r.read(depth + 1)
	f.items = []*form{inner}
	return f, err
}

func (r *reader) readItems(f *form, depth int) error {
	for r.at++; r.more(); {
		if strings.HasPrefix(r.source[r.at:], closers[f.text]) {
			r.at++
			return nil
		}
		item, err := r.read(depth + 1)
		if err != nil {
			return err
		}
		f.items = append(f.items, item)
	}
	r.at = f.at
	return fmt.Errorf("this %s is never closed", f.text)
}
