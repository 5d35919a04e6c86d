package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

// released loads the traces of commit 18da5a3 and the acceptance traces, with or without the former's catalog.
func released(t *testing.T, withCatalog bool) []interp.Job {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/emacs/released.txtar")
	must(t, err)
	dir := t.TempDir()
	must(t, txtar.Write(archive, dir))
	if !withCatalog {
		must(t, os.Remove(filepath.Join(dir, "contracts.hcl")))
	}
	loaded, err := suite.NewLoader().Load([]string{filepath.Join(dir, "traces"), "testdata/acceptance/pass"})
	must(t, err)
	if len(loaded.Jobs) != 211 {
		t.Fatalf("loaded %d traces", len(loaded.Jobs))
	}
	return loaded.Jobs
}

func replay(t *testing.T, subject string, jobs []interp.Job) []*interp.Result {
	t.Helper()
	config := emacstest.Config(t, "")
	config.Dir = subject
	results, err := emacstest.Runner(t, config).Run(t.Context(), jobs, interp.Setup{})
	must(t, err)
	return results
}

func TestRealFzfaPassesTheReleasedTracesWithTheirPins(t *testing.T) {
	for _, result := range replay(t, emacstest.RealFzfa(t), released(t, true)) {
		if result.Status != interp.Passed && result.Status != interp.Known || len(result.MissingFields) > 0 {
			t.Errorf("%q: %s, lacking %q and %q", result.Trace.Name, result.Status, result.Missing, result.MissingFields)
		}
	}
}

// particular names the traces that count on a choice of fzfa's which no contract fixes, and the stand-in makes otherwise.
var particular = []string{
	// The step in which a result is drawn, or a failure told.
	"the newer command finishes and fails while the older is being spawned",
	"three kinds of source under Vertico", "three kinds of source under icomplete", "three kinds of source under Ivy",
	// A restart redraws before it returns.
	"a spawn or its redraw signals", "a fetch inside the refresh", "a refresh signals",
	// An overtaken refusal is pending, and not discarded.
	"a restart inside each kind of report",
	// A producer is asked a second time for what a restart has just asked.
	"a line is restored after its edit has signalled", "recorded a 1", "recorded a 5", "recorded a 13",
}

func TestReleasedTracesPassOnTheStandInWithoutTheirPins(t *testing.T) {
	jobs := released(t, false)
	for _, job := range jobs {
		trace := job.Trace
		trace.Steps = without(trace.Steps, func(step dsl.Step) bool {
			return step.Expect != nil && (trace.Model.Fields[step.Expect.Field].Private || slices.Contains(particular, trace.Name))
		})
	}
	for _, result := range replay(t, emacstest.StandIn(), jobs) {
		skipped, writesSlots := result.Status == interp.Skipped, slices.ContainsFunc(result.Plan.Verbs, func(v *models.Verb) bool { return v.Private })
		if result.Status == interp.Failed || skipped != writesSlots && !slices.Contains(particular, result.Trace.Name) {
			t.Errorf("%q: %s, lacking %q. %v", result.Trace.Name, result.Status, result.Missing, result.Untested)
		}
	}
}

// without takes the steps that pin reports out of steps, at every depth.
func without(steps []dsl.Step, pin func(dsl.Step) bool) []dsl.Step {
	steps = slices.DeleteFunc(slices.Clone(steps), pin)
	for _, step := range steps {
		if step.Trap != nil {
			step.Trap.Steps = without(step.Trap.Steps, pin)
		}
		for i, thread := range step.Interleave {
			step.Interleave[i] = without(thread, pin)
		}
	}
	return steps
}

// The released catalog names these, and the built-in one does not. None needs a private slot to break its promise.
func TestReleasedDefectsBreakAnySubject(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, ""))
	for defect, witness := range map[string]string{
		"stale-publish":       "producer/late-answer.trace",
		"aliased-snapshot":    "producer/late-answer.trace",
		"early-refresh":       "producer/orders.trace",
		"late-publish":        "producer/after-stop.trace",
		"refresh-after-stop":  "producer/after-stop.trace",
		"unowned-result":      "native/ownership.trace",
		"silent-restart":      "native/redraw.trace",
		"resubmitted-request": "native/redraw.trace",
		"unbridged-settings":  "native/settings.trace",
		"escaped-setting":     "native/settings.trace",
		"leaked-handle":       "cleanup/busy-picker.trace",
		"blank-while-pending": "picker/pending.trace",
	} {
		loaded, err := suite.NewLoader().Load([]string{suite.Builtin + witness})
		must(t, err)
		results, err := runner.Run(t.Context(), loaded.Jobs, interp.Setup{Defect: "fzfa-trace-defect-" + defect})
		must(t, err)
		if !slices.ContainsFunc(results, func(r *interp.Result) bool { return r.Triggered && r.Failure != nil && r.Failure.Crash == nil }) {
			t.Errorf("%s passes %s", defect, witness)
		}
	}
}
