package sexp

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"fzfa-trace/models/value"
)

const maxDepth = 100

// Reader reads Lisp data. After an error it only returns absent values, and Err says what went wrong.
type Reader struct {
	// Vector, if set, gives a vector its meaning. It must not keep the items.
	Vector func(items []value.Value) value.Value

	data  []byte
	at    int
	depth int
	err   error
	// stack holds the elements of the lists that are open.
	stack []value.Value
	// recent has words and strings by a hash of their spelling, since a reply repeats a few many times.
	recent [1024]spelled
}

type spelled struct {
	spelling string
	value    value.Value
}

// remembered returns the entry of recent in which a spelling belongs, and whether it is there.
func (r *Reader) remembered(spelling []byte) (*spelled, bool) {
	hash := 0
	for _, b := range spelling {
		hash = 31*hash + int(b)
	}
	entry := &r.recent[uint(hash)%uint(len(r.recent))]
	return entry, entry.spelling == string(spelling)
}

// common has the words whose values compare by pointer with those of the models.
var common = map[string]value.Value{"nil": value.List(), "none": value.None, "true": value.True, "false": value.False}

// Reset points the reader at the start of data.
func (r *Reader) Reset(data []byte) {
	r.data, r.at, r.depth, r.err, r.stack = data, 0, 0, nil, r.stack[:0]
}

// Err returns the first error, which starts with a line and a column.
func (r *Reader) Err() error { return r.err }

// Fail records an error at the current position.
func (r *Reader) Fail(problem string) {
	if r.err == nil {
		r.err = ErrorAt(r.data, r.at, problem)
	}
	r.at = len(r.data)
}

