package native_test

import (
	"slices"
	"testing"

	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

// These gaps take many steps in a row, so only a generator that follows the work under way comes to them.
func TestRealDefaultCampaignFindsTheDeepGaps(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.RealConfig(t, ""))
	runner.Strict = true
	campaign := search.Campaign{Models: []*models.Model{runner.Catalog.Model("native"), runner.Catalog.Model("picker")}, Seed: 1, Cases: 5000, Steps: 40}
	summary, err := campaign.Run(t.Context(), runner)
	if err != nil {
		t.Fatal(err)
	}
	for _, gap := range []string{"lent-snapshot", "overtaken-snapshot", "overtaken-edit", "overtaken-status", "obsolete-failure-report"} {
		if !slices.ContainsFunc(summary.Findings(), func(f *search.Finding) bool { return f.Cause.Gap == gap }) {
			t.Errorf("%s is not found", gap)
		}
	}
}
