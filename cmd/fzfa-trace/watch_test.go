package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"fzfa-trace/interp/emacs/emacstest"
)

func TestWatchOutlivesErrorsAndLeavesNoEmacs(t *testing.T) {
	dir, emacs := t.TempDir(), emacstest.Emacs(t)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	saveAs := func(name, content string) {
		t.Helper()
		must(os.WriteFile(filepath.Join(dir, "draft"), []byte(content), 0o777))
		must(os.Rename(filepath.Join(dir, "draft"), filepath.Join(dir, name)))
	}
	// The subject hangs on one query, after it has said which Emacs it is in.
	must(emacstest.CopySubject(dir, `(advice-add 'fzfa--source-fetch :before
  (lambda (_ query &rest _)
    (when (equal query "hang")
      (write-region (format "%d" (emacs-pid)) nil (getenv "PID_FILE") nil 'quiet)
      (sleep-for 60))))`))
	lisp, err := os.ReadFile(filepath.Join(dir, "fzfa.el"))
	must(err)
	const header = "trace \"t\"\nmodel producer\n"
	saveAs("a.trace", header+"fetsh \"a\"\n")

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "fzfa-trace", "run", "--watch", "--update", "--timeout", "1m", "--fzfa", ".", "--emacs", emacs, "a.trace")
	command.Dir, command.Env = dir, append(os.Environ(), "PID_FILE="+filepath.Join(dir, "pid"))
	pipe, err := command.StdoutPipe()
	must(err)
	command.Stderr = command.Stdout
	must(command.Start())
	lines := bufio.NewScanner(pipe)
	round := func(want string) {
		t.Helper()
		var said string
		for lines.Scan() && !strings.Contains(lines.Text(), "Watching for changes") {
			said += lines.Text() + "\n"
		}
		if !strings.Contains(said, want) {
			t.Fatalf("want %q in:\n%s", want, said)
		}
	}

	round(`"fetch"`)
	saveAs("a.trace", header+"fetch \"a\"\nexpect calls\n")
	round("rewrote expect calls 1")
	saveAs("fzfa.el", "(error \"half typed\")")
	round("cannot load fzfa")
	saveAs("fzfa.el", string(lisp))
	round("1 passed")

	saveAs("a.trace", header+"fetch \"hang\"\n")
	pid := 0
	for ; pid == 0; time.Sleep(10 * time.Millisecond) {
		must(ctx.Err())
		text, _ := os.ReadFile(filepath.Join(dir, "pid"))
		pid, _ = strconv.Atoi(string(text))
	}
	must(command.Process.Signal(os.Interrupt))
	round("interrupted")
	if err := command.Wait(); command.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("it ended with %v", err)
	}
	if syscall.Kill(pid, 0) == nil {
		t.Errorf("Emacs %d is still there", pid)
	}
}
