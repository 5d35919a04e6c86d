package live_test

import (
	"strings"
	"testing"

	"fzfa-trace/interp/suite"
)

// A live trace reaches a real command loop and a real redisplay, so what it may hold is narrow.
func TestRefusals(t *testing.T) {
	const open = "source \"s\" [\"alpha\", \"alpha\", \"beta\", \"zeta\"]\nopen\n"
	for steps, want := range map[string]string{
		open + `type "\x1bx"`:                              "Only the letters",
		open + `type "a\n"`:                                "Only the letters",
		open + `type "<"`:                                  "Only the letters",
		open + `type "a b"`:                                "Only the letters",
		open + `type "` + strings.Repeat("a", 41) + `"`:    "at most 40",
		open + `press escape`:                              "down, up, clear",
		open + `erase`:                                     "fewer characters",
		open + `press up`:                                  "no candidate in that direction",
		open + `rush "abc"`:                                "two keys",
		open + "type \"a\"\naccept":                        "depends on the scorer",
		open + "press down\naccept":                        "depends on the scorer or the frontend",
		open + "press down\ntype \"a\"\npress down":        "frontends differ",
		open + "nest\ntype \"a\"":                          "nested over it",
		open + `print "[x]" from owner`:                    "no square bracket",
		`source "s" ["a"{display: x}]`:                     "cannot have text properties",
		`source "s" ["a\x1b[2J"]`:                          "printable ASCII",
		`source "s" ["Alpha"]`:                             "no capital",
		`source "s" [` + strings.Repeat(`"a" `, 25) + `]`:  "at most 24",
		"producer \"p\"\nopen as r\ndeliver r [\"a\\nb\"]": "printable ASCII",
		"producer \"p\"\nopen\nrush \"ab\"":                "scorer would not run",
	} {
		checked := suite.NewLoader().Check("t.trace", []byte("trace \"t\"\nmodel live\n"+steps+"\n"))
		if !checked.Diagnostics.HasErrors() || !strings.Contains(checked.Diagnostics.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", steps, checked.Diagnostics, want)
		}
	}
}
