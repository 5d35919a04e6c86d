package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"fzfa-trace/interp/emacs/emacstest"
)

// An Emacs that is busy cannot notice that its input has closed, so only its guard can end it.
func TestNothingOutlivesTheTool(t *testing.T) {
	config := emacstest.Config(t, `
(advice-add 'fzfa--source-fetch :before
  (lambda (&rest _)
    (make-temp-file "left" t)
    (write-region (number-to-string (emacs-pid)) nil (getenv "PID_FILE") nil 'quiet)
    (let ((inhibit-quit t)) (while t))))`)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			pidFile, temporary := filepath.Join(t.TempDir(), "pid"), t.TempDir()
			tool := exec.Command("fzfa-trace", "run", "builtin:producer/late-answer.trace", "-j1", "--timeout=10m", "--fzfa", config.Dir, "--emacs", config.Emacs)
			tool.Env = append(os.Environ(), "PID_FILE="+pidFile, "TMPDIR="+temporary)
			if err := tool.Start(); err != nil {
				t.Fatal(err)
			}
			var pid int
			emacstest.Eventually(t, "Emacs hangs", func() bool {
				text, _ := os.ReadFile(pidFile)
				pid, _ = strconv.Atoi(string(text))
				return pid > 0
			})
			if err := tool.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			if err := tool.Wait(); err == nil {
				t.Error("the tool passed")
			}
			eventuallyGone(t, pid)
			emacstest.Eventually(t, "its temporary files are gone", func() bool {
				left, err := os.ReadDir(temporary)
				return err == nil && len(left) == 0
			})
		})
	}
}

func eventuallyGone(t *testing.T, pid int) {
	t.Helper()
	emacstest.Eventually(t, "Emacs is gone", func() bool {
		state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
		return len(state) == 0 || state[0] == 'Z'
	})
}
