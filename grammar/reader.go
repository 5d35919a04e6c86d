package grammar

import (
	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar/diag"
)

// reader is the state that the stages share.
type reader struct {
	filename string
	tokens   []Token
	diags    hcl.Diagnostics
	// faulty holds the lines that have an error. A second on one line is nearly always its echo.
	faulty map[int32]bool
	// refused is set when the whole file is given up.
	refused    bool
	statements int
}

// Parse reads a file and reports every syntax error in it. The File is never nil.
func Parse(filename string, source []byte) (*File, hcl.Diagnostics) {
	file, r := read(filename, source)
	return file, diag.Sorted(r.diags)
}

// Tokens returns every token of a file, comments too, or else its syntax errors.
func Tokens(filename string, source []byte) ([]Token, hcl.Diagnostics) {
	_, r := read(filename, source)
	if len(r.diags) > 0 {
		return nil, diag.Sorted(r.diags)
	}
	return r.tokens, nil
}

func read(filename string, source []byte) (*File, *reader) {
	r := &reader{filename: filename, faulty: map[int32]bool{}}
	r.scan(source)
	file := &File{Statements: r.parseAll(r.split(0, len(r.tokens)))}
	if r.refused {
		return &File{}, r
	}
	return file, r
}

func (r *reader) rangeOf(t Token) hcl.Range { return RangeOf(t.in(r.filename)) }

func (r *reader) errorf(at Token, summary, detailFormat string, args ...any) {
	if r.refused || r.faulty[at.Line] {
		return
	}
	r.faulty[at.Line] = true
	r.diags = append(r.diags, diag.Errorf(r.rangeOf(at), summary, detailFormat, args...))
	if len(r.diags) == MaxErrors {
		r.diags, r.refused = append(r.diags, TooManyErrors(r.filename)), true
	}
}

// TooManyErrors says that a file was given up at MaxErrors.
func TooManyErrors(filename string) *hcl.Diagnostic {
	return diag.Errorf(StartOf(filename), "too many errors", "Checking stopped after 10,000 errors.")
}

// refuse gives up the whole file, with this as its only error.
func (r *reader) refuse(at Token, summary, detailFormat string, args ...any) {
	r.refused = true
	r.diags = hcl.Diagnostics{diag.Errorf(r.rangeOf(at), summary, detailFormat, args...)}
}
