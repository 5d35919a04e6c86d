package search_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/search"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/models/producer"
)

func run(t *testing.T, runner interp.Runner, campaign search.Campaign) *search.Summary {
	t.Helper()
	summary, err := campaign.Run(t.Context(), runner)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

var producerCampaign = search.Campaign{Models: []*models.Model{producer.Model}, Seed: 5, Cases: 401, Steps: 40}

func TestTheSubjectAgreesWithEveryModel(t *testing.T) {
	batch := slices.DeleteFunc(slices.Clone(suite.BuiltIn().Models), func(m *models.Model) bool { return m.OptIn })
	summary := run(t, emacstest.Runner(t, emacstest.Config(t, "")), search.Campaign{Models: batch, Seed: 11, Cases: 1000, Steps: 60})
	for _, tally := range summary.Tallies {
		if tally.Cases != 1000 || len(tally.MissingFields) > 0 {
			t.Errorf("%s: %d cases ran, without the fields %v", tally.Model.Name, tally.Cases, tally.MissingFields)
		}
		for _, finding := range tally.Findings {
			t.Errorf("%s, case %d: %s", tally.Model.Name, finding.Case, finding.Cause)
		}
	}
}

func TestShardsAndJobsChangeNothing(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, emacstest.StaleAnswersPublish))
	whole := run(t, runner, producerCampaign).Tallies[0]
	runner.Jobs = 1
	cases, failures, first, events := 0, 0, producerCampaign.Cases, map[models.Ordering]int{}
	for shard := 1; shard <= 3; shard++ {
		campaign := producerCampaign
		campaign.Shard, campaign.Shards = shard, 3
		part := run(t, runner, campaign).Tallies[0]
		cases, first = cases+part.Cases, min(first, part.Findings[0].Case)
		for _, finding := range part.Findings {
			failures += finding.Count
		}
		for event, count := range part.Orderings {
			events[event] += count
		}
	}
	for _, finding := range whole.Findings {
		failures -= finding.Count
	}
	if cases != 401 || whole.Cases != 401 || failures != 0 || first != whole.Findings[0].Case || !maps.Equal(events, whole.Orderings) {
		t.Errorf("the shards ran %d cases, %d more failed, the first at %d, reaching %v; the whole is %+v", cases, failures, first, events, whole)
	}
}

// brokenLate is a subject that has a defect only from its tenth batch on.
type brokenLate struct {
	interp.Subject
	batches atomic.Int32
}

func (s *brokenLate) Replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	if s.batches.Add(1) >= 10 {
		setup.Defect = "fzfa-trace-defect-stale-answer-taken"
	}
	return s.Subject.Replay(ctx, plans, setup)
}

// Each batch is built in the memory of the last, once that has grown large enough.
func TestAFindingOutlastsLaterBatches(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, ""))
	runner.Subject, runner.Jobs = &brokenLate{Subject: runner.Subject}, 1
	campaign := producerCampaign
	campaign.Cases = 3000
	finding := run(t, runner, campaign).Findings()[0]
	plan, err := newGenerator(producer.Model).Case(campaign.Seed, finding.Case, campaign.Steps)
	if err != nil {
		t.Fatal(err)
	}
	kept, at := finding.Trial, finding.Trial.Failure.Frame
	if script(kept.Plan) != script(plan) || kept.Frames[at].Heading(producer.Model) != plan.Heading(at) {
		t.Errorf("case %d is\n%s\nbut its finding holds\n%s", finding.Case, script(plan), script(kept.Plan))
	}
}

func script(plan *interp.Plan) string {
	trace, _ := search.Present(plan.Trace.Model, plan.Steps)
	lines := strings.Split(strings.TrimSpace(string(dsl.Print(trace))), "\n")[3:]
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "expect") }), "; ")
}

func TestAFindingShrinksToItsEssence(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, emacstest.StaleAnswersPublish))
	source := `trace "long"
model producer
restart "something" as a
deliver a ["one"{k: 1}, "two"]
expect total 2
fetch "first" as b
deliver b []
run
during producer { restart "inner" }
fetch "second" as c
deliver b ["alpha"{origin: 2}, "beta", "gamma"]
stop
`
	result := emacstest.Run(t, runner, source)[0]
	finding := search.Finding{Cause: result.Failure.Causes()[0], Trial: result.Trial}
	if err := finding.Confirm(t.Context(), runner, time.Minute); err != nil {
		t.Fatal(err)
	}
	got := script(finding.Trial.Plan)
	if finding.Flaky || search.Length(finding.Trial.Plan) != 3 || !strings.HasSuffix(got, `deliver b ["a"]`) {
		t.Errorf("flaky: %v, shrunk to: %s", finding.Flaky, got)
	}
}

func TestAFailureThatDoesNotRepeatIsFlaky(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, `
(let ((calls 0))
  (advice-add 'fzfa-source--stop :after (lambda (_) (when (> (setq calls (1+ calls)) 50) (error "Worn out")))))`))
	finding := run(t, runner, producerCampaign).Findings()[0]
	if err := finding.Confirm(t.Context(), runner, time.Minute); err != nil || !finding.Flaky {
		t.Errorf("flaky: %v, error: %v", finding.Flaky, err)
	}
}

func TestAnInterruptedCampaignKeepsWhatItFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	campaign := producerCampaign
	campaign.Cases, campaign.Progress = 0, func(int) { cancel() }
	summary, err := campaign.Run(ctx, emacstest.Runner(t, emacstest.Config(t, emacstest.StaleAnswersPublish)))
	if err != nil || !summary.Interrupted || len(summary.Findings()) == 0 {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestExploreCoversEveryOrderingShortestFirst(t *testing.T) {
	clean := search.Exploration{Model: producer.Model, Depth: 3}
	summary, err := clean.Run(t.Context(), emacstest.Runner(t, emacstest.Config(t, "")))
	// From the alphabet: two fetches, restart, classify, settle and stop come first. A request then
	// adds a deliver (3 x 7 orderings), classify happens once (5), a settle allows all (6), and nothing follows stop.
	if err != nil || len(summary.Findings()) > 0 || !slices.Equal(clean.Orderings[:2], []int{6, 32}) || summary.Tallies[0].Cases != 38+clean.Orderings[2] {
		t.Fatalf("orderings %v, summary %+v, error %v", clean.Orderings, summary.Tallies[0], err)
	}
	broken := search.Exploration{Model: producer.Model, Depth: 6}
	summary, err = broken.Run(t.Context(), emacstest.Runner(t, emacstest.Config(t, emacstest.StaleAnswersPublish)))
	if err != nil || len(summary.Findings()) == 0 || summary.Findings()[0].Length != 3 || len(broken.Orderings) != 3 {
		t.Errorf("orderings %v, summary %+v, error %v", broken.Orderings, summary.Tallies[0], err)
	}
}

// BenchmarkCampaign is for profiling the Go side. cmd/fzfa-trace has the benchmarks that give figures.
func BenchmarkCampaign(b *testing.B) {
	runner := emacstest.Runner(b, emacstest.Config(b, ""))
	for _, model := range suite.BuiltIn().Models {
		if model.OptIn {
			continue
		}
		b.Run(model.Name, func(b *testing.B) {
			campaign := search.Campaign{Models: []*models.Model{model}, Seed: 1, Cases: b.N, Steps: 100}
			summary, err := campaign.Run(b.Context(), runner)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(summary.Tallies[0].Steps)/b.Elapsed().Seconds(), "steps/s")
		})
	}
}
