package diag

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

const (
	maxListed = 12
	// Edit distance is quadratic, and nobody mistypes a name this long.
	maxCompared = 100
)

// Nearest returns the valid name that name most likely stands for, or "" if none is near.
func Nearest(name string, valid []string) string {
	if len(name) > maxCompared {
		return ""
	}
	name = strings.ToLower(name)
	nearest, least := "", (len(name)+2)/3+1
	for _, candidate := range valid {
		if max(len(candidate)-len(name), len(name)-len(candidate)) >= least {
			continue
		}
		// Replacing every letter is no resemblance.
		if d := distance(name, strings.ToLower(candidate)); d < least && d < max(len(name), len(candidate)) {
			nearest, least = candidate, d
		}
	}
	if nearest == "" {
		// A name is often given without its prefix, as in C01 for FZFA-C01.
		if at := slices.IndexFunc(valid, func(candidate string) bool { return strings.HasSuffix(strings.ToLower(candidate), "-"+name) }); at >= 0 {
			return valid[at]
		}
	}
	return nearest
}

// Suggest returns a sentence that offers the nearest valid name, or else lists the valid ones.
func Suggest(name string, valid []string) string {
	if nearest := Nearest(name, valid); nearest != "" {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	switch {
	case len(valid) == 0:
		return "There are none to choose from."
	case len(valid) > maxListed:
		return fmt.Sprintf("Choose from: %s, and %d more.", strings.Join(valid[:maxListed], ", "), len(valid)-maxListed)
	default:
		return fmt.Sprintf("Choose from: %s.", strings.Join(valid, ", "))
	}
}

// distance counts edits, where swapping two neighbouring letters is one.
func distance(a, b string) int {
	d := levenshtein.Distance(a, b, nil)
	if d != 2 || len(a) != len(b) {
		return d
	}
	for i := range len(a) - 1 {
		swapped := []byte(a)
		slices.Reverse(swapped[i : i+2])
		if string(swapped) == b {
			return 1
		}
	}
	return d
}
