// Package value holds the data that traces, models and observations share.
//
// A Value is immutable, so a model can hand out the same one after every step
// and an unchanged field compares by pointer.
package value

// Kind tells the forms of a Value apart.
type Kind uint8

// The kinds of value. The zero Value is Absent.
const (
	Absent Kind = iota
	IntKind
	WordKind
	TextKind
	ListKind
	RecordKind
)

// Value is an integer, a bare word, a string with text properties, a list or a record.
type Value struct {
	// n is the number if body is intBody, and else the kind. That keeps a Value to two words.
	n    int
	body *body
}

type body struct {
	text   string
	items  []Value
	fields []Field
}

// Field is one entry of a record, or one text property.
type Field struct {
	Key   string
	Value Value
}

var emptyBody, intBody body

// Words that many models use.
var (
	None  = Word("none")
	All   = Word("all")
	True  = Word("true")
	False = Word("false")
)

// Int returns an integer.
func Int(n int) Value { return Value{n, &intBody} }

// Word returns a bare word.
func Word(word string) Value { return Value{int(WordKind), &body{text: word}} }

// Bool returns the word true or false.
func Bool(b bool) Value {
	if b {
		return True
	}
	return False
}

// Text returns a string whose properties cover all of it. It may hold raw bytes.
func Text(text string, properties ...Field) Value {
	return Value{int(TextKind), &body{text: text, fields: properties}}
}

// List returns a list. The caller must not change items afterwards.
func List(items ...Value) Value {
	if len(items) == 0 {
		return Value{int(ListKind), &emptyBody}
	}
	return Value{int(ListKind), &body{items: items}}
}

// ListOf returns the list of convert's result for each item.
func ListOf[T any](items []T, convert func(T) Value) Value {
	converted := make([]Value, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return List(converted...)
}

// Texts returns a list of strings without properties.
func Texts(texts ...string) Value {
	return ListOf(texts, func(text string) Value { return Text(text) })
}

// Record returns a record. The order of its fields shows in print but not in a comparison.
func Record(fields ...Field) Value { return Value{int(RecordKind), &body{fields: fields}} }

// Entry returns a Field.
func Entry(key string, v Value) Field { return Field{Key: key, Value: v} }

// Dotted describes a Lisp list that ends in tail instead of nil.
func Dotted(items, tail Value) Value { return Record(Entry("items", items), Entry("dotted", tail)) }

// Kind returns the form of v.
func (v Value) Kind() Kind {
	if v.body == &intBody {
		return IntKind
	}
	return Kind(v.n)
}

// Present reports whether v is anything but the zero Value.
func (v Value) Present() bool { return v.body != nil }

// Int returns the number in an integer, and 0 for any other kind.
func (v Value) Int() int {
	if v.body == &intBody {
		return v.n
	}
	return 0
}

// Text returns the characters of a word or a string.
func (v Value) Text() string { return v.content().text }

// Items returns the elements of a list. The caller must not change them.
func (v Value) Items() []Value { return v.content().items }

// Len returns the length of a list.
func (v Value) Len() int { return len(v.content().items) }

// Fields returns the fields of a record or the properties of a string.
func (v Value) Fields() []Field { return v.content().fields }

// Get returns one field or property, or the zero Value.
func (v Value) Get(key string) Value {
	for _, field := range v.Fields() {
		if field.Key == key {
			return field.Value
		}
	}
	return Value{}
}

// Is reports whether v is the given bare word.
func (v Value) Is(word string) bool { return v.Kind() == WordKind && v.body.text == word }

func (v Value) content() *body {
	if v.body == nil {
		return &emptyBody
	}
	return v.body
}

// Equal compares deeply: order, duplicates and text properties all count.
func (v Value) Equal(other Value) bool {
	return v.n == other.n && (v.body == other.body || v.sameBody(other))
}

// sameBody is apart from Equal so that the compiler inlines the common case.
func (v Value) sameBody(other Value) bool {
	a, b := v.body, other.body
	if a == &intBody || b == &intBody || a.text != b.text || len(a.fields) != len(b.fields) || len(a.items) != len(b.items) {
		return false
	}
	for _, field := range a.fields {
		if !field.Value.Equal(other.Get(field.Key)) {
			return false
		}
	}
	for i, item := range a.items {
		if !item.Equal(b.items[i]) {
			return false
		}
	}
	return true
}
