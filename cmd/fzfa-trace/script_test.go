package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"fzfa-trace/interp/emacs/emacstest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"fzfa-trace": main}) }

// TestScripts runs the scripts that need no Emacs.
func TestScripts(t *testing.T) { testscript.Run(t, scriptParams("testdata/script", "")) }

// TestEmacsScripts runs the scripts that do. $SUBJECT is the fzfa under test.
func TestEmacsScripts(t *testing.T) {
	testscript.Run(t, scriptParams("testdata/emacs", emacstest.Emacs(t)))
}

func scriptParams(dir, emacs string) testscript.Params {
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			// Sharing the cache spares each script a compilation.
			cache, err := os.UserCacheDir()
			env.Setenv("XDG_CACHE_HOME", cache)
			env.Setenv("EMACS", emacs)
			env.Setenv("SUBJECT", emacstest.SubjectDir())
			env.Setenv("ROOT", emacstest.Root())
			env.Setenv("FZFA_TRACE_LOAD_PATH", os.Getenv("FZFA_TRACE_LOAD_PATH"))
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "subject": copySubject},
	}
}

// exits STATUS ARG... runs fzfa-trace and requires that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec("fzfa-trace", args[1:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// subject DIR FILE copies the subject to DIR, with the Lisp in FILE added to it.
func copySubject(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(emacstest.CopySubject(filepath.Clean(ts.MkAbs(args[0])), ts.ReadFile(args[1])))
}
