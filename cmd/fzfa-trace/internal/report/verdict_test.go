package report_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
	"fzfa-trace/models/producer"
)

type scenario struct {
	report *report.Report
	// want is the status in JSON.
	want string
}

func runScenarios(t *testing.T) map[string]scenario {
	late := func(subject interp.Subject, strict bool) *report.Report {
		return run(t, "a.trace", lateAnswer, subject, strict)
	}
	gapped := func(subject mimic, strict bool) *report.Report {
		return run(t, "a.trace", meetsGap, subject, strict)
	}
	against := func(base, head *report.Report) *report.Report {
		head.Base, head.BaseSubject = base.Results, "an older mimic"
		return head
	}
	both := func(one, other *report.Report) *report.Report {
		one.Results = append(one.Results, other.Results...)
		return one
	}
	allowing := func(r *report.Report) *report.Report {
		r.AllowSkips = true
		return r
	}
	hangs := mimic{spoil: func(_ *interp.Plan, seen *interp.Observation) {
		seen.Frames, seen.Crash = nil, &interp.Crash{Kind: interp.Hung}
	}}
	return map[string]scenario{
		"pass":             {late(mimic{}, false), "pass"},
		"models alone":     {late(nil, false), "pass"},
		"failure":          {late(publishesLate, false), "fail"},
		"hang at start":    {late(hangs, false), "fail"},
		"wrong expect":     {run(t, "a.trace", lateAnswer+"expect total 7\n", nil, false), "fail"},
		"skip":             {late(mimic{lacks: true}, false), "untested"},
		"strict skip":      {late(mimic{lacks: true}, true), "untested"},
		"allowed skip":     {allowing(both(late(mimic{lacks: true}, false), late(mimic{}, false))), "pass"},
		"all skipped":      {allowing(late(mimic{lacks: true}, false)), "untested"},
		"skip and failure": {both(late(mimic{lacks: true}, false), late(publishesLate, false)), "fail"},
		"known gap":        {gapped(showsGap, false), "pass"},
		"strict gap":       {gapped(showsGap, true), "fail"},
		"resolved gap":     {gapped(mimic{}, true), "pass"},
		"fixed":            {against(late(publishesLate, false), late(mimic{}, false)), "pass"},
		"broken":           {against(late(mimic{}, false), late(publishesLate, false)), "fail"},
		"still failing":    {against(late(publishesLate, false), late(publishesLate, false)), "fail"},
		"not compared":     {against(late(mimic{lacks: true}, false), late(mimic{}, false)), "pass"},
		"gap is reopened":  {against(gapped(mimic{}, false), gapped(showsGap, false)), "fail"},
		"gap is closed":    {against(gapped(showsGap, false), gapped(mimic{}, false)), "pass"},
		"gap stays":        {against(gapped(showsGap, false), gapped(showsGap, false)), "pass"},
	}
}

