package traces_test

import (
	"os"
	"slices"
	"testing"

	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

func newQualifier(t *testing.T) *qualify.Qualifier {
	t.Helper()
	return &qualify.Qualifier{Runner: emacstest.Runner(t, emacstest.Config(t, "")), Models: scripted, Witness: suite.NewLoader().Witness}
}

// baselineDefects are those that fzfa's own harness injects.
var baselineDefects = []string{
	"nil-result", "stripped-properties", "result-shares-snapshot", "aliased-snapshot",
	"stale-callback-publishes", "refresh-before-state", "publication-after-teardown", "cue-from-worker",
}

func TestContractsQualify(t *testing.T) {
	qualifier := newQualifier(t)
	outcome := must(qualifier.Run(t.Context()))
	if outcome.Fails() {
		t.Error("the qualification fails")
	}
	if unproven := qualifier.Unproven(); len(unproven) > 0 {
		t.Errorf("no defect names %v", unproven)
	}
	for _, c := range outcome.Contracts {
		if c.Contract.Witness.Path != "" && c.Status != qualify.Qualified && c.Status != qualify.KnownGap {
			t.Errorf("%s is %s: %v", c.Contract.ID, c.Status, c.Open)
		}
	}
	for _, name := range baselineDefects {
		at := slices.IndexFunc(outcome.Defects, func(d *qualify.DefectOutcome) bool { return d.Defect.Name == name })
		if at < 0 || !outcome.Defects[at].Counts() {
			t.Errorf("%s is not rejected", name)
		} else if d := outcome.Defects[at]; d.Case > 40 || d.Smallest.Plan.StepCount() > 5 {
			t.Errorf("%s falls to case %d in %d steps, want at most case 40 and 5 steps", name, d.Case, d.Smallest.Plan.StepCount())
		}
	}
}

// An oracle is held from both sides: one that rejects nothing misses its defect, and one that pins a mechanism rejects a variant.
func TestAWeakOrAStrictOracleFailsTheQualification(t *testing.T) {
	for name, hcl := range map[string]string{
		"weak": `oracle "newest-answer" {
 model = "producer"
 never {
 on = "draw"
 condition = false
 message = "never"
 }
}`,
		"strict": `oracle "queue" {
 model = "producer"
 never {
 on = "draw"
 condition = step.verb == "deliver" && source.fetched
 message = "A fetch's answer is drawn from inside its callback."
 }
}`,
	} {
		t.Run(name, func(t *testing.T) {
			qualifier := newQualifier(t)
			t.Chdir(t.TempDir())
			if err := os.WriteFile("contracts.hcl", []byte(hcl), 0o666); err != nil {
				t.Fatal(err)
			}
			cat := must(suite.NewLoader().Catalog())
			qualifier.Runner.Catalog, qualifier.Models = cat, []*models.Model{cat.Model("producer")}
			outcome := must(qualifier.Run(t.Context()))
			missed := slices.ContainsFunc(outcome.Defects, (*qualify.DefectOutcome).Fails)
			rejected := slices.ContainsFunc(outcome.Variants, (*qualify.VariantOutcome).Fails)
			if !outcome.Fails() || missed != (name == "weak") || rejected != (name == "strict") {
				t.Errorf("a defect was missed: %t; a variant was rejected: %t", missed, rejected)
			}
		})
	}
}
