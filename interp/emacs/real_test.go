package emacs_test

import (
	"fmt"
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

func TestRealReplaysPassWithNothingLeftOut(t *testing.T) {
	traces, err := suite.NewLoader().Load([]string{suite.Builtin + "live", suite.Builtin + "stream", suite.Builtin + "grep"})
	if err != nil {
		t.Fatal(err)
	}
	results, err := emacstest.Runner(t, emacstest.RealConfig(t, "")).Run(t.Context(), traces.Jobs, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if result.Status != interp.Passed && result.Status != interp.Known {
			t.Errorf("%s: %s, %+v, lacking %q", result.Trace.Name, result.Status, result.Failure, result.Missing)
		}
	}
}

func TestRealCommandsQualify(t *testing.T) {
	qualifier := qualify.Qualifier{
		Runner: emacstest.Runner(t, emacstest.RealConfig(t, "")), Witness: suite.NewLoader().Witness,
		Models: []*models.Model{suite.BuiltIn().Model("stream"), suite.BuiltIn().Model("grep")},
	}
	outcome, err := qualifier.Run(t.Context())
	if err != nil || outcome.Fails() {
		t.Fatalf("the qualification fails: %v", err)
	}
	statuses := map[string]qualify.Status{}
	for _, c := range outcome.Contracts {
		statuses[c.Contract.ID] = c.Status
	}
	for _, id := range []string{"FZFA-C11", "FZFA-C12", "FZFA-C13"} {
		if status := statuses[id]; status != qualify.Qualified && status != qualify.KnownGap {
			t.Errorf("%s is %q", id, status)
		}
	}
}

// A child that ends while Emacs writes to its terminal costs that write. Without the waits for
// each child, one of some hundreds of these traces loses its last screen.
func TestRealChildrenEndWithoutCostingAScreen(t *testing.T) {
	const steps = "model live\ncommand \"a\"\ncommand \"b\"\ncommand \"c\"\nopen\nemit \"a\" [\"alpha\"]\nquit\n"
	var traces strings.Builder
	for number := range 1000 {
		fmt.Fprintf(&traces, "trace \"%d\"\n%s", number, steps)
	}
	for _, result := range emacstest.Run(t, emacstest.Runner(t, emacstest.RealConfig(t, "")), traces.String()) {
		if result.Status != interp.Passed {
			t.Fatalf("%s: %+v", result.Status, result.Failure)
		}
	}
}
