package fzfaformat

import (
	"regexp"
	"slices"
	"unicode/utf8"

	"fzfa-trace/grammar"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models/value"
)

// spansKey names the one property that stands for properties which a trace cannot give one by one.
const spansKey = "spans"

var wordPattern = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]*$`)

// word returns the word for a symbol that a trace can spell, and else an absent value.
func word(form sexp.Form) value.Value {
	switch text := form.Atom.Text(); {
	case form.IsList() && len(form.Items) == 0:
		return value.Word("nil")
	case form.Atom.Kind() == value.WordKind && len(text) <= grammar.MaxWordLength && wordPattern.MatchString(text):
		return form.Atom
	default:
		return value.Value{}
	}
}

func (d *decoder) candidates(form sexp.Form) value.Value {
	return value.ListOf(d.list(form), d.candidate)
}

func (d *decoder) candidate(form sexp.Form) value.Value {
	text := d.text(form)
	if d.err != nil || len(form.Items) <= 1 {
		return value.Text(text)
	}
	spans := form.Items[1:]
	for span := range slices.Chunk(spans, 3) {
		if d.natural(span[0]) > d.natural(span[1]) || span[1].Atom.Int() > len(text) || len(d.list(span[2]))%2 != 0 {
			d.fail(span[0], "expected a start and an end inside the string, and then properties with their values")
			return value.Text(text)
		}
	}
	if !isPlain(spans, utf8.RuneCountInString(text)) {
		return value.Text(text, value.Entry(spansKey, d.standIn(sexp.Form{Opener: "(", Items: spans})))
	}
	var properties []value.Field
	for pair := range slices.Chunk(spans[2].Items, 2) {
		properties = append(properties, value.Entry(word(pair[0]).Text(), d.property(pair[1])))
	}
	return value.Text(text, properties...)
}

// isPlain reports whether spans give the whole string one list of properties, under names that a trace can use.
func isPlain(spans []sexp.Form, length int) bool {
	if len(spans) != 3 || spans[0].Atom.Int() != 0 || spans[1].Atom.Int() != length {
		return false
	}
	taken := map[string]bool{"": true, value.TagKey: true}
	for pair := range slices.Chunk(spans[2].Items, 2) {
		key := word(pair[0]).Text()
		if taken[key] {
			return false
		}
		taken[key] = true
	}
	return true
}

func (d *decoder) property(form sexp.Form) value.Value {
	switch atom := form.Atom; {
	case atom.Kind() == value.TextKind, atom.Kind() == value.IntKind && atom.Int() >= -grammar.MaxInteger && atom.Int() <= grammar.MaxInteger:
		return atom
	case word(form).Present():
		return word(form)
	default:
		return d.standIn(form)
	}
}

// standIn spells a value that a trace cannot hold as a string. If the file has that very string,
// spaces are added, so that candidates which differ still do.
func (d *decoder) standIn(form sexp.Form) value.Value {
	if d.standIns == nil {
		d.standIns, d.literals = map[string]string{}, map[string]bool{}
		d.collectLiterals(d.root)
		d.note("Text properties that a trace cannot hold are spelled as strings.")
	}
	spelling := form.String()
	text, ok := d.standIns[spelling]
	if !ok {
		for text = spelling; d.literals[text]; {
			text += " "
		}
		d.standIns[spelling] = text
	}
	return value.Text(text)
}

func (d *decoder) collectLiterals(form sexp.Form) {
	if form.Atom.Kind() == value.TextKind {
		d.literals[form.Atom.Text()] = true
	}
	for _, item := range form.Items {
		d.collectLiterals(item)
	}
}
