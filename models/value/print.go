package value

import "strconv"

// String spells v on one line, as a trace would.
func (v Value) String() string { return string(v.Append(nil)) }

// Append adds v's spelling to out.
func (v Value) Append(out []byte) []byte {
	switch v.Kind() {
	case IntKind:
		return strconv.AppendInt(out, int64(v.n), 10)
	case WordKind:
		return append(out, v.Text()...)
	case TextKind:
		out = strconv.AppendQuote(out, v.Text())
		if len(v.Fields()) == 0 {
			return out
		}
		return appendFields(out, v.Fields())
	case ListKind:
		out = append(out, '[')
		for i, item := range v.Items() {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = item.Append(out)
		}
		return append(out, ']')
	case RecordKind:
		return appendFields(out, v.Fields())
	default:
		return append(out, "(nothing)"...)
	}
}

func appendFields(out []byte, fields []Field) []byte {
	out = append(out, '{')
	for i, field := range fields {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = append(append(out, field.Key...), ": "...)
		out = field.Value.Append(out)
	}
	return append(out, '}')
}
