package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/suite"
)

var printsAndShould = regexp.MustCompile(";; prints: (.*)\n;; should: (.*)\n")

// TestFindingsAreConfirmed holds each script in examples/findings against the traces of the same name:
// it prints the wrong value where they are KNOWN, and the right one where they are RESOLVED.
func TestFindingsAreConfirmed(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, ""))
	for _, name := range []string{
		"lent-tail", "abandoned-handles", "repeated-failure-report", "obsolete-failure-report", "overtaken-spawn", "worker-buffer-message",
		"empty-list", "unasked-fetch",
	} {
		t.Run(name, func(t *testing.T) {
			script := filepath.Join(emacstest.Root(), "examples", "findings", name+".el")
			code, err := os.ReadFile(script)
			values := printsAndShould.FindStringSubmatch(string(code))
			if values == nil {
				t.Fatalf("%s does not say what it prints: %v", script, err)
			}
			loaded, err := suite.NewLoader().Load([]string{suite.Builtin + "findings/" + name + ".trace"})
			if err != nil {
				t.Fatal(err)
			}
			results, err := runner.Run(t.Context(), loaded.Jobs, interp.Setup{})
			if err != nil {
				t.Fatal(err)
			}
			got := runLisp(t, script)
			for _, result := range results {
				want := map[interp.Status]string{interp.Known: values[1], interp.Resolved: values[2]}[result.Status]
				if got != want {
					t.Errorf("%q has the status %s, but the Elisp printed %q", result.Trace.Name, result.Status, got)
				}
			}
		})
	}
}

func runLisp(t *testing.T, file string) string {
	t.Helper()
	command := exec.Command(emacstest.Emacs(t), "-Q", "--batch", "--eval", "(setq native-comp-enable-subr-trampolines nil)",
		"-L", emacstest.SubjectDir(), "-l", file)
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return string(printed)
}
