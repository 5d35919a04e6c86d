package expr

import (
	"cmp"
	"slices"

	"fzfa-trace/models/value"
)

// bytesPerValue is how much text costs as much work as one value.
const bytesPerValue = 16

func isBool(v value.Value) bool { return v.Is("true") || v.Is("false") }

// isString reports whether v is a string, with or without properties.
func isString(v value.Value) bool {
	return v.Kind() == value.TextKind || v.Kind() == value.WordKind && !isBool(v) && !isFraction(v)
}

func isPlain(v value.Value) bool { return isString(v) && len(v.Fields()) == 0 }

func describe(v value.Value) string {
	switch {
	case !v.Present():
		return "null"
	case isNumber(v):
		return "a number"
	case isBool(v):
		return v.Text()
	case isPlain(v):
		return "a string"
	case isString(v):
		return "a string with properties"
	case v.Kind() == value.ListKind:
		return "a list"
	default:
		return "a record"
	}
}

func truth(v value.Value, at placed) bool {
	return v == value.True || v != value.False && slowTruth(v, at)
}

func slowTruth(v value.Value, at placed) bool {
	if !isBool(v) {
		fail(at, "Not a condition", "A condition must be true or false, but this one is %s.", describe(v))
	}
	return v.Is("true")
}

// spell returns v as a key or as part of a template.
func spell(at placed, v value.Value) string {
	switch {
	case isNumber(v):
		return numberText(v)
	case !isString(v) && !isBool(v):
		fail(at, "String required", "This must be a string or a number, not %s.", describe(v))
	}
	return v.Text()
}

// equal is deep equality, in which a word equals the string that spells it.
func (e *Expr) equal(a, b value.Value) bool {
	return a == b || e.alike(a, b)
}

// alike is apart from equal so that the compiler inlines the common case.
func (e *Expr) alike(a, b value.Value) bool {
	switch {
	case a.Kind() == value.IntKind || !a.Present() || !b.Present() || a.Len() != b.Len() || len(a.Fields()) != len(b.Fields()) || a.Text() != b.Text():
		return false
	case a.Kind() != b.Kind():
		return isString(a) && isString(b)
	}
	e.spend(a.Len() + len(a.Fields()) + len(a.Text())/bytesPerValue)
	for _, field := range a.Fields() {
		if other, ok := find(b.Fields(), field.Key); !ok || !e.equal(field.Value, other) {
			return false
		}
	}
	others := b.Items()
	for i, item := range a.Items() {
		if !e.equal(item, others[i]) {
			return false
		}
	}
	return true
}

func find(fields []value.Field, key string) (value.Value, bool) {
	for i := range fields {
		if fields[i].Key == key {
			return fields[i].Value, true
		}
	}
	return value.Value{}, false
}

// put sets a key, in place.
func (e *Expr) put(fields []value.Field, key string, v value.Value) []value.Field {
	e.spend(1 + len(fields)/bytesPerValue)
	for i := range fields {
		if fields[i].Key == key {
			fields[i].Value = v
			return fields
		}
	}
	return append(fields, value.Entry(key, v))
}

func sortedByKey(fields []value.Field) []value.Field {
	return slices.SortedFunc(slices.Values(fields), func(a, b value.Field) int { return cmp.Compare(a.Key, b.Key) })
}

// record makes a record, or the string with properties that it describes.
func record(fields []value.Field) value.Value {
	if len(fields) == 2 {
		text, _ := find(fields, "text")
		if properties, _ := find(fields, "properties"); isPlain(text) && properties.Kind() == value.RecordKind {
			return value.Text(text.Text(), properties.Fields()...)
		}
	}
	return value.Record(fields...)
}

// fieldsOf is the inverse of record.
func fieldsOf(v value.Value) ([]value.Field, bool) {
	if v.Kind() == value.TextKind && len(v.Fields()) > 0 {
		return []value.Field{value.Entry("text", bare(v)), value.Entry("properties", value.Record(v.Fields()...))}, true
	}
	return v.Fields(), v.Kind() == value.RecordKind
}

// bare returns a string without its properties.
func bare(v value.Value) value.Value {
	if len(v.Fields()) == 0 {
		return v
	}
	return value.Text(v.Text())
}

func index(at placed, collection, key value.Value) value.Value {
	switch {
	case collection.Kind() == value.ListKind:
		if key.Kind() != value.IntKind || key.Int() < 0 || key.Int() >= collection.Len() {
			fail(at, "Invalid index", "A list of %d has no item %s.", collection.Len(), spell(at, key))
		}
		return collection.Items()[key.Int()]
	case collection.Kind() == value.RecordKind:
		if v, ok := find(collection.Fields(), spell(at, key)); ok {
			return v
		}
	case isString(collection) && key.Text() == "text":
		return bare(collection)
	case isString(collection) && key.Text() == "properties":
		return value.Record(collection.Fields()...)
	}
	fail(at, "Invalid index", "This is %s, which has no %q.", describe(collection), spell(at, key))
	return value.Value{}
}