func searchScenarios(t *testing.T) map[string]scenario {
	broken := run(t, "a.trace", lateAnswer, publishesLate, false)
	cat, failure := broken.Catalog, broken.Results[0]
	finding := &search.Finding{Case: 3, Count: 2, Trial: failure.Trial, Length: 9}
	defect := func(catch qualify.Catch) []*qualify.DefectOutcome {
		declared := &catalog.Defect{Name: "publishes-late", CaughtBy: cat.Oracles[0]}
		return []*qualify.DefectOutcome{{Defect: declared, Model: producer.Model, Witness: catch, Generated: catch, Smallest: failure.Trial}}
	}
	scenarios := map[string]scenario{}
	add := func(name, want string, edit func(*report.Report, *search.Summary, *qualify.Outcome)) {
		command, _, _ := strings.Cut(name, " ")
		r := &report.Report{Command: command, Subject: "a mimic", Lacks: mimic{lacks: true}.Lacks, Catalog: cat, Strict: strings.Contains(name, "strict")}
		summary := &search.Summary{Tallies: []*search.Tally{{Model: producer.Model, Cases: 5, Known: map[*catalog.Gap]int{cat.Gaps[0]: 2}}}}
		q := &qualify.Outcome{Campaign: summary, Contracts: []*qualify.ContractOutcome{{Contract: cat.Contracts[0], Status: qualify.Partial}}}
		switch command {
		case "qualify":
			r.Qualification = q
		case "explore":
			r.Campaign, r.Exploration = summary, &search.Exploration{Model: producer.Model, Orderings: []int{4}}
		default:
			r.Campaign = summary
		}
		edit(r, summary, q)
		scenarios[name] = scenario{r, want}
	}
	type (
		R = *report.Report
		S = *search.Summary
		Q = *qualify.Outcome
	)
	found := func(r R, s S, _ Q) {
		s.Tallies[0].Findings, r.Findings = []*search.Finding{finding}, []report.Finding{{Finding: finding, Result: failure}}
	}
	skip := func(_ R, s S, _ Q) { s.Tallies[0].Skipped, s.Tallies[0].Missing = 1, []string{"fzfa-source--stop"} }
	for _, command := range []string{"fuzz", "explore", "qualify"} {
		add(command+" clean", "pass", func(R, S, Q) {})
		add(command+" finding", "fail", found)
		add(command+" interrupted", "interrupted", func(_ R, s S, _ Q) { s.Interrupted = true })
		add(command+" interrupted after a finding", "fail", func(r R, s S, q Q) { s.Interrupted = true; found(r, s, q) })
		add(command+" skip", "untested", skip)
		add(command+" allowed skip", "pass", func(r R, s S, q Q) { r.AllowSkips = true; skip(r, s, q) })
		add(command+" no cases", "untested", func(r R, s S, _ Q) { r.AllowSkips, s.Tallies[0].Cases = true, 0 })
	}
	add("fuzz strict skip", "untested", skip)
	add("fuzz missing field", "untested", func(_ R, s S, _ Q) { s.Tallies[0].MissingFields = []string{"epoch"} })
	add("fuzz unproven", "pass", func(r R, _ S, _ Q) { r.Unproven = []string{"idle"} })
	add("fuzz strict unproven", "fail", func(r R, _ S, _ Q) { r.Unproven = []string{"idle"} })
	add("fuzz unwatched", "fail", func(r R, _ S, _ Q) { r.Unwatched = []string{"producer total"} })
	add("qualify variant", "fail", func(_ R, _ S, q Q) {
		q.Variants = []*qualify.VariantOutcome{{Variant: &catalog.Variant{Name: "lawful"}, Rejected: &failure.Trial}}
	})
	add("qualify unwatched", "fail", func(_ R, _ S, q Q) { q.Unwatched = []string{"producer total"} })
	add("qualify witness", "fail", func(_ R, _ S, q Q) { q.Witnesses = broken.Results })
	add("qualify unreached", "fail", func(_ R, _ S, q Q) { q.Contracts[0].Unreached = []models.Ordering{"stop"} })
	for catch, want := range map[qualify.Catch]string{qualify.Rejected: "pass", qualify.Skipped: "untested", qualify.Survived: "fail"} {
		add("fuzz defect "+string(catch), want, func(r R, _ S, _ Q) { r.SelfTest = defect(catch) })
		add("qualify defect "+string(catch), want, func(_ R, _ S, q Q) { q.Defects = defect(catch) })
	}
	for fate, want := range map[mutate.Fate]string{mutate.Caught: "pass", mutate.Missed: "fail", mutate.Unviable: "pass", mutate.TimedOut: "pass"} {
		add("mutate "+string(fate), want, func(r R, _ S, _ Q) {
			mutant := &mutate.Mutant{File: "fzfa.el", Line: 7, Column: 3, Function: "f", Change: "negate", Fate: fate, Smallest: failure.Trace}
			r.Campaign, r.Mutation = nil, &mutate.Outcome{Mutants: []*mutate.Mutant{mutant}}
		})
	}
	add("mutate absent", "untested", func(r R, _ S, _ Q) { r.Campaign, r.Mutation = nil, &mutate.Outcome{Absent: []string{"g"}} })
	add("mutate interrupted", "interrupted", func(r R, _ S, _ Q) { r.Campaign, r.Mutation = nil, &mutate.Outcome{Untried: 4} })
	return scenarios
}

