package dsl_test

import (
	"slices"
	"strings"
	"testing"
)

// orders spells each order of steps that are written as "@a".
func orders(t *testing.T, steps string) []string {
	t.Helper()
	var all []string
	for order := range mustParse(t, header+strings.ReplaceAll(steps, "@", "\nstart ")).Traces[0].Orders() {
		var spelled strings.Builder
		for _, step := range order {
			spelled.WriteString(step.Args[0].Text())
		}
		all = append(all, spelled.String())
	}
	return all
}

func TestOrders(t *testing.T) {
	for steps, want := range map[string]string{
		"@a @b":                                                 "ab",
		"@x\ninterleave { @a @b } @y":                           "xaby xbay",
		"interleave { @a\nsequence { @b @c } }":                 "abc bac bca",
		"define d { @b @c }\ninterleave { @a\nd }":              "abc bac bca",
		"interleave { @a @b }\ninterleave { @c @d }":            "abcd abdc bacd badc",
		"interleave { @a\ninterleave { @b @c } }":               "abc bac bca acb cab cba",
		"interleave { sequence { @a @b }\nsequence { @c @d } }": "abcd acbd acdb cabd cadb cdab",
	} {
		if got := strings.Join(orders(t, steps), " "); got != want {
			t.Errorf("%q: got %s, want %s", steps, got, want)
		}
	}
}

func TestSevenLinesGiveEveryOrderOnce(t *testing.T) {
	all := orders(t, "interleave { @a @b @c @d @e @f @g }")
	if distinct := slices.Compact(slices.Sorted(slices.Values(all))); len(all) != 5040 || len(distinct) != 5040 {
		t.Errorf("got %d orders, %d distinct", len(all), len(distinct))
	}
}
