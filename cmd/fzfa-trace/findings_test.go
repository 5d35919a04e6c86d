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

var (
	findingCode   = regexp.MustCompile("(?s)```elisp\n(.*?);; prints: (.*?)\n;; should: (.*?)\n```")
	findingTraces = []string{
		"lent-tail", "abandoned-handles", "repeated-failure-report", "obsolete-failure-report", "overtaken-spawn", "worker-buffer-message",
		"empty-list", "unasked-fetch",
	}
)

// TestFindingsAreConfirmed holds the plain Elisp in docs/findings.md against each finding's traces:
// it prints the wrong value where they are KNOWN, and the right one where they are RESOLVED.
func TestFindingsAreConfirmed(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, ""))
	page, err := os.ReadFile(filepath.Join(emacstest.Root(), "docs", "findings.md"))
	if err != nil {
		t.Fatal(err)
	}
	blocks := findingCode.FindAllStringSubmatch(string(page), -1)
	if len(blocks) != len(findingTraces) {
		t.Fatalf("found %d reproductions for %d findings", len(blocks), len(findingTraces))
	}
	for i, name := range findingTraces {
		t.Run(name, func(t *testing.T) {
			loaded, err := suite.NewLoader().Load([]string{suite.Builtin + "findings/" + name + ".trace"})
			if err != nil {
				t.Fatal(err)
			}
			results, err := runner.Run(t.Context(), loaded.Jobs, interp.Setup{})
			if err != nil {
				t.Fatal(err)
			}
			got := runLisp(t, blocks[i][1])
			for _, result := range results {
				want := map[interp.Status]string{interp.Known: blocks[i][2], interp.Resolved: blocks[i][3]}[result.Status]
				if got != want {
					t.Errorf("%q has the status %s, but the Elisp printed %q", result.Trace.Name, result.Status, got)
				}
			}
		})
	}
}

func runLisp(t *testing.T, code string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "finding.el")
	if err := os.WriteFile(file, []byte(code), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(emacstest.Emacs(t), "-Q", "--batch", "--eval", "(setq native-comp-enable-subr-trampolines nil)",
		"-L", emacstest.SubjectDir(), "-l", file)
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return string(printed)
}
