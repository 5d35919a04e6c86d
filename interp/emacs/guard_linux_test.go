package emacs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/emacs/emacstest"
)

// spawner starts three children that ignore HUP: one unwaited, one a process, and one an orphan that also ignores TERM.
const spawner = `
(advice-add 'fzfa--source-fetch :before
  (lambda (_ query &rest _)
    (let ((child "trap '' HUP; echo $$ >>\"$0\"; exec sleep 600") (file (getenv "PID_FILE")))
      (call-process "sh" nil 0 nil "-c" child file)
      (call-process "env" nil nil nil "-i" "sh" "-c" "trap '' TERM; sh -c \"$1\" \"$0\" &" file child)
      (make-process :name "child" :command (list "sh" "-c" child file) :noquery t)
      (while (< (with-temp-buffer (insert-file-contents file) (count-lines 1 (point-max))) 3) (sleep-for 0.01)))
    (pcase query ("die" (kill-emacs 1)) ("crash" (signal-process (emacs-pid) 'KILL)) ("hang" (while t)))))`

func pidsIn(file string) []string {
	text, _ := os.ReadFile(file)
	return strings.Fields(string(text))
}

func survivors(file string) (alive []int) {
	for _, word := range pidsIn(file) {
		if pid, _ := strconv.Atoi(word); syscall.Kill(pid, 0) == nil {
			alive = append(alive, pid)
		}
	}
	return alive
}

func replayAndClose(t *testing.T, query string) *interp.Result {
	t.Helper()
	config := emacstest.Config(t, spawner)
	runner := emacstest.Runner(t, config)
	defer runner.Subject.(*emacs.Pool).Close()
	return emacstest.Run(t, runner, fetching(query))[0]
}

func TestNoChildOutlivesItsPool(t *testing.T) {
	for query, ending := range map[string]string{"return": "", "die": "exit status 1", "crash": "signal: killed"} {
		t.Run(query, func(t *testing.T) {
			file := writeFile(t, t.TempDir(), "pids", "")
			t.Setenv("PID_FILE", file)
			if result := replayAndClose(t, query); ending != "" && !strings.Contains(result.Failure.Crash.Text, ending) {
				t.Errorf("got %+v, want %s", result.Failure.Crash, ending)
			}
			if alive := survivors(file); len(alive) > 0 || len(pidsIn(file)) < 3 {
				t.Errorf("of %v, %v are still there", pidsIn(file), alive)
			}
		})
	}
}

func TestNoChildOutlivesAKilledTool(t *testing.T) {
	if os.Getenv("PID_FILE") != "" {
		replayAndClose(t, "hang")
		return
	}
	emacstest.Emacs(t)
	file := writeFile(t, t.TempDir(), "pids", "")
	tool := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	tool.Env = append(os.Environ(), "PID_FILE="+file, "TMPDIR="+filepath.Dir(file))
	if err := tool.Start(); err != nil {
		t.Fatal(err)
	}
	emacstest.Eventually(t, "the children have started", func() bool { return len(survivors(file)) == 3 })
	_, _ = tool.Process.Kill(), tool.Wait()
	emacstest.Eventually(t, "the children are gone", func() bool { return len(survivors(file)) == 0 })
}
