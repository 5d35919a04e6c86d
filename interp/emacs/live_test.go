package emacs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/models/live"
)

// liveLab has the frontends in FZFA_TRACE_LOAD_PATH, and the scorer in FZF_NATIVE_DIR if that is set.
func liveLab(t testing.TB, lisp string) interp.Runner {
	t.Helper()
	config := emacstest.Config(t, lisp)
	config.LoadPath = filepath.SplitList(os.Getenv("FZFA_TRACE_LOAD_PATH"))
	config.Native = os.Getenv("FZF_NATIVE_DIR")
	return emacstest.Runner(t, config)
}

const tenKeys = `trace "ten keys"
model live
source "files" ["alpha", "alphabet", "beta", "gamma"]
producer "search"
open
type "alph" as typed
deliver typed ["alphorn"]
erase all
accept
expect accepted "alpha"
`

func TestLiveReplaysPassInEachFrontend(t *testing.T) {
	runner := liveLab(t, "")
	traces, err := suite.NewLoader().Load([]string{filepath.Join(emacstest.Root(), "traces", "live")})
	if err != nil {
		t.Fatal(err)
	}
	results, err := runner.Run(t.Context(), traces.Jobs, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if len(models.Extras(result.Missing)) > 0 {
			continue // The TestReal tests replay these.
		}
		t.Run(result.Trace.Name, func(t *testing.T) {
			if result.Status == interp.Skipped {
				emacstest.Lack(t, strings.Join(result.Missing, ", ")+" in FZFA_TRACE_LOAD_PATH")
			}
			if result.Status == interp.Failed {
				t.Errorf("at %s: %+v", result.Plan.Heading(result.Failure.Frame), result.Failure.Causes())
			}
		})
	}
}

func TestLiveOraclesRejectTheirDefects(t *testing.T) {
	qualifier := qualify.Qualifier{Runner: liveLab(t, ""), Models: []*models.Model{live.Model}, Witness: suite.NewLoader().Witness}
	outcomes, err := qualifier.SelfTest(t.Context())
	if err != nil || len(outcomes) < 8 {
		t.Fatalf("tried %d defects: %v", len(outcomes), err)
	}
	for _, outcome := range outcomes {
		if outcome.Witness != qualify.Rejected {
			t.Errorf("%s: %s", outcome.Defect.Name, outcome.Witness)
		}
	}
}

// The command loop would redraw the frontend if a delivery were a command.
func TestLiveAnswerNeedsItsOwnRefresh(t *testing.T) {
	runner := liveLab(t, `(advice-add 'fzfa--source-fetch :filter-args
	  (lambda (arguments) (append (take 2 arguments) '(ignore) (nthcdr 3 arguments))))`)
	result := emacstest.Run(t, runner, tenKeys)[0]
	if result.Failure == nil || result.Failure.Step.Verb.Name != "deliver" || result.Failure.Differences[0].Field != "shown" {
		t.Errorf("got %+v, want the answer to be missing from the screen", result.Failure)
	}
}

func TestTheLargestLiveListsFitOnTheScreen(t *testing.T) {
	trace := "trace \"t\"\nmodel live\n"
	for source := range 3 {
		trace += fmt.Sprintf("source \"%d\" [", source)
		for candidate := range 24 {
			trace += fmt.Sprintf(`"%d %038d" `, source, candidate)
		}
		trace += "]\n"
	}
	result := emacstest.Run(t, liveLab(t, ""), trace+"open\n"+strings.Repeat("press down\n", 71)+"accept\n")[0]
	if result.Status != interp.Passed {
		t.Errorf("%+v", result.Failure)
	}
}

// The stand-in has no trouble with old Ivy, so there the gap is RESOLVED where fzfa's is KNOWN.
func TestAGapOfOldIvyAppliesToOldIvyOnly(t *testing.T) {
	config := emacstest.Config(t, "")
	var source []byte
	for _, dir := range filepath.SplitList(os.Getenv("FZFA_TRACE_LOAD_PATH")) {
		if text, err := os.ReadFile(filepath.Join(dir, "ivy.el")); err == nil {
			source, config.LoadPath = text, []string{"", dir}
		}
	}
	if source == nil {
		emacstest.Lack(t, "Ivy in FZFA_TRACE_LOAD_PATH")
	}
	for version, applies := range map[string]bool{"0.9": true, "0.14.0": true, "0.14.1": false, "0.100": false} {
		config.LoadPath[0] = t.TempDir()
		if err := os.WriteFile(filepath.Join(config.LoadPath[0], "ivy.el"), slices.Concat([]byte(firstLine+version+"\n"), source), 0o600); err != nil {
			t.Fatal(err)
		}
		result := emacstest.Run(t, emacstest.Runner(t, config), "trace \"t\"\nmodel live\nivy\nsource \"s\" [\"a\"]\nopen\n")[0]
		if got := len(result.Gaps) > 0; got != applies {
			t.Errorf("under Ivy %s the trace is %s, with the gaps %v", version, result.Status, result.Gaps)
		}
	}
}

const firstLine = ";;; ivy.el -*- lexical-binding: t -*-\n;; Version: "

func TestLiveTraceWithoutItsFrontendIsSkipped(t *testing.T) {
	result := emacstest.Run(t, emacstest.Runner(t, emacstest.Config(t, "")), "trace \"t\"\nmodel live\nvertico\n")[0]
	if result.Status != interp.Skipped || !slices.Equal(result.Missing, []string{"library:vertico"}) {
		t.Errorf("got %s, missing %q", result.Status, result.Missing)
	}
}

func TestLiveAccidentsShowTheScreenAndCostOnlyTheirEmacs(t *testing.T) {
	runner := liveLab(t, `(advice-add 'fzf-native-score-all :before
	  (lambda (_ query &rest _) (pcase query ("be" (while t)) ("ga" (kill-emacs 7)))))`)
	emacstest.Run(t, runner, tenKeys)
	for _, crash := range []struct {
		query, row string
		kind       interp.CrashKind
		timeout    time.Duration
	}{{"be", "| beta", interp.Hung, 2 * time.Second}, {"ga", "exit status 7", interp.Died, 0}} {
		job := emacstest.Jobs(t, strings.Replace(tenKeys, `"alph"`, `"`+crash.query+`"`, 1))[0]
		result, err := runner.RunTrace(t.Context(), job.Trace, interp.Setup{Timeout: crash.timeout})
		if err != nil {
			t.Fatal(err)
		}
		got := result.Failure.Crash
		if got == nil || got.Kind != crash.kind || !strings.Contains(got.Text, crash.row) || !strings.Contains(got.Text, "Keys pressed: 3.") {
			t.Errorf("got %+v, want %+v", got, crash)
		}
	}
	if result := emacstest.Run(t, runner, tenKeys)[0]; result.Status != interp.Passed {
		t.Errorf("afterwards: %+v", result.Failure)
	}
}

func BenchmarkLiveTenKeys(b *testing.B) {
	runner := liveLab(b, "")
	for _, frontend := range []string{"icomplete", "vertico", "ivy"} {
		b.Run(frontend, func(b *testing.B) {
			job := emacstest.Jobs(b, strings.Replace(tenKeys, "open\n", frontend+"\nopen\n", 1))[0]
			replay := func() {
				result, err := runner.RunTrace(b.Context(), job.Trace, interp.Setup{})
				if err != nil || result.Status == interp.Failed {
					b.Fatal(result, err)
				}
				if result.Status == interp.Skipped {
					emacstest.Lack(b, frontend)
				}
			}
			replay()
			for b.Loop() {
				replay()
			}
		})
	}
}