func TestEveryFormatGivesTheVerdict(t *testing.T) {
	for _, scenarios := range []map[string]scenario{runScenarios(t), searchScenarios(t)} {
		for name, s := range scenarios {
			t.Run(name, func(t *testing.T) { checkVerdict(t, s) })
		}
	}
}

func checkVerdict(t *testing.T, s scenario) {
	if status, _ := report.Write(io.Discard, s.report, "text", true); string(status) != s.want {
		t.Fatalf("the status is %s, want %s", status, s.want)
	}
	for format, read := range readers {
		out := write(t, s.report, format)
		got := read(t, out)
		if got.status != s.want || got.failures > 0 != (s.want == "fail") {
			t.Errorf("%s reads as %s, with %d failures; want %s", format, got.status, got.failures, s.want)
		}
		if !strings.Contains(got.text, s.report.Tested()) || !strings.Contains(got.text, s.report.BaseSubject) {
			t.Errorf("%s does not say what was tested", format)
		}
		if s.report.Qualification == nil && strings.Contains(out, "qualified") {
			t.Errorf("%s says qualified", format)
		}
	}
}

func TestAnnotationsStandOnTheirLines(t *testing.T) {
	runs := runScenarios(t)
	for want, r := range map[string]*report.Report{
		"\n::error file=a.trace,line=6,col=1,title=trace late::":          runs["failure"].report,
		`%0Asnapshot: expected [], actual ["alpha"]%0A`:                   runs["failure"].report,
		"\n::error file=a.trace,line=9,col=1,":                            runs["wrong expect"].report,
		"\n::error file=a.trace,line=5,col=1,title=trace twice::":         runs["gap is reopened"].report,
		"\n::error file=fzfa.el,line=7,col=3,title=mutant f%3A negate::":  searchScenarios(t)["mutate missed"].report,
		"\n::error file=a%2Cb%3A%250A%0A.trace,line=6,col=1,title=trace ": run(t, "./a,b:%0A\n.trace", lateAnswer, publishesLate, false),
	} {
		if out := write(t, r, "github"); !strings.Contains(out, want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}

func TestShrunkTracesClaimNoLines(t *testing.T) {
	scenarios := searchScenarios(t)
	for _, name := range []string{"mutate caught", "qualify defect rejected"} {
		if out := write(t, scenarios[name].report, "json"); !strings.Contains(out, "deliver old") || strings.Contains(out, "a.trace") {
			t.Errorf("%s: wants the steps without their places:\n%s", name, out)
		}
	}
}

func TestRunSaysWhatTracesShowOfAContract(t *testing.T) {
	runs := runScenarios(t)
	for name, want := range map[string]string{
		"pass": "FZFA-C01 held", "models alone": "FZFA-C01 model only", "failure": "FZFA-C01 failing", "skip": "FZFA-C01 not shown",
		"wrong expect": "FZFA-C01 not shown", "known gap": "OWN known gap", "strict gap": "OWN failing",
	} {
		var rows []string
		for _, contract := range decode(t, write(t, runs[name].report, "json")).Contracts {
			rows = append(rows, contract.ID+" "+contract.Status)
		}
		if !slices.Contains(rows, want) || !slices.Contains(rows, "FZFA-C02 not shown") {
			t.Errorf("%s: got %q, want %q among them", name, rows, want)
		}
	}
}

func TestAFlakyFindingSaysSo(t *testing.T) {
	r := searchScenarios(t)["fuzz finding"].report
	r.Findings[0].Flaky = true
	if out := write(t, r, "text"); !strings.HasPrefix(out, "FLAKY ") || statusIn(out) != "fail" {
		t.Error(out)
	}
}