// ErrorAt returns an error that starts with the line and the column of a byte in data.
func ErrorAt(data []byte, offset int, problem string) error {
	before := data[:min(offset, len(data))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Errorf("%d:%d: %s", 1+bytes.Count(before, []byte("\n")), 1+utf8.RuneCount(line), problem)
}

// AtEnd reports whether only space and comments remain.
func (r *Reader) AtEnd() bool { return r.peek() == 0 && r.at == len(r.data) }

// Enter steps into a list, so that its elements can be read one by one. It returns false for nil.
func (r *Reader) Enter() bool {
	if r.peek() == '(' {
		r.at++
		return true
	}
	if string(r.token()) != "nil" {
		r.Fail("expected a list")
	}
	return false
}

// AtList reports whether a list comes next, which may be nil.
func (r *Reader) AtList() bool { return r.peek() == '(' || r.peek() == 'n' }

// More reports whether the list that was entered has another element, and leaves it if not.
func (r *Reader) More() bool { return r.before(')') }

func (r *Reader) before(closer byte) bool {
	switch r.peek() {
	case closer:
		r.at++
		return false
	case 0:
		r.Fail("a list is not closed")
		return false
	default:
		return true
	}
}

// Value reads one datum.
func (r *Reader) Value() value.Value {
	switch r.peek() {
	case '(':
		return r.sequence(')', r.list)
	case '[':
		return r.sequence(']', r.vector)
	case '"':
		return r.string()
	case '#':
		if bytes.HasPrefix(r.data[r.at:], []byte("#(")) {
			r.at++
			return r.sequence(')', r.propertized)
		}
	case 0, ')', ']', '\'', '`', ',', '?':
	default:
		return r.atom()
	}
	r.Fail("expected plain data: a list, a string, a number or a symbol")
	return value.Value{}
}

func (r *Reader) sequence(closer byte, build func([]value.Value) value.Value) value.Value {
	r.descend(1)
	start := len(r.stack)
	for r.before(closer) {
		item := r.Value()
		r.stack = append(r.stack, item)
	}
	built := build(r.stack[start:])
	r.stack = r.stack[:start]
	r.depth--
	return built
}

// descend passes an opener of the given length.
func (r *Reader) descend(length int) {
	if r.depth++; r.depth > maxDepth {
		r.Fail("lists are nested more than 100 deep")
	}
	r.at = min(r.at+length, len(r.data))
}

func (r *Reader) list(items []value.Value) value.Value {
	if n := len(items); n >= 3 && items[n-2].Is(".") {
		return value.Dotted(value.List(slices.Clone(items[:n-2])...), items[n-1])
	}
	if len(items) == 0 || !isKeyword(items[0]) {
		return value.List(slices.Clone(items)...)
	}
	fields := make([]value.Field, 0, len(items)/2)
	for pair := range slices.Chunk(items, 2) {
		if len(pair) < 2 || !isKeyword(pair[0]) {
			r.Fail("a property list must alternate keywords and values")
			break
		}
		fields = append(fields, value.Entry(pair[0].Text()[1:], pair[1]))
	}
	return value.Record(fields...)
}

func isKeyword(v value.Value) bool {
	return v.Kind() == value.WordKind && strings.HasPrefix(v.Text(), ":")
}

func (r *Reader) vector(items []value.Value) value.Value {
	if r.Vector == nil {
		return value.List(slices.Clone(items)...)
	}
	return r.Vector(items)
}

func (r *Reader) atom() value.Value {
	if n, ok := r.smallInt(); ok {
		return value.Int(n)
	}
	token := r.token()
	if len(token) == 0 {
		r.Fail("expected plain data")
		return value.Value{}
	}
	if token[0] == '-' || token[0] >= '0' && token[0] <= '9' {
		if n, err := strconv.Atoi(string(token)); err == nil {
			return value.Int(n)
		}
	}
	entry, ok := r.remembered(token)
	if !ok {
		word := string(token)
		*entry = spelled{word, cmp.Or(common[word], value.Word(word))}
	}
	return entry.value
}

// string reads a string, from its opening quote.
func (r *Reader) string() value.Value {
	// No whole string is remembered under a spelling that ends at an escaped quote.
	start := r.at
	end := min(start+2+bytes.IndexByte(r.data[start+1:], '"'), len(r.data))
	entry, ok := r.remembered(r.data[start:end])
	if ok {
		r.at = end
		return entry.value
	}
	text := value.Text(r.text())
	if r.at == end && r.err == nil {
		*entry = spelled{string(r.data[start:end]), text}
	}
	return text
}

// smallInt reads up to nine digits, which is what most of a worker's reply is.
func (r *Reader) smallInt() (int, bool) {
	n, sign, first := 0, 1, r.at
	if r.data[first] == '-' {
		sign, first = -1, first+1
	}
	at := first
	for ; at < min(len(r.data), first+9) && r.data[at]-'0' <= 9; at++ {
		n = 10*n + sign*int(r.data[at]-'0')
	}
	if at == first || at < len(r.data) && !endsToken[r.data[at]] {
		return 0, false
	}
	r.at = at
	return n, true
}

var endsToken = func() (table [256]bool) {
	for _, b := range []byte("()[]\";\x00 \t\r\n\f") {
		table[b] = true
	}
	return table
}()

func (r *Reader) token() []byte {
	start := r.at
	for r.at < len(r.data) && !endsToken[r.data[r.at]] {
		if r.data[r.at] == '\\' && r.at+1 < len(r.data) {
			r.at++
		}
		r.at++
	}
	return r.data[start:r.at]
}

// peek skips space and comments and returns the next byte, or 0 at the end.
func (r *Reader) peek() byte {
	if r.at < len(r.data) && r.data[r.at] > ' ' && r.data[r.at] != ';' {
		return r.data[r.at]
	}
	return r.skip()
}

// skip is apart from peek so that the compiler inlines the common case.
func (r *Reader) skip() byte {
	for ; r.at < len(r.data); r.at++ {
		switch b := r.data[r.at]; b {
		case ' ', '\t', '\r', '\n', '\f':
		case ';':
			for r.at+1 < len(r.data) && r.data[r.at+1] != '\n' {
				r.at++
			}
		default:
			return b
		}
	}
	return 0
}
