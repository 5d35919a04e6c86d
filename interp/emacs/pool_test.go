package emacs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/emacs/emacstest"
)

// misbehave makes the subject do something odd for some queries.
const misbehave = `
(defvar fzfa-trace-source)
(defvar fzfa--test-count 0)
(defvar fzfa--test-list (list 0))
(defvar fzfa--test-table (make-hash-table))
(defvar fzfa--test-unbound)
(defvaralias 'fzfa--test-alias 'fzfa--test-aliased)
(defvar fzfa--test-aliased nil)
(defun fzfa--test-function () nil)
(defun fzfa--test-explode (query) (car query))
(advice-add 'fzfa--source-fetch :after
  (lambda (source query &rest _)
    (pcase query
      ("error" (fzfa--test-explode query))
      ("princ" (princ "chatter"))
      ("message" (message "chatter"))
      ("terminal" (send-string-to-terminal "chatter"))
      ("hang" (while t))
      ("die" (kill-emacs 9))
      ("dotted" (setf (fzfa-source-snapshot source) (cons "a" 1)))
      ("circular" (setf (fzfa-source-snapshot source) (let ((ring (list "a"))) (nconc ring ring))))
      ("unreadable" (setq fzfa-trace-source 'no-source))
      ("buffer" (setf (fzfa-source-snapshot source) (list (current-buffer))))
      ("toggle" (when (or (> fzfa--test-count 0) fzfa--test-aliased)
                  (setq fzfa--test-count 0 fzfa--test-alias nil)
                  (error "An earlier trace shows"))
                (setq fzfa--test-count 1 fzfa--test-alias t))
      ("deface" (put-text-property 0 1 'face 'bold (car (fzfa-source-snapshot source))))
      ("taint" (when (or (> fzfa--test-count 0) (> (car fzfa--test-list) 0) (gethash 1 fzfa--test-table)
                         (boundp 'fzfa--test-unbound) (fzfa--test-function) (get 'fzfa--test-count 'tainted))
                 (error "An earlier trace shows"))
               (setq fzfa--test-count 1 fzfa--test-unbound 1)
               (setcar fzfa--test-list 1)
               (puthash 1 t fzfa--test-table)
               (put 'fzfa--test-count 'tainted t)
               (fset 'fzfa--test-function #'always)))))`

func fetching(queries ...string) string {
	var source strings.Builder
	for i, query := range queries {
		source.WriteString("trace \"" + string(rune('a'+i)) + "\"\nmodel producer\nfetch \"" + query + "\"\n")
	}
	return source.String()
}

