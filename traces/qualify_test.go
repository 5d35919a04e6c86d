package traces_test

import (
	"slices"
	"testing"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/suite"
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

func TestRemovingAnyComparedFieldFailsTheQualification(t *testing.T) {
	qualifier := newQualifier(t)
	// A defect that survives costs thousands of cases, except on a slow model. Only its witness is weighed here.
	for _, model := range scripted {
		model.OptIn = true
		t.Cleanup(func() { model.OptIn = false })
	}
	cat := qualifier.Runner.Catalog
	defects := cat.Defects
	for _, oracle := range cat.Oracles {
		if !slices.ContainsFunc(oracle.Models, isScripted) {
			continue
		}
		fields := oracle.Compare
		for i, field := range fields {
			cat.Defects = slices.DeleteFunc(slices.Clone(defects), func(d *catalog.Defect) bool {
				return d.CaughtBy != oracle || !slices.Contains(d.Fields, field)
			})
			if failsOnWitnesses(t, qualifier) {
				t.Errorf("%s fails although it compares %s", oracle.Name, field)
			}
			oracle.Compare = slices.Delete(slices.Clone(fields), i, i+1)
			if !failsOnWitnesses(t, qualifier) {
				t.Errorf("%s qualifies without comparing %s", oracle.Name, field)
			}
			oracle.Compare = fields
		}
	}
}

// failsOnWitnesses reports whether a qualification would fail, whatever generated traces showed.
func failsOnWitnesses(t *testing.T, qualifier *qualify.Qualifier) bool {
	t.Helper()
	return len(qualifier.Unwatched()) > 0 || slices.ContainsFunc(must(qualifier.Defects(t.Context(), false)),
		func(d *qualify.DefectOutcome) bool { return d.Fails() && d.Witness != qualify.Rejected })
}
