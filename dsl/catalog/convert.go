package catalog

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/unicode/norm"

	"fzfa-trace/models/value"
)

var null = cty.NullVal(cty.DynamicPseudoType)

// Matches reports whether the subject showed the accepted value. It is deep equality,
// except that a word equals a string without properties, because HCL has only strings.
func Matches(accepted, actual value.Value) bool {
	if isPlain(accepted) && isPlain(actual) {
		return accepted.Text() == actual.Text()
	}
	if accepted.Kind() != actual.Kind() || accepted.Int() != actual.Int() || accepted.Text() != actual.Text() ||
		len(accepted.Fields()) != len(actual.Fields()) {
		return false
	}
	for _, field := range accepted.Fields() {
		if !Matches(field.Value, actual.Get(field.Key)) {
			return false
		}
	}
	return slices.EqualFunc(accepted.Items(), actual.Items(), Matches)
}

func isPlain(v value.Value) bool {
	return v.Kind() == value.WordKind || v.Kind() == value.TextKind && len(v.Fields()) == 0
}

func toHCL(v value.Value) cty.Value {
	switch {
	case v.Kind() == value.IntKind:
		return cty.NumberIntVal(int64(v.Int()))
	case v.Is("true"), v.Is("false"):
		return cty.BoolVal(v.Is("true"))
	case isPlain(v):
		return cty.StringVal(escape(v.Text()))
	case v.Kind() == value.TextKind:
		return cty.ObjectVal(map[string]cty.Value{
			"text":       cty.StringVal(escape(v.Text())),
			"properties": toHCL(value.Record(v.Fields()...)),
		})
	case v.Kind() == value.ListKind:
		items := make([]cty.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = toHCL(item)
		}
		return cty.TupleVal(items)
	case v.Kind() == value.RecordKind:
		fields := make(map[string]cty.Value, len(v.Fields()))
		for _, field := range v.Fields() {
			fields[escape(field.Key)] = toHCL(field.Value)
		}
		return cty.ObjectVal(fields)
	default:
		return null
	}
}

func fromHCL(v cty.Value) (value.Value, error) {
	switch {
	case v.IsNull() || !v.IsKnown():
	case v.Type() == cty.Bool:
		return value.Bool(v.True()), nil
	case v.Type() == cty.String:
		return value.Text(unescape(v.AsString())), nil
	case v.Type() == cty.Number:
		if n, accuracy := v.AsBigFloat().Int64(); accuracy == big.Exact && v.AsBigFloat().IsInt() {
			return value.Int(int(n)), nil
		}
		return value.Value{}, fmt.Errorf("%s is not an integer that a field can hold", v.AsBigFloat().String())
	case hasProperties(v):
		properties, err := fromElements(v.GetAttr("properties"))
		return value.Text(unescape(v.GetAttr("text").AsString()), properties...), err
	case v.Type().IsObjectType():
		fields, err := fromElements(v)
		return value.Record(fields...), err
	case v.Type().IsTupleType():
		items, err := fromElements(v)
		return value.ListOf(items, func(item value.Field) value.Value { return item.Value }), err
	}
	return value.Value{}, fmt.Errorf("a field cannot hold %s", describe(v))
}

func fromElements(collection cty.Value) ([]value.Field, error) {
	var fields []value.Field
	for key, element := range collection.Elements() {
		converted, err := fromHCL(element)
		if err != nil {
			return nil, err
		}
		field := value.Field{Value: converted}
		if key.Type() == cty.String {
			field.Key = unescape(key.AsString())
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// hasProperties reports whether v is the HCL form of a string with text properties.
func hasProperties(v cty.Value) bool {
	if !v.Type().IsObjectType() {
		return false
	}
	types := v.Type().AttributeTypes()
	return len(types) == 2 && types["text"] == cty.String && types["properties"].IsObjectType()
}

func describe(v cty.Value) string {
	switch {
	case v.IsNull() || !v.IsKnown():
		return "null"
	case v.Type().IsTupleType():
		return "a list"
	case v.Type().IsObjectType():
		return "a record"
	default:
		return "a " + v.Type().FriendlyName()
	}
}

// byteBase plus a byte is the private-use character that stands for it inside HCL.
const byteBase = 0xF0000

func standsForByte(r rune) bool { return r >= byteBase && r <= byteBase+0xFF }

// escape hides raw bytes, and characters that NFC could change, from cty, which normalises every string.
// It treats each character alone, so that escaped strings can be joined and compared.
func escape(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	var out []byte
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		char := text[:size]
		text = text[size:]
		if utf8.ValidString(char) && !standsForByte(r) &&
			norm.NFC.PropertiesString(char).BoundaryBefore() && norm.NFC.IsNormalString(char) {
			out = append(out, char...)
			continue
		}
		for _, b := range []byte(char) {
			out = utf8.AppendRune(out, byteBase+rune(b))
		}
	}
	return string(out)
}

func unescape(text string) string {
	out := make([]byte, 0, len(text))
	for _, r := range text {
		if standsForByte(r) {
			out = append(out, byte(r-byteBase))
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}
