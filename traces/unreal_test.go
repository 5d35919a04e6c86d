package traces_test

import (
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
)

// Each subject here tells of one failure twice. That breaks a contract only in an ordering that can really happen.
func TestOnlyARealOrderingBreaksAContract(t *testing.T) {
	const (
		asked = `restart "ls"; emit ["alpha"]; lookup "a"; `
		told  = `; exit 7; lookup "a"`
		ended = `restart "ls"; emit ["alpha"]; exit 7; `
	)
	for steps, reason := range map[string]string{
		asked + `during status { finish }; lookup "a"` + told:                              "",
		asked + `during status { input pending }; lookup "a"; input none` + told:           "",
		asked + `finish; during snapshot { lookup "b" }; lookup "a"` + told:                "",
		asked + `next-submit cached; lookup "b"` + told:                                    "",
		ended + `lookup "a"; status cancelled`:                                             "",
		asked + `during status { lookup "b" }; lookup "a"` + told:                          "no Lisp inside a status",
		asked + `during submit { clear }; lookup "b"` + told:                               "no Lisp inside a submit",
		asked + `lookup ""; finish; during snapshot { clear }; lookup ""` + told:           "only to highlight",
		asked + `lookup "z"; finish; during snapshot { clear }; lookup "z"` + told:         "only to highlight",
		asked + `set highlight none; finish; during snapshot { clear }; lookup "a"` + told: "only to highlight",
		asked + `status cancelled` + told:                                                  "answers for its newest request",
		asked + `finish uncounted` + told:                                                  "always gives counts",
		asked + `next-submit reuse` + told:                                                 "a new id",
		`restart "ls"; lookup "a"; finish` + told:                                          "no final result",
	} {
		source := "trace \"t\"\nmodel native\n" + strings.ReplaceAll(steps, "; ", "\n") + "\n"
		if honest := emacstest.Run(t, interp.Runner{Subject: forgery{}}, source)[0]; honest.Status != interp.Passed {
			t.Errorf("%s: the honest history is %s", steps, honest.Status)
		}
		want, result := interp.Failed, emacstest.Run(t, interp.Runner{Subject: times("report", 2)}, source)[0]
		if reason != "" {
			want = interp.Skipped
		}
		if result.Status != want || reason != "" && !strings.Contains(result.Untested.Reason, reason) {
			t.Errorf("%s: got %s (%v), want %s (%s)", steps, result.Status, result.Untested, want, reason)
		}
	}
}
