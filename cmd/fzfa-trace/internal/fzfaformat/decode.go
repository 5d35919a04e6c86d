package fzfaformat

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models/value"
)

// decoder validates forms. After the first error its methods return zero values, and err keeps that error.
type decoder struct {
	data []byte
	root sexp.Form
	err  error
	// notes are the lines of the trace's comment.
	notes []string
	// standIns has the string that stands for each Lisp value, by its spelling. literals has the file's own strings.
	standIns map[string]string
	literals map[string]bool
}

func (d *decoder) fail(at sexp.Form, format string, args ...any) {
	if d.err == nil {
		d.err = sexp.ErrorAt(d.data, at.At, diag.Harmless(fmt.Sprintf(format, args...)))
	}
}

func (d *decoder) note(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

// clip shortens text for a message or a comment.
func clip(text string) string {
	if text = strings.ToValidUTF8(text, "\ufffd"); utf8.RuneCountInString(text) > 500 {
		return fmt.Sprintf("%.500s...", text)
	}
	return text
}

func (d *decoder) list(form sexp.Form) []sexp.Form {
	if !form.IsList() {
		d.fail(form, "expected a proper list")
		return nil
	}
	return form.Items
}

func (d *decoder) natural(form sexp.Form) int {
	if form.Atom.Kind() != value.IntKind || form.Atom.Int() < 0 {
		d.fail(form, "expected a whole number from 0 to 2^63-1")
		return 0
	}
	return form.Atom.Int()
}

// text reads a string, less any properties.
func (d *decoder) text(form sexp.Form) string {
	if form.Opener == "#(" && len(form.Items)%3 == 1 {
		form = form.Items[0]
	}
	if form.Atom.Kind() != value.TextKind {
		d.fail(form, "expected a string")
	}
	return form.Atom.Text()
}

// version comes before the other keys are checked, since another version may have others.
func (d *decoder) version(form sexp.Form, key, name string) {
	for pair := range slices.Chunk(form.Items, 2) {
		if len(pair) == 2 && pair[0].Atom.Is(":"+key) && pair[1].Atom != value.Int(1) {
			d.fail(pair[1], "%s %s cannot be imported, only %[1]s 1", name, clip(pair[1].String()))
		}
	}
}

// plist reads a property list that has each of keys once, and nothing else.
func (d *decoder) plist(form sexp.Form, what string, keys ...string) map[string]sexp.Form {
	entries := map[string]sexp.Form{}
	for pair := range slices.Chunk(d.list(form), 2) {
		key, isKeyword := strings.CutPrefix(pair[0].String(), ":")
		_, repeated := entries[key]
		switch {
		case !isKeyword || !slices.Contains(keys, key):
			d.fail(pair[0], "%s has no key %s. Its keys are :%s", what, clip(pair[0].String()), strings.Join(keys, ", :"))
		case repeated:
			d.fail(pair[0], "%s repeats the key :%s", what, key)
		case len(pair) < 2:
			d.fail(pair[0], "the key :%s has no value", key)
		default:
			entries[key] = pair[1]
		}
	}
	for _, key := range keys {
		if _, ok := entries[key]; !ok {
			d.fail(form, "%s lacks the key :%s", what, key)
		}
	}
	return entries
}

// arguments reads an action that is spelled like usage, such as "run SELECTOR". It returns as many forms as that has arguments.
func (d *decoder) arguments(action sexp.Form, usage string) []sexp.Form {
	words := strings.Fields(usage)
	if items := d.list(action); len(items) == len(words) && items[0].Atom.Is(words[0]) {
		return items[1:]
	}
	d.fail(action, "expected (%s)", usage)
	return make([]sexp.Form, len(words)-1)
}

// exactly reads a list of count forms, which what describes.
func (d *decoder) exactly(form sexp.Form, count int, what string) []sexp.Form {
	if items := d.list(form); len(items) == count {
		return items
	}
	d.fail(form, "expected %s", what)
	return make([]sexp.Form, count)
}
