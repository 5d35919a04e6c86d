package sexp

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"fzfa-trace/models/value"
)

var simpleEscapes = map[byte]byte{'a': 7, 'b': 8, 't': 9, 'n': 10, 'v': 11, 'f': 12, 'r': 13, 'e': 27, 's': ' ', 'd': 127}

// text reads a string, from its opening quote.
func (r *Reader) text() string {
	var text []byte
	for r.at++; r.at < len(r.data); {
		b := r.data[r.at]
		r.at++
		switch {
		case b == '"':
			return string(text)
		case b == '\\' && r.at < len(r.data):
			text = r.escape(text)
		default:
			text = append(text, b)
		}
	}
	r.Fail("a string is not closed")
	return ""
}

func (r *Reader) escape(text []byte) []byte {
	b := r.data[r.at]
	if b >= '0' && b <= '7' {
		code, _ := r.digits(8, 3)
		return appendCode(text, code, code < 0x100)
	}
	r.at++
	switch b {
	case ' ', '\n':
		return text
	case 'x':
		// Emacs reads up to two digits as a byte, and more as a character.
		code, count := r.digits(16, 8)
		return appendCode(text, code, count <= 2)
	case 'u', 'U':
		width := 4
		if b == 'U' {
			width = 8
		}
		code, count := r.digits(16, width)
		if count < width {
			r.Fail("an escape in a string has too few digits")
		}
		return appendCode(text, code, false)
	case 'C', '^', 'M', 'S', 'H', 'A', 'N':
		r.Fail("an escape in a string names a key or a character: write its code instead")
	}
	if simple, ok := simpleEscapes[b]; ok {
		b = simple
	}
	return append(text, b)
}

func (r *Reader) digits(base, most int) (code uint64, count int) {
	start, alphabet := r.at, hex[:base]
	if base == 16 {
		alphabet = hex + "ABCDEF"
	}
	for r.at < len(r.data) && r.at-start < most && strings.IndexByte(alphabet, r.data[r.at]) >= 0 {
		r.at++
	}
	code, err := strconv.ParseUint(string(r.data[start:r.at]), base, 32)
	if err != nil {
		r.Fail("an escape in a string has no digits")
	}
	return code, r.at - start
}

// firstRawByte is the character that stands for the byte 0x80 in a multibyte string.
const firstRawByte = 0x3fff80

func appendCode(text []byte, code uint64, isByte bool) []byte {
	if isByte || code >= firstRawByte {
		return append(text, byte(code))
	}
	return utf8.AppendRune(text, rune(code))
}

// span is the properties of a string from one character up to another.
type span struct {
	from, to   int
	properties []value.Field
}

// propertized builds #("text" FROM TO PROPERTIES ...). A source tag becomes the property
// value.TagKey. Properties that cover only part of the text show as the one property "spans".
func (r *Reader) propertized(items []value.Value) value.Value {
	if len(items)%3 != 1 || items[0].Kind() != value.TextKind {
		r.Fail("a string with properties needs its text, then positions and properties in threes")
		return value.Value{}
	}
	var spans []span
	for triple := range slices.Chunk(items[1:], 3) {
		if properties := plist(triple[2]); len(properties) > 0 {
			spans = append(spans, span{triple[0].Int(), triple[1].Int(), properties})
		}
	}
	text, tag := items[0].Text(), -1
	last, size := utf8.DecodeLastRuneInString(text)
	length := utf8.RuneCountInString(text)
	if n := len(spans) - 1; last >= value.TagBase && n >= 0 && spans[n].from == length-1 && hides(spans[n]) {
		text, tag, spans, length = text[:len(text)-size], int(last-value.TagBase), spans[:n], length-1
	}
	candidate := value.Text(text, wholeProperties(spans, length)...)
	if tag >= 0 {
		return value.Tagged(candidate, tag)
	}
	return candidate
}

func hides(s span) bool {
	properties := value.Record(s.properties...)
	return properties.Get("invisible").Is("t") && properties.Get("display").Equal(value.Text(""))
}

func wholeProperties(spans []span, length int) []value.Field {
	at := 0
	for _, s := range spans {
		if s.from == at && value.Record(s.properties...).Equal(value.Record(spans[0].properties...)) {
			at = s.to
		}
	}
	switch {
	case len(spans) == 0:
		return nil
	case at == length:
		return spans[0].properties
	}
	return []value.Field{value.Entry("spans", value.ListOf(spans, func(s span) value.Value {
		return value.List(value.Int(s.from), value.Int(s.to), value.Record(s.properties...))
	}))}
}

func plist(properties value.Value) []value.Field {
	fields := properties.Fields()
	for pair := range slices.Chunk(properties.Items(), 2) {
		if len(pair) == 2 {
			fields = append(fields, value.Entry(symbol(pair[0]).Text(), symbol(pair[1])))
		}
	}
	return fields
}

// symbol undoes the reading of nil as a list, where only a word can have been written.
func symbol(v value.Value) value.Value {
	if v.Kind() == value.ListKind && v.Len() == 0 {
		return value.Word("nil")
	}
	return v
}