func TestAMisbehavingSubjectFailsOneTrace(t *testing.T) {
	config := emacstest.Config(t, misbehave)
	config.Workers, config.Timeout = 1, 3*time.Second
	runner := emacstest.Runner(t, config)
	tests := map[string]string{
		"error":      `signalled an error (wrong-type-argument listp "error")`,
		"princ":      "wrote stray output chatter",
		"message":    "wrote stray output chatter",
		"terminal":   "wrote stray output chatter",
		"hang":       "hung No answer within 3s.",
		"die":        "killed Emacs Emacs ended: exit status 9.",
		"dotted":     `{items: ["a"], dotted: 1}`,
		"circular":   `{circular: ["a"`,
		"unreadable": "signalled an error (wrong-type-argument arrayp no-source)",
		"buffer":     `[{lisp: "#<buffer`,
	}
	for query, want := range tests {
		t.Run(query, func(t *testing.T) {
			results := emacstest.Run(t, runner, fetching(query, "fine"))
			failure := results[0].Failure
			if failure == nil || results[1].Status != interp.Passed {
				t.Fatalf("got %s and %s, want only the first to fail", results[0].Status, results[1].Status)
			}
			var got string
			if crash := failure.Crash; crash != nil {
				got = string(crash.Kind) + " " + crash.Text
			} else {
				got = failure.Asserts[0].Shown[0].Value.String()
			}
			if !strings.HasPrefix(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
			if query == "error" && !strings.Contains(failure.Crash.Backtrace, `(fzfa--test-explode "error")`) {
				t.Errorf("the backtrace does not name the call:\n%s", failure.Crash.Backtrace)
			}
			if query == "error" && !strings.Contains(failure.Crash.Backtrace, `(fzfa--source-fetch #<fzfa-source> "error"`) {
				t.Errorf("the backtrace does not outline the source:\n%s", failure.Crash.Backtrace)
			}
		})
	}
}

func TestAHungSubjectLeavesNoChild(t *testing.T) {
	pidFile := filepath.Join(t.TempDir(), "pid")
	t.Setenv("PID_FILE", pidFile)
	config := emacstest.Config(t, `(advice-add 'fzfa--source-fetch :before
  (lambda (&rest _) (call-process "sh" nil nil nil "-c" "echo $$ >\"$PID_FILE\"; exec sleep 600")))`)
	config.Timeout = 2 * time.Second
	result := emacstest.Run(t, emacstest.Runner(t, config), fetching("a"))[0]
	pid, err := os.ReadFile(pidFile)
	if err != nil || result.Status != interp.Failed {
		t.Fatalf("%s, %v", result.Status, err)
	}
	if state, _ := exec.Command("ps", "-o", "stat=", "-p", strings.TrimSpace(string(pid))).Output(); len(state) > 0 && state[0] == 'S' {
		t.Errorf("the child %s is still there", pid)
	}
}

func replayTogether(t *testing.T, runner interp.Runner, source string) []interp.Trial {
	t.Helper()
	var plans []*interp.Plan
	jobs := emacstest.Jobs(t, source)
	replayer := runner.Replayer(jobs[0].Trace.Model)
	for _, job := range jobs {
		plan, err := replayer.Plan(job.Trace, job.Trace.Steps)
		if err != nil {
			t.Fatal(err)
		}
		plans = append(plans, plan)
	}
	trials, err := replayer.Replay(t.Context(), plans, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	return trials
}

func TestABatchBlamesTheRightTrace(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, misbehave))
	var got []string
	for _, trial := range replayTogether(t, runner, fetching("fine", "terminal", "fine", "die", "fine")) {
		got = append(got, string(trial.Status()))
	}
	if want := "pass fail pass fail"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNoTraceAffectsTheNext(t *testing.T) {
	config := emacstest.Config(t, misbehave)
	config.Workers = 1
	runner, source := emacstest.Runner(t, config), fetching("taint", "taint", "taint")
	var trials []interp.Trial
	for _, result := range emacstest.Run(t, runner, source) {
		trials = append(trials, result.Trial)
	}
	for i, trial := range append(trials, replayTogether(t, runner, source)...) {
		if trial.Failure != nil {
			t.Errorf("trace %d: %+v", i, trial.Failure.Crash)
		}
	}
}

// The second trace would put the variables back, so the audit after both would see nothing.
func TestAVariableIsResetFromTheFirstTimeItIsSet(t *testing.T) {
	for i, trial := range replayTogether(t, emacstest.Runner(t, emacstest.Config(t, misbehave)), fetching("toggle", "toggle")) {
		if trial.Failure != nil {
			t.Errorf("trace %d: %+v", i, trial.Failure.Crash)
		}
	}
}

func TestAChangeToAGivenCandidateShowsInThatListAlone(t *testing.T) {
	source := "define answer query {\nfetch query [\"a\"]\n}\n" +
		"trace \"changed\"\nmodel producer\nanswer \"deface\"\ntrace \"later\"\nmodel producer\nanswer \"q\"\n"
	trials := replayTogether(t, emacstest.Runner(t, emacstest.Config(t, misbehave)), source)
	if trials[0].Failure == nil || trials[1].Failure != nil {
		t.Errorf("only the first should fail: %+v, %+v", trials[0].Failure, trials[1].Failure)
	}
}

func TestTextStaysText(t *testing.T) {
	list := `["\") (kill-emacs 1) (\"", "#.(kill-emacs)", "%s %n", "\\", "a\nb\r\x00", "\xff\xfe", "é\xffz", "你好😀", "", ` +
		`"x"{nil: t, face: nil, k: "\"\xff", n: -3}, "\xff"{raw: 1}]`
	source := "trace \"p\"\nmodel producer\nfetch \"\\\")\\xff\\n\" as r\ndeliver r " + list + "\nexpect total 11\n" +
		"trace \"c\"\nmodel completion\nsource \"a\" " + list + "\nsource \"b\" " + list + "\nlookup \"\"\nmutate sort\nlookup \"é\"\n" +
		"trace \"m\"\nmodel message\nminibuffer owned\nprint \"100% %s `x' \\xff\" from owner\n" +
		"trace \"n\"\nmodel native\nrestart \"$(true) \\\"\"\nexit \"a >> b\\n%d\"\nlookup \"\\xff\"\n"
	mustPass(t, source)
}

func mustPass(t *testing.T, source string) {
	t.Helper()
	for _, result := range emacstest.Run(t, emacstest.Runner(t, emacstest.Config(t, "")), source) {
		if result.Status != interp.Passed {
			t.Errorf("%s: %+v", result.Trace.Name, result.Failure)
		}
	}
}

func TestAnExpectThatOpensADuringSeesInsideTheCall(t *testing.T) {
	mustPass(t, "trace \"t\"\nmodel producer\nduring refresh { expect total 1 }\nrestart \"q\" [\"a\"]\nwait 64\n")
}

func TestOnlyTheSourceOnDiskIsTested(t *testing.T) {
	config := emacstest.Config(t, ";; as it was")
	stale := filepath.Join(config.Dir, "fzfa.elc")
	if err := os.WriteFile(stale, []byte(`(error "The stale file was loaded")`), 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadDir(config.Dir)
	if result := emacstest.Run(t, emacstest.Runner(t, config), fetching("error"))[0]; result.Status != interp.Passed {
		t.Fatalf("before the edit: %+v", result.Failure)
	}
	if err := emacstest.CopySubject(config.Dir, misbehave); err != nil {
		t.Fatal(err)
	}
	if result := emacstest.Run(t, emacstest.Runner(t, config), fetching("error"))[0]; result.Status != interp.Failed {
		t.Error("the edit was not tested")
	}
	if after, _ := os.ReadDir(config.Dir); len(after) != len(before) {
		t.Errorf("the subject's folder went from %v to %v", before, after)
	}
}

func TestASubjectThatCannotLoadIsAnError(t *testing.T) {
	for lisp, want := range map[string]string{`(error "Broken on purpose")`: "Broken on purpose", "(defun unclosed (": "End of file"} {
		pool, err := emacs.Open(t.Context(), emacstest.Config(t, lisp), 2)
		if err == nil {
			pool.Close()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v, want %q", lisp, err, want)
		}
	}
}
