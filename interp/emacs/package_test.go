package emacs_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/models"
)

// smallPackage configures a package that is not fzfa, and is found on the load path.
func smallPackage(t *testing.T, source string) emacs.Config {
	t.Helper()
	config := emacstest.Config(t, "")
	config.Dir, config.LoadPath, config.Models = "", []string{t.TempDir(), t.TempDir()}, nil
	config.Package = models.Package{
		Feature: "tiny", Main: "tiny.el", Pattern: "tiny-*.el", Prefixes: []string{"tiny-"}, Drivers: config.Package.Drivers,
	}
	writeFile(t, config.LoadPath[1], "tiny.el", ";;; -*- lexical-binding: t -*-\n;; Version: 3.1\n"+source)
	return config
}

// withDrivers adds files, given as names and contents in turn, in the folder "drivers".
func withDrivers(config emacs.Config, early bool, files ...string) emacs.Config {
	folder := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(";;; -*- lexical-binding: t -*-\n" + pair[1])}
	}
	config.Package.Drivers = append(slices.Clone(config.Package.Drivers), models.DriverFolder{Path: "drivers", FS: folder, Files: slices.Sorted(maps.Keys(folder)), Early: early})
	return config
}

func TestAnotherPackageIsFoundOnTheLoadPath(t *testing.T) {
	config := smallPackage(t, "(provide 'tiny)")
	pool, err := emacs.Open(t.Context(), config, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	if got, want := pool.Describe(), "tiny 3.1 in "+config.LoadPath[1]; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	config.LoadPath = config.LoadPath[:1]
	if got := openError(t, config); !strings.Contains(got, "no folder of the load path has tiny.el") {
		t.Errorf("got %q", got)
	}
}

func TestADriverSeesTheSubjectsMacrosAndPins(t *testing.T) {
	for _, edition := range []string{"1", "2"} {
		config := smallPackage(t, "(defvar tiny-limit 5) (defmacro tiny-edition () "+edition+") (provide 'tiny)")
		config.Package.Pinned = map[string]string{"tiny-limit": "(+ 1 2)"}
		config = withDrivers(config, false, "d.el",
			`(require 'tiny) (add-hook 'fzfa-trace-install-hook (lambda () (error "%S %S" (tiny-edition) tiny-limit)))`)
		if got, want := openError(t, config), "cannot load the driver drivers/d.el. "+edition+" (+ 1 2)"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheDescribedStateIsRestored(t *testing.T) {
	config := emacstest.Config(t, `(defvar other-count 0) (defvar lone-count 0)
(advice-add 'fzfa--source-fetch :before
  (lambda (&rest _) (when (> (+ other-count lone-count) 0) (error "An earlier trace shows")) (setq other-count 1 lone-count 1)))`)
	config.Workers = 1
	config.Package.Prefixes = append(config.Package.Prefixes, "other-")
	config.Package.Shared = append(config.Package.Shared, "lone-count")
	for _, result := range emacstest.Run(t, emacstest.Runner(t, config), fetching("a", "b")) {
		if result.Status != interp.Passed {
			t.Errorf("%+v", result.Failure)
		}
	}
}

func TestALoadErrorIsBlamedOnItsFile(t *testing.T) {
	config := smallPackage(t, "(provide 'tiny)")
	for want, files := range map[string][]string{
		"cannot load the driver drivers/a.el. At the top":      {"a.el", `(error "At the top")`},
		"cannot load the driver drivers/a.el. End of file":     {"a.el", "(defvar a)\n(defun a ("},
		"cannot load the driver drivers/b.el. Required":        {"a.el", "(require 'b)", "b.el", `(error "Required")`},
		"cannot load the driver drivers/a.el. Line 2: Cannot":  {"a.el", "(require 'absent)"},
		"the drivers builtin:adapter/fzfa-trace-boot.el and d": {"fzfa-trace-boot.el", ""},
	} {
		if got := openError(t, withDrivers(config, false, files...)); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	config.Package.Setup = "a-setup"
	if got, want := openError(t, withDrivers(config, true, "a.el", `(defun a-setup () (error "Early"))`)),
		"cannot load the driver drivers/a.el. Early"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}

	config = smallPackage(t, "(require 'tiny-part) (provide 'tiny)")
	writeFile(t, config.LoadPath[1], "tiny-part.el", `(error "A part")`)
	got := openError(t, withDrivers(config, false, "a.el", "(require 'tiny)"))
	if !strings.HasPrefix(got, "cannot load tiny from") || !strings.HasSuffix(got, filepath.Join(config.LoadPath[1], "tiny-part.el")+": A part") {
		t.Errorf("got %q", got)
	}
}
