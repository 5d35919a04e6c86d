package models

import "slices"

// The extras: needs that a user asks for by supplying them.
const (
	// Module is met by a real fzf-native that can run commands.
	Module = "module:fzf-native>=2.7"
	// Helm is met by Helm on the load path.
	Helm = "library:helm"
)

// Extras returns those of the missing needs that are extras. If there are any, a built-in trace or a model
// that nobody named was not asked for: it is left out, and the report says so.
func Extras(missing []string) []string {
	return slices.DeleteFunc(slices.Clone(missing), func(need string) bool { return need != Module && need != Helm })
}
