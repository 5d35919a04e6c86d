package stream_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/suite"
)

func trace(steps string) string { return "trace \"t\"\nmodel stream\n" + steps + "\n" }

func TestRefusals(t *testing.T) {
	for steps, want := range map[string]string{
		`emit "a"`:                     "No picker over a command",
		"open\nemit \"\"":              "at least one byte",
		"open\nexit\nemit \"a\"":       "has ended",
		"open\nexit 256":               "at most 255",
		"open\ncap 4":                  "Quit it first",
		"cap none cut":                 "width to cut at",
		"open list":                    "some rows first",
		"open\nemit \"\\x1b[K\\n\"":    "set a colour",
		`search ["a.info"]`:            "ordinary file too",
		`search ["../a"]`:              "stays inside",
		"cap 4\nsearch [\"a\"]":        "below 80",
		`search ["a", "b/emms/cache"]`: "grep model",
		"open\nemit \"" + strings.Repeat(`\n`, 100) + `"`:  "fewer than 100 rows",
		"open\nemit \"" + strings.Repeat("x", 16385) + `"`: "at most 16 KiB",
	} {
		if diags := suite.NewLoader().Check("t.trace", []byte(trace(steps))).Diagnostics; !strings.Contains(diags.Error(), want) {
			t.Errorf("%.40s\ngot %v, want %q", steps, diags, want)
		}
	}
}

// splits returns a trace for each way to cut some awkward output in two, and one that writes it byte by byte.
func splits() string {
	const output = "é\r\n\x1b[1m你\x1b[0m\n\nx\xff\nlast"
	const ending = "exit\nexpect rows [\"é\", \"你\", \"\", \"x\\xff\", \"last\"]"
	emit := func(piece string) string {
		var spelled strings.Builder
		for _, b := range []byte(piece) {
			fmt.Fprintf(&spelled, `\x%02x`, b)
		}
		return `emit "` + spelled.String() + "\"\n"
	}
	var traces, bytewise strings.Builder
	for at := range len(output) {
		if bytewise.WriteString(emit(output[at : at+1])); at > 0 {
			fmt.Fprintf(&traces, "trace \"cut at %d\"\nmodel stream\nopen\n%s%s%s\n", at, emit(output[:at]), emit(output[at:]), ending)
		}
	}
	return traces.String() + trace("open\n"+bytewise.String()+ending)
}

func requirePasses(t *testing.T, runner interp.Runner, traces string) {
	t.Helper()
	for _, result := range emacstest.Run(t, runner, traces) {
		if result.Status != interp.Passed {
			t.Errorf("%s: %s, %+v, lacking %q", result.Trace.Name, result.Status, result.Failure, result.Missing)
		}
	}
}

func TestEverySplitGivesTheSameRows(t *testing.T) {
	cat, err := suite.NewLoader().Catalog()
	if err != nil {
		t.Fatal(err)
	}
	requirePasses(t, interp.Runner{Catalog: cat}, splits())
}

func TestRealEverySplitGivesTheSameRows(t *testing.T) {
	requirePasses(t, emacstest.Runner(t, emacstest.RealConfig(t, "")), splits())
}

func TestRealBytesReachNoShellAndLeaveNoFiles(t *testing.T) {
	config, scratch := emacstest.RealConfig(t, ""), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	text := fmt.Sprintf(`$(touch %[1]s/a)'; touch %[1]s/b; "%%s`, scratch)
	requirePasses(t, emacstest.Runner(t, config), trace(fmt.Sprintf("open\nemit %q\nexpect rows [%q]", text+"\n", text)))
	touched, _ := filepath.Glob(filepath.Join(scratch, "[ab]"))
	if left, _ := filepath.Glob(filepath.Join(scratch, "*", "*")); len(touched)+len(left) > 0 {
		t.Errorf("the temporary folder holds %v and %v", touched, left)
	}
}
