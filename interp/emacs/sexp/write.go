// Package sexp writes values as Emacs Lisp data and reads them back. It evaluates nothing.
//
// Lists are lists, words are symbols, and records are property lists with keyword keys.
package sexp

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"fzfa-trace/models/value"
)

// Append adds v to out, as one line of ASCII. An absent value is written as the symbol none.
func Append(out []byte, v value.Value) []byte {
	switch v.Kind() {
	case value.IntKind:
		return strconv.AppendInt(out, int64(v.Int()), 10)
	case value.WordKind:
		return append(out, v.Text()...)
	case value.TextKind:
		if len(v.Fields()) == 0 {
			return AppendString(out, v.Text())
		}
		out = append(AppendString(append(out, "#("...), v.Text()), " 0 "...)
		out = strconv.AppendInt(out, int64(utf8.RuneCountInString(v.Text())), 10)
		return append(appendPlist(append(out, ' '), v.Fields(), ""), ')')
	case value.ListKind:
		return append(AppendAll(append(out, '('), v.Items()), ')')
	case value.RecordKind:
		return appendPlist(out, v.Fields(), ":")
	default:
		return append(out, "none"...)
	}
}

// AppendAll adds values with spaces between them.
func AppendAll(out []byte, values []value.Value) []byte {
	for i, v := range values {
		if i > 0 {
			out = append(out, ' ')
		}
		out = Append(out, v)
	}
	return out
}

func appendPlist(out []byte, fields []value.Field, prefix string) []byte {
	out = append(out, '(')
	for i, field := range fields {
		if i > 0 {
			out = append(out, ' ')
		}
		out = append(append(append(out, prefix...), field.Key...), ' ')
		out = Append(out, field.Value)
	}
	return append(out, ')')
}

// AppendString adds a Lisp string. A byte that is not UTF-8 becomes a raw byte.
func AppendString(out []byte, text string) []byte {
	out = append(out, '"')
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r >= ' ' && r < 0x7f:
			out = append(out, byte(r))
		case size == 1:
			out = append(out, '\\', '0'+text[0]>>6, '0'+text[0]>>3&7, '0'+text[0]&7)
		case r <= 0xffff:
			out = append(out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
		text = text[size:]
	}
	return append(out, '"')
}

const hex = "0123456789abcdef"
