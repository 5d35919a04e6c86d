package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"

	"fzfa-trace/interp/emacs/emacstest"
)

// obliging is a subject that hangs or misbehaves on cue, and first writes its process id in the file pid.
const obliging = `(advice-add 'fzf-native-score-all :around
  (lambda (score candidates query)
    (let ((default-directory (getenv "PID_DIR")))
      (write-region (number-to-string (emacs-pid)) nil "draft" nil 0)
      (rename-file "draft" "pid" t))
    (pcase query ("h" (while t)) ("f" candidates) (_ (funcall score candidates query)))))`

// However a live run ends, the terminal that it was started from is as it was, and its Emacs is gone.
func TestLiveRunLeavesNothingBehind(t *testing.T) {
	subject, emacs := t.TempDir(), emacstest.Emacs(t)
	must(t, emacstest.CopySubject(subject, obliging))
	for _, ending := range []struct {
		name, query, timeout string
		status               int
		interrupt            func(keyboard *os.File, process *os.Process) error
	}{
		{"pass", "a", "1m", 0, nil},
		{"failure", "f", "1m", 1, nil},
		{"timeout", "h", "2s", 1, nil},
		{"ctrl-c", "h", "1m", 130, func(keyboard *os.File, _ *os.Process) error {
			_, err := keyboard.WriteString("\x03")
			return err
		}},
		{"kill", "h", "1m", -1, func(_ *os.File, process *os.Process) error { return process.Kill() }},
	} {
		t.Run(ending.name, func(t *testing.T) {
			dir := t.TempDir()
			trace := fmt.Sprintf("trace \"t\"\nmodel live\nsource \"s\" [\"a\"]\nopen\ntype %q\n", ending.query)
			must(t, os.WriteFile(filepath.Join(dir, "t.trace"), []byte(trace), 0o600))
			keyboard, tty, err := pty.Open()
			must(t, err)
			before, err := term.GetState(int(tty.Fd()))
			must(t, err)

			command := exec.Command("fzfa-trace", "run", "--fzfa", subject, "--emacs", emacs, "--timeout", ending.timeout, "t.trace")
			command.Dir, command.Env = dir, append(os.Environ(), "PID_DIR="+dir, "TMPDIR="+dir, "NO_COLOR=1")
			command.Stdin, command.Stdout, command.Stderr = tty, tty, tty
			command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
			must(t, command.Start())
			t.Cleanup(func() { _ = command.Process.Kill() })
			var pid int
			emacstest.Eventually(t, "Emacs scores", func() bool {
				text, _ := os.ReadFile(filepath.Join(dir, "pid"))
				pid, err = strconv.Atoi(string(text))
				return err == nil
			})
			if ending.interrupt != nil {
				must(t, ending.interrupt(keyboard, command.Process))
			}
			_ = command.Wait()

			after, err := term.GetState(int(keyboard.Fd()))
			must(t, err)
			must(t, tty.Close())
			output, _ := io.ReadAll(keyboard)
			must(t, keyboard.Close())
			if status := command.ProcessState.ExitCode(); status != ending.status {
				t.Errorf("exit status %d, want %d:\n%s", status, ending.status, output)
			}
			if !reflect.DeepEqual(before, after) || bytes.ContainsRune(output, '\x1b') {
				t.Errorf("the terminal's modes went from %v to %v, and it was sent %q", before, after, output)
			}
			clean := func() bool {
				files, _ := os.ReadDir(dir)
				return len(files) == 2
			}
			// A tool that was killed cannot wait for its guards.
			if ending.status < 0 {
				emacstest.Eventually(t, "the temporary files are gone", clean)
			} else if !clean() {
				t.Error("the temporary folder holds more than the trace and the process id")
			}
			eventuallyGone(t, pid)
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
