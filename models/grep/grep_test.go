package grep_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/suite"
)

var loader = suite.NewLoader()

func check(steps string) suite.Checked {
	return loader.Check("a.trace", []byte("trace \"t\"\nmodel grep\n"+steps))
}

func TestRefusals(t *testing.T) {
	refusals := map[string]string{
		`search`:                            "ordinary file first",
		"write-late \"a.info\"\nsearch":     "ordinary file first",
		"write \"a\"\nsearch\nsearch":       "Nothing has changed",
		`write "a.info"`:                    "not ordinary",
		`write "x/emms/cache"`:              "not ordinary",
		`write "a.info-panel"`:              "does not say",
		`write-late "late.bin"`:             "need only leave out",
		`write "a" 63`:                      "from 64 to 4000",
		`cap 4001`:                          "from 64 to 4000",
		`cap 256`:                           "already",
		"write \"a\"\nwrite \"A\"":          "clashes",
		"write \"a\"\nwrite \"a/b\"":        "clashes",
		"write \"a/b/c\"\nwrite \"a/b\"":    "clashes",
		"write \"a/b\"\nwrite \"A/c\"":      "clashes",
		"write \"a/b\"\nwrite \"a/b.txt\"":  "",
		`write "it's $(x) *; a.gz"`:         "",
		"write \"a\"\nwrite \"a.info/b\"\n": "",
	}
	for _, path := range []string{
		"", "/a", "../a", "a/../../b", "./a", "a//b", "a/", "~", "~root/a", "a/~/b", "-a", "a/-b", ".ugrep",
		"a\nb", "a\x00b", "a\x7f", "\xff", "/ssh:host:a", "host:a", `a\b`, strings.Repeat("a", 61),
	} {
		refusals["write "+strconv.Quote(path)] = "A path"
		refusals["write-late "+strconv.Quote(path+"/x.info")] = "A path"
	}
	for steps, want := range refusals {
		diags := check(steps).Diagnostics
		if diags.HasErrors() != (want != "") || !strings.Contains(diags.Error(), want) {
			t.Errorf("%s: got %v, want %q", steps, diags, want)
		}
	}
}

// replay runs steps on a subject whose fzfa-ugrep evaluates body, and requires that no folder is left.
func replay(ctx context.Context, t *testing.T, body, steps string) (*interp.Result, error) {
	t.Helper()
	if _, err := exec.LookPath("ugrep"); err != nil {
		emacstest.Lack(t, "ugrep")
	}
	config, scratch := emacstest.Config(t, ";"), t.TempDir()
	library := filepath.Join(config.Dir, "fzfa-ugrep.el")
	err := os.WriteFile(library, fmt.Appendf(nil, "(defun fzfa-ugrep () %s)\n(provide 'fzfa-ugrep)", body), 0o600)
	if body == "" {
		err = os.Remove(library)
	}
	checked := check(steps)
	if err != nil || checked.Diagnostics.HasErrors() {
		t.Fatal(err, checked.Diagnostics)
	}
	t.Setenv("TMPDIR", scratch)
	result, err := emacstest.Runner(t, config).RunTrace(ctx, checked.File.Traces[0], interp.Setup{})
	emacstest.Eventually(t, "the folder is removed", func() bool {
		left, _ := filepath.Glob(filepath.Join(scratch, "*", "fzfa-trace-grep-*"))
		return len(left) == 0
	})
	return result, err
}

func reading(command string) string {
	return fmt.Sprintf("(fzfa-completing-read :command %q)", command)
}

func TestACommandWithoutExclusionsFails(t *testing.T) {
	result, err := replay(t.Context(), t, reading("ugrep -RIn --width=256 ''"),
		"write \"it's $(x) *.gz\"\nwrite-late \"a.info\"\nwrite-late \"emms/cache\"\nsearch")
	if err != nil || result.Failure == nil {
		t.Fatal(result, err)
	}
	if got := result.Failure.Differences; len(got) != 1 || got[0].Field != "unwanted" || got[0].Actual.String() != `["a.info", "emms/cache"]` {
		t.Errorf("got %v", got)
	}
}

func TestAMissingLibrarySkips(t *testing.T) {
	result, err := replay(t.Context(), t, "", "write \"a\"\nsearch")
	if err != nil || result.Status != interp.Skipped || !slices.Equal(result.Missing, []string{"library:fzfa-ugrep"}) {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAnInterruptedSearchLeavesNothing(t *testing.T) {
	record := filepath.Join(t.TempDir(), "pid")
	ctx, interrupt := context.WithCancel(t.Context())
	var pid int
	go func() {
		defer interrupt()
		for pid == 0 && ctx.Err() == nil {
			time.Sleep(10 * time.Millisecond)
			text, _ := os.ReadFile(record)
			pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		}
	}()
	if _, err := replay(ctx, t, reading("echo $$ >'"+record+"'; exec sleep 100"), "write \"a\"\nsearch"); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	emacstest.Eventually(t, "the command is gone", func() bool {
		// Where nothing reaps orphans, a killed process stays as a zombie.
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
	})
}
