// Package emacstest gives tests an Emacs and a subject: the fzfa in FZFA_DIR, or else the stand-in.
package emacstest

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/suite"
)

// Lack skips a test that needs something missing, or fails it where every tool is required.
func Lack(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("FZFA_TRACE_REQUIRE_TOOLS") == "1" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Emacs returns the path of the Emacs to test with.
func Emacs(t testing.TB) string {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("EMACS"), "emacs"))
	if err != nil {
		Lack(t, "Emacs 29.1 or later")
	}
	return path
}

// Root returns the repository's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// StandIn returns the stand-in's folder.
func StandIn() string { return filepath.Join(Root(), "examples", "standin") }

// SubjectDir returns the folder of the subject to test.
func SubjectDir() string { return cmp.Or(os.Getenv("FZFA_DIR"), StandIn()) }

// CopySubject copies the subject to dir, with lisp added at the end of its fzfa.el.
func CopySubject(dir, lisp string) error {
	files, err := filepath.Glob(filepath.Join(SubjectDir(), "fzfa*.el"))
	if err = cmp.Or(err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if filepath.Base(file) == "fzfa.el" {
			source = append(source, "\n"+lisp+"\n"...)
		}
		if err = cmp.Or(err, os.WriteFile(filepath.Join(dir, filepath.Base(file)), source, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// Config returns the configuration of two workers on the subject, changed by lisp if that is not empty.
func Config(t testing.TB, lisp string) emacs.Config {
	t.Helper()
	config := emacs.Config{Emacs: Emacs(t), Package: suite.BuiltIn().Subject, Dir: SubjectDir(), Models: suite.BuiltIn().Models, Workers: 2}
	if lisp != "" {
		config.Dir = t.TempDir()
		if err := CopySubject(config.Dir, lisp); err != nil {
			t.Fatal(err)
		}
	}
	return config
}

// Runner opens a subject under the built-in catalog, until the test ends.
func Runner(t testing.TB, config emacs.Config) interp.Runner {
	t.Helper()
	pool, err := emacs.Open(t.Context(), config, 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	cat, err := suite.NewLoader().Catalog()
	if err != nil {
		t.Fatal(err)
	}
	return interp.Runner{Catalog: cat, Subject: pool, Jobs: config.Workers}
}
