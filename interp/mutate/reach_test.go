package mutate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/suite"
)

// follow replays jobs on head, and finds what they ran of its differences from base.
func follow(t *testing.T, base *mutate.Source, head emacs.Config, jobs []interp.Job) ([]*interp.Result, *mutate.Reach) {
	t.Helper()
	results, err := emacstest.Runner(t, head).Run(t.Context(), jobs, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	reach, err := mutate.Compare(base, read(t, head)).Follow(t.Context(), results, func(overlay map[string][]byte) (interp.Runner, func(), error) {
		head.Overlay = overlay
		return emacstest.Runner(t, head), func() {}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return results, reach
}

func wantSpots(t *testing.T, spots []mutate.Spot, want ...string) {
	t.Helper()
	var got []string
	for _, spot := range spots {
		got = append(got, strings.TrimPrefix(spot.Name, "fzfa-test--")+": "+spot.Message)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// hooked has fzfa-test--see called with the query of each fetch.
const hooked = `(advice-add 'fzfa--source-fetch :before (lambda (_ query &rest _) (fzfa-test--see query)))`

func fetching(t *testing.T, queries ...string) []interp.Job {
	t.Helper()
	var source strings.Builder
	for _, query := range queries {
		fmt.Fprintf(&source, "trace %q\nmodel producer\nfetch %q\n", query, query)
	}
	return emacstest.Jobs(t, source.String())
}

func TestUnreachedBranches(t *testing.T) {
	const old = `(when (equal query "old") (ignore 'old))`
	base := read(t, emacstest.Config(t, hooked+"(defun fzfa-test--see (query) "+old+")"))
	results, reach := follow(t, base, emacstest.Config(t, hooked+`
(defmacro fzfa-test--with (name &rest body) (list 'let (list name) (cons 'progn body)))
(defsubst fzfa-test--inline () (ignore 'inline))
(defun fzfa-test--empty () "Doc." (interactive))
(defun fzfa-test--unused () (when (ignore) 1))
(defun fzfa-test--see (query) `+old+`
  (fzfa-test--empty)
  (if (equal query "a") (fzfa-test--inline) (ignore 'else))
  (when (equal query "z") (ignore 'first) (ignore 'second))
  (when (stringp query) (ignore 'always))
  (cond ((equal query "a") 1) (query 2) ((ignore 'test) (ignore 'clause)))
  (pcase query ("z" (ignore 'pattern)) (_ nil))
  (ignore (or query 0) (lambda () "Doc." (interactive) (ignore 'closure)))
  (condition-case nil (ignore) (error (ignore 'handler)))
  (dolist (_ nil) (ignore 'loop))
  (fzfa-test--with (x 1) (unless x (ignore 'macro)))
  (catch 'out (throw 'out nil) (ignore 'thrown)))`), fetching(t, "a", "b"))
	wantSpots(t, reach.Unreached,
		"unused: never called",
		"see: never ran (ignore 'first)",
		"see: (stringp query) was never nil",
		"see: never ran (ignore 'test)",
		"see: never ran (ignore 'pattern)",
		"see: never ran the 0 after query",
		"see: never ran (ignore 'closure)",
		"see: never ran (ignore 'handler)",
		"see: never ran (ignore 'loop)",
		"see: never ran (ignore 'macro)",
		"see: never ran (ignore 'thrown)")
	const ran = ": changed here, and this ran"
	wantSpots(t, reach.In(results[0]), "inline"+ran, "empty"+ran, "see"+ran)
	wantSpots(t, reach.In(results[1]), "empty"+ran, "see"+ran)
}

func TestCallerLeftBehind(t *testing.T) {
	const see = hooked + "(defun fzfa-test--see (_) (fzfa-test--old))"
	base := read(t, emacstest.Config(t, see+"(defun fzfa-test--old () 1)"))
	results, reach := follow(t, base, emacstest.Config(t, see+"(defun fzfa-test--new () 1)"), fetching(t, "a"))
	wantSpots(t, reach.In(results[0]), "see: this ran; it uses fzfa-test--old, which has changed or is gone")
	wantSpots(t, reach.Unreached, "new: never called")
}

func TestTracesThatCannotBeMeasured(t *testing.T) {
	const see = hooked + `
(defun fzfa-test--see (query)
  (pcase query
    ("dies" (kill-emacs %[1]d))
    ("peeks" (when (string-search "fzfa-trace-hit" (prin1-to-string (symbol-function (intern "fzfa-test--see")))) (error "%[1]d")))))`
	base := read(t, emacstest.Config(t, fmt.Sprintf(see, 1)))
	// The name is split, or the function would find it in its own constants.
	head := strings.Replace(fmt.Sprintf(see, 2), `"fzfa-trace-hit"`, `(concat "fzfa-trace-" (downcase "HIT"))`, 1)
	results, reach := follow(t, base, emacstest.Config(t, head), fetching(t, "dies", "peeks", "a"))
	if reach.Unmeasured != 2 || results[0].Status != interp.Failed || results[1].Status != interp.Passed {
		t.Errorf("%d unmeasured, with the statuses %s and %s", reach.Unmeasured, results[0].Status, results[1].Status)
	}
	wantSpots(t, reach.In(results[0]), "see: changed, and may have run")
	wantSpots(t, reach.In(results[2]), "see: ran, but not as far as this change")
}

func TestProbesEverywhereChangeNoVerdict(t *testing.T) {
	traces, err := suite.NewLoader().Load([]string{suite.Builtin})
	if err != nil {
		t.Fatal(err)
	}
	_, reach := follow(t, &mutate.Source{}, emacstest.Config(t, ""), traces.Jobs)
	if reach.Unmeasured > 0 || reach.Functions == 0 {
		t.Errorf("with probes in %d functions, %d traces went otherwise", reach.Functions, reach.Unmeasured)
	}
}
