package emacs_test

import (
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
)

func TestAPromptFailsItsTraceAtOnce(t *testing.T) {
	config := emacstest.Config(t, `(defun fzfa--test-ask (query)
  (pcase query
    ("string" (read-string "Name: "))
    ("caught" (ignore-errors (read-from-minibuffer "Name: ")))
    ("yes" (y-or-n-p "Sure? "))
    ("file" (read-file-name "File: "))
    ("char" (read-char "Letter: "))
    ("keys" (read-key-sequence "Keys: "))
    ("edit" (recursive-edit))
    ("timed" (read-event nil nil 0.001))
    ("unread" (let ((unread-command-events (list ?a))) (read-char)))))
(advice-add 'fzfa--source-fetch :before (lambda (_ query &rest _) (fzfa--test-ask query)))`)
	config.Workers = 1
	runner := emacstest.Runner(t, config)
	for query, want := range map[string]string{
		"string": `"Name: "`, "caught": `"Name: "`, "yes": `"Sure? `, "file": `"File: "`, "char": `"Letter: "`, "keys": `"Keys: "`, "edit": "a key",
	} {
		results := emacstest.Run(t, runner, fetching(query, "fine"))
		if results[0].Failure == nil || results[0].Failure.Crash == nil || results[1].Status != interp.Passed {
			t.Fatalf("%s: got %s and %s, want only the first to fail", query, results[0].Status, results[1].Status)
		}
		if crash := results[0].Failure.Crash; crash.Kind != interp.Prompted || !strings.Contains(crash.Text, want) ||
			!strings.Contains(crash.Backtrace, "(fzfa--test-ask") {
			t.Errorf("%s: got %+v, want a prompt with %s", query, crash, want)
		}
	}
	for _, result := range emacstest.Run(t, runner, fetching("timed", "unread")) {
		if result.Status != interp.Passed {
			t.Errorf("a read that waits for nobody: %+v", result.Failure)
		}
	}
}

func TestAPromptUnderALivePickerFailsItsTraceAtOnce(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, `(advice-add 'fzf-native-score-all :before
  (lambda (_ query &rest _) (pcase query ("a" (y-or-n-p "Sure? ")) ("b" (read-char "Letter: ")))))`))
	for query, want := range map[string]string{"a": `"Sure? `, "b": `"Letter: "`} {
		result := emacstest.Run(t, runner, "trace \"t\"\nmodel live\nsource \"s\" [\"ab\"]\nopen\ntype \""+query+"\"\naccept\n")[0]
		if result.Failure == nil || result.Failure.Crash == nil {
			t.Fatalf("%s: got %s, %+v", query, result.Status, result.Failure)
		}
		if crash := result.Failure.Crash; crash.Kind != interp.Prompted || !strings.Contains(crash.Text, want) {
			t.Errorf("%s: got %+v, want a prompt with %s", query, crash, want)
		}
	}
}

func TestAPromptWhileLoadingIsAnError(t *testing.T) {
	if got := openError(t, emacstest.Config(t, `(yes-or-no-p "Build it? ")`)); !strings.Contains(got, `It prompted with "Build it? `) {
		t.Errorf("got %q", got)
	}
}
