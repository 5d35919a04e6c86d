package models

import (
	"slices"
	"strings"

	"fzfa-trace/models/value"
)

// OnlyFuzzy returns a string within rows that fzf would keep for filter, and the scripted scorer,
// which looks for the filter as it stands, would not. It returns an absent value if there is none.
func OnlyFuzzy(rows value.Value, filter string) value.Value {
	if rows.Kind() == value.TextKind {
		text, filter := strings.ToLower(rows.Text()), strings.ToLower(filter)
		if strings.Contains(text, filter) || slices.ContainsFunc(strings.Fields(filter), func(term string) bool { return !mayMatch(text, term) }) {
			return value.Value{}
		}
		return rows
	}
	parts := slices.Clip(rows.Items())
	for _, field := range rows.Fields() {
		parts = append(parts, field.Value)
	}
	for _, part := range parts {
		if row := OnlyFuzzy(part, filter); row.Present() {
			return row
		}
	}
	return value.Value{}
}

// mayMatch reports whether text has the letters of term in order, or term uses fzf's search syntax.
func mayMatch(text, term string) bool {
	if strings.ContainsAny(term, `!^$'|`) {
		return true
	}
	for _, letter := range term {
		var found bool
		if _, text, found = strings.Cut(text, string(letter)); !found {
			return false
		}
	}
	return true
}
