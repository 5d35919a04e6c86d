package interp_test

import (
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/models/value"
)

func lines(steps string) string {
	return "trace \"t\"\n" + strings.ReplaceAll(steps, "; ", "\n") + "\n"
}

func TestAWitnessInWhichNothingHappensIsNoPass(t *testing.T) {
	for steps, want := range map[string]interp.Status{
		`model chooser; contract FZFA-C01; producer "p"`:                          interp.Skipped,
		`model picker; contract FZFA-C09; frontend ivy; source "s" ["a"]`:         interp.Skipped,
		`model completion; contract FZFA-C09; source "s" ["a"]`:                   interp.Skipped,
		`model chooser; contract preview; files "f" ["a"]`:                        interp.Skipped,
		`model completion; contract FZFA-C09; source "s" ["a"]; lookup ""`:        interp.Passed,
		`model message; contract FZFA-C10; print "hi" from other`:                 interp.Passed,
		`model producer; contract FZFA-C02; stop`:                                 interp.Passed,
		`model picker; contract cleanup; source "s" ["a"]; open`:                  interp.Passed,
		`model producer; contract FZFA-C03; source function ["a"]`:                interp.Passed,
		`model completion; contract FZFA-C09; source "s" ["a"]; expect result []`: interp.Passed,
		// A generated trace may stop this early, and claims nothing.
		`model completion; source "s" ["a"]`: interp.Passed,
	} {
		if got := emacstest.Run(t, interp.Runner{Subject: mimic{}}, lines(steps))[0]; got.Status != want {
			t.Errorf("%s: got %s (%v), want %s", steps, got.Status, got.Untested, want)
		}
	}
}

func TestNoContractIsBlamedWhereTwoKnownGapsMeet(t *testing.T) {
	const steps = `; type "a"; type ""; press ">"`
	for call, want := range map[string]interp.Status{`call`: interp.Failed, `call with ["instant-preview"]`: interp.Skipped} {
		source := lines(`model chooser; source "s" ["xa", "b", "a"] with ["preview"]; ` + call + steps)
		subject := mimic{frame: 5, instead: map[string]value.Value{"shown": value.Texts("wrong")}}
		got := emacstest.Run(t, interp.Runner{Subject: subject}, source)[0]
		if got.Status != want || want == interp.Skipped && got.Untested.Kind != interp.AfterOverlap {
			t.Errorf("%s: got %s (%v), want %s", call, got.Status, got.Untested, want)
		}
		// A fault before that step is still the subject's.
		subject.frame = 4
		if got := emacstest.Run(t, interp.Runner{Subject: subject}, source)[0]; got.Status != interp.Failed {
			t.Errorf("%s: an earlier fault gave %s", call, got.Status)
		}
	}
}
