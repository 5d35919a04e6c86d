// Package editors tests the editor support against the real command.
package editors

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fzfa-trace/grammar"
	"fzfa-trace/interp/emacs/emacstest"
)

func TestCommand(t *testing.T) {
	// The test cache sees only what this process reads, and not what Emacs or the compiler does.
	for _, dir := range []string{".", "../cmd/fzfa-trace", "../cmd/fzfa-trace/internal/lsp", "../cmd/fzfa-trace/internal/report"} {
		if _, err := os.ReadDir(dir); err != nil {
			t.Fatal(err)
		}
	}
	bin := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "../cmd/fzfa-trace").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Run("server ends with its input", func(t *testing.T) {
		if out, err := exec.CommandContext(t.Context(), filepath.Join(bin, "fzfa-trace"), "lsp").CombinedOutput(); err != nil || len(out) > 0 {
			t.Errorf("%v\n%s", err, out)
		}
	})
	t.Run("Emacs mode", func(t *testing.T) { runERT(t, bin) })
}

func runERT(t *testing.T, bin string) {
	emacs := emacstest.Emacs(t)
	ert := exec.CommandContext(t.Context(), emacs, "-Q", "--batch", "-L", ".", "-l", "fzfa-trace-mode-tests.el", "-f", "ert-run-tests-batch-and-exit")
	ert.Env = append(os.Environ(),
		"PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"),
		"EMACS="+emacs, "FZFA_DIR="+emacstest.SubjectDir(), "FZFA_TRACE_KEYWORDS="+strings.Join(grammar.Keywords, " "))
	out, err := ert.CombinedOutput()
	t.Logf("%s", out)
	if err != nil {
		t.Fatal(err)
	}
}
