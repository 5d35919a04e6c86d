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

func TestEmacsMode(t *testing.T) {
	emacs, bin := emacstest.Emacs(t), t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "../cmd/fzfa-trace").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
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
