package emacstest

import (
	"os"
	"path/filepath"
	"testing"

	"fzfa-trace/interp/emacs"
)

// RealFzfa returns the folder of real fzfa, for a test named TestReal...
func RealFzfa(t testing.TB) string {
	t.Helper()
	if os.Getenv("FZFA_DIR") == "" {
		Lack(t, "real fzfa in FZFA_DIR")
	}
	return SubjectDir()
}

// RealConfig is like Config for a test named TestReal..., with real fzfa, the real fzf-native and the frontends.
func RealConfig(t testing.TB, lisp string) emacs.Config {
	t.Helper()
	if os.Getenv("FZFA_DIR") == "" || os.Getenv("FZF_NATIVE_DIR") == "" {
		Lack(t, "real fzfa in FZFA_DIR, and a built fzf-native in FZF_NATIVE_DIR")
	}
	config := Config(t, lisp)
	config.Native, config.LoadPath = os.Getenv("FZF_NATIVE_DIR"), filepath.SplitList(os.Getenv("FZFA_TRACE_LOAD_PATH"))
	return config
}
