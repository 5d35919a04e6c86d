package native_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fzfa-trace/interp/emacs/emacstest"
)

func TestRealAndScriptedNativeAgree(t *testing.T) {
	config, root := emacstest.RealConfig(t, ""), emacstest.Root()
	emacs := exec.CommandContext(t.Context(), config.Emacs, "-Q", "--batch", "-L", config.Native,
		"-L", filepath.Join(root, "interp", "emacs", "lisp"), "-L", filepath.Join(root, "traces", "lisp"),
		"-l", filepath.Join("testdata", "agree.el"), "--eval", "(agree-run 200)")
	var diagnostics strings.Builder
	emacs.Stderr = &diagnostics
	differences, err := emacs.Output()
	if want := "took (cached emit exit stop submit)\n"; err != nil || string(differences) != want {
		t.Errorf("%v\n%s%s", err, differences, &diagnostics)
	}
}
