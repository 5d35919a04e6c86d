package chooser_test

import (
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/search"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/models/chooser"
)

func TestWhatKeepsATraceFromTheRealParts(t *testing.T) {
	for steps, want := range map[string]models.Terminal{
		"source \"s\" [\"gamma\", \"alpha\", \"same\"]\ncall\ntype \"a\"":    {},
		"source \"s\" [\"beta\", \"gamma\"]\ncall\ntype \"a\"":               {Stub: true},
		"source \"s\" [\"gamma\", \"ba a\"]\ncall\ntype \"a\"":               {Stub: true},
		"source \"s\" [\"beta\"]\ncall\ntype \"ba\"":                         {Stub: true},
		"source \"s\" [\"beta\"]\ncall\ntype \"!x\"":                         {Stub: true},
		"source \"s\" [\"beta\"]\ncall\npress \" \"":                         {Stub: true},
		"source \"s\" [\"same\", \"same\"]\ncall under ivy":                  {},
		"source \"s\" [\"same\", \"same\"]\ncall":                            {Obstacle: "repeated"},
		"source \"s\" [\"alpha\", \"al\"]\ncall\ntype \"al\"":                {Obstacle: "to the top"},
		"source \"s\" [\"alpha\"] with [\"default\"]\ncall under ivy":        {Obstacle: "adds the default"},
		"source \"s\" [\"alpha\"]\ncall under ivy\nnest":                     {Obstacle: "another prompt"},
		"source \"s\" [\"alpha\"{display: \"x\"}]\ncall":                     {Obstacle: "evaluate Lisp"},
		"producer \"p\"\ncall as r\ndeliver r [\"a\\nb\"]":                   {Obstacle: "one short line"},
		"source \"s\" [\"alpha\"]\ncall with [\"typed-ahead\"]\ntype \"al\"": {Obstacle: "key waits"},
	} {
		checked := suite.NewLoader().Check("t.trace", []byte("trace \"t\"\nmodel chooser\n"+steps+"\n"))
		if checked.Diagnostics.HasErrors() {
			t.Fatal(checked.Diagnostics)
		}
		trace := checked.File.Traces[0]
		plan, err := interp.NewPlanner(trace.Model, nil).Plan(trace, trace.Steps)
		if err != nil {
			t.Fatal(err)
		}
		if got := plan.Terminal; got.Stub != want.Stub || (got.Obstacle == "") != (want.Obstacle == "") || !strings.Contains(got.Obstacle, want.Obstacle) {
			t.Errorf("%s\ngot %+v, want %+v", steps, got, want)
		}
	}
}

func TestGeneratedCasesSuitTheRealParts(t *testing.T) {
	const cases = 1000
	generator, stubbed := search.NewGenerator(chooser.Model, interp.NewPlanner(chooser.Model, nil)), 0
	for number := 1; number <= cases; number++ {
		plan, err := generator.Case(1, number, 40)
		if err != nil {
			t.Fatal(err)
		}
		if obstacle := plan.Terminal.Obstacle; obstacle != "" && !strings.Contains(obstacle, "key waits") {
			t.Errorf("case %d: %s", number, obstacle)
		}
		if plan.Terminal.Stub {
			stubbed++
		}
	}
	if stubbed > cases/50 {
		t.Errorf("%d of %d cases need the scripted scorer", stubbed, cases)
	}
}

func TestRealSurroundingsAgreeWithTheScriptedOnes(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.RealConfig(t, ""))
	runner.Live = interp.LiveAlike
	campaign := search.Campaign{Models: []*models.Model{suite.BuiltIn().Model("chooser")}, Seed: 2, Cases: 200, Steps: 40}
	summary, err := campaign.Run(t.Context(), runner)
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range summary.Findings() {
		t.Errorf("case %d: %s", finding.Case, finding.Cause)
	}
	if live := summary.Tallies[0].Live.Ran; live < 120 {
		t.Errorf("only %d cases ran in a terminal", live)
	}
}
