package chooser_test

import (
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/suite"
)

// The traces in testdata use open and divert and pin private fields, as no built-in trace does.
func TestPinsHoldForTheModel(t *testing.T) { pinsHold(t, interp.Runner{Catalog: suite.BuiltIn()}) }

func TestRealFzfaKeepsThePins(t *testing.T) {
	emacstest.RealFzfa(t)
	pinsHold(t, emacstest.Runner(t, emacstest.Config(t, "")))
}

func pinsHold(t *testing.T, runner interp.Runner) {
	t.Helper()
	loaded, err := suite.NewLoader().Load([]string{"testdata"})
	if err != nil || len(loaded.Jobs) == 0 {
		t.Fatalf("loaded %d traces: %v", len(loaded.Jobs), err)
	}
	results, err := runner.Run(t.Context(), loaded.Jobs, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if result.Failure != nil || len(result.Missing) > 0 {
			t.Errorf("%q has the status %s", result.Trace.Name, result.Status)
		}
	}
}

func TestRefusals(t *testing.T) {
	const two = "source \"files\" [\"alpha\"] history []\nsource \"notes\" [\"beta\"]\n"
	for steps, want := range map[string]string{
		`files "f" ["../alpha"]`:              "letters from a to z",
		`grep "g" ["alpha", "alpha"]`:         "different names",
		`buffers "b" []`:                      "at least one name",
		"files \"f\" [\"a\"]\nopen":           "Use call",
		"files \"f\" [\"a\"]\ncall\naccept":   "would visit whatever was typed",
		two + `call ["files", "files"]`:       "each once",
		two + "call\ncall":                    "with nest",
		two + "replay":                        "nothing to replay",
		two + "call\nleave\ntype \"a\"":       "another window",
		two + "call\nnarrow \"f\"":            "source's name",
		two + "call\nnest":                    "share none",
		two + "call\npause":                   "delayed-preview",
		two + "call under ivy\napply":         "Ivy extension",
		two + "call\ntype \"a\"\naccept":      "Name a row",
		two + "open\nquit\ncall":              "one picker",
		two + "call\npress \"C-n\"\naccept 3": "Fewer candidates",
	} {
		checked := suite.NewLoader().Check("t.trace", []byte("trace \"t\"\nmodel chooser\n"+steps+"\n"))
		if !checked.Diagnostics.HasErrors() || !strings.Contains(checked.Diagnostics.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", steps, checked.Diagnostics, want)
		}
	}
}
