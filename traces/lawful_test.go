package traces_test

import (
	"testing"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/interp/suite"
)

// The reference model is one lawful subject, so a case that it fails shows an oracle that cannot be met.
func TestTheReferenceModelsKeepEveryContract(t *testing.T) {
	cat := suite.BuiltIn()
	runner := interp.Runner{Catalog: cat, Jobs: 2}
	campaign := search.Campaign{Models: cat.Models, Seed: 1, Cases: 1000, Steps: 60}
	summary, err := campaign.Run(t.Context(), runner)
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range summary.Findings() {
		shrunk, err := search.Shrink(t.Context(), runner, interp.Setup{}, finding.Trial, finding.Cause)
		if err != nil {
			t.Fatal(err)
		}
		t.Errorf("%s, in %d cases: %v\n%s", finding.Cause, finding.Count, shrunk.Failure.Asserts, dsl.Print(shrunk.Plan.Trace))
	}
}
