package emacs_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/emacs/emacstest"
)

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// openError is what Open says of config, or "" if it loads.
func openError(t *testing.T, config emacs.Config) string {
	t.Helper()
	pool, err := emacs.Open(t.Context(), config, 1)
	if err != nil {
		return err.Error()
	}
	pool.Close()
	return ""
}

func TestAChangedMacroIsCompiledInAgain(t *testing.T) {
	const define = ";;; -*- lexical-binding: t -*-\n(defmacro fzfa-test-edition () %d)\n(provide 'fzfa-test-macros)"
	places := map[string]func(*testing.T, *emacs.Config) string{
		"beside the subject": func(_ *testing.T, config *emacs.Config) string { return config.Dir },
		"on the load path": func(t *testing.T, config *emacs.Config) string {
			config.LoadPath = []string{t.TempDir()}
			return config.LoadPath[0]
		},
		"in EMACSLOADPATH": func(t *testing.T, _ *emacs.Config) string {
			dir := t.TempDir()
			t.Setenv("EMACSLOADPATH", dir+":")
			return dir
		},
	}
	for name, place := range places {
		t.Run(name, func(t *testing.T) {
			config := emacstest.Config(t, `(eval-when-compile (require 'fzfa-test-macros)) (error "Edition %d" (fzfa-test-edition))`)
			dir := place(t, &config)
			for _, edition := range []int{1, 2, 1} {
				writeFile(t, dir, "fzfa-test-macros.el", fmt.Sprintf(define, edition))
				if got, want := openError(t, config), fmt.Sprint("Edition ", edition); !strings.HasSuffix(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}
		})
	}
}

func TestTheLoadPathGivesSourceBeforeByteCode(t *testing.T) {
	config := emacstest.Config(t, `(require 'both) (require 'only) (error "%s, %s" both only)`)
	dir := t.TempDir()
	config.LoadPath = []string{dir}
	writeFile(t, dir, "data.txt", "data")
	writeFile(t, dir, "both.el", `(defvar both (with-temp-buffer (insert-file-contents (expand-file-name "../data.txt" load-file-name)) (buffer-string))) (provide 'both)`)
	old := t.TempDir()
	compile := exec.Command(config.Emacs, "-Q", "--batch", "-f", "batch-byte-compile",
		writeFile(t, old, "both.el", `(defvar both "stale") (provide 'both)`), writeFile(t, old, "only.el", `(defvar only "compiled") (provide 'only)`))
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	// These are newer than the source, as after a checkout.
	for _, name := range []string{"both.elc", "only.elc"} {
		if err := os.Rename(filepath.Join(old, name), filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	if got := openError(t, config); !strings.HasSuffix(got, "data, compiled") {
		t.Errorf("got %q", got)
	}
}

func TestADamagedCacheHeals(t *testing.T) {
	home := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv("HOME", home)
	config := smallPackage(t, `(defun tiny-answer () 1) (provide 'tiny)`)
	if got := openError(t, config); got != "" {
		t.Fatal(got)
	}
	halve := func(path string) error {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		return os.Truncate(path, info.Size()/2)
	}
	for _, damage := range []struct {
		pattern string
		do      func(string) error
	}{
		{"tiny.elc", halve},
		{"tiny.elc", os.Remove},
		{"tiny.elc", func(path string) error { return os.Truncate(path, 0) }},
		{"tiny.el", func(path string) error {
			return os.WriteFile(filepath.Dir(path)+"/fzfa-trace-defects.el", []byte("("), 0o600)
		}},
		{"*.el", halve},
		{"*.el", os.Remove},
		{"manifest", halve},
		{"*.*l*", os.Remove},
	} {
		damaged := 0
		err := filepath.WalkDir(home, func(path string, entry fs.DirEntry, err error) error {
			if matches, _ := filepath.Match(damage.pattern, filepath.Base(path)); err != nil || !matches || entry.IsDir() {
				return err
			}
			damaged++
			return damage.do(path)
		})
		if got := openError(t, config); err != nil || damaged == 0 || got != "" {
			t.Fatalf("after damage to %d of %s (%v): %s", damaged, damage.pattern, err, got)
		}
	}
}
