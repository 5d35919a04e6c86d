package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func put(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checkout makes the current folder one with a subject, and an invalid trace with includes.
func checkout(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "fzfa/fzfa.el", "")
	put(t, "traces/a.trace", "include \"../lib/one.trace\"\nnot a trace [\n")
	put(t, "lib/one.trace", "include \"later/two.trace\"\n")
	put(t, "elsewhere/real.trace", "")
	must(t, os.Symlink("../elsewhere/real.trace", "traces/link.trace"))
	must(t, errors.Join(os.Mkdir("more", 0o777), os.Symlink("../more", "traces/linked")))
}

// wakes reports whether a change made after the watches are set ends the wait within the time.
func wakes(t *testing.T, paths []string, within time.Duration, change func() map[string][]byte) bool {
	t.Helper()
	s, err := newScope(Inputs{Paths: paths, Subjects: []string{"fzfa"}})
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), within)
	defer cancel()
	err = s.awaitSave(ctx, change())
	must(t, s.watcher.Close())
	return err == nil
}

func TestSavesWake(t *testing.T) {
	for _, saved := range []string{
		"traces/a.trace", "traces/NEW.TRACE", "traces/new/deep/b.trace", "lib/one.trace", "lib/later/two.trace",
		"contracts.hcl", "traces/contracts.hcl", "fzfa/fzfa.el", "fzfa/fzfa-new.el", "elsewhere/real.trace",
		"traces/producer.hcl", "traces/linked/new.trace",
	} {
		t.Run(saved, func(t *testing.T) {
			checkout(t)
			put(t, "draft", "new")
			if !wakes(t, nil, time.Minute, func() map[string][]byte {
				must(t, errors.Join(os.MkdirAll(filepath.Dir(saved), 0o777), os.Rename("draft", saved)))
				return nil
			}) {
				t.Error("the save was missed")
			}
		})
	}
}

func TestOneTraceOfAFile(t *testing.T) {
	checkout(t)
	if !wakes(t, []string{"traces/a.trace:2"}, time.Minute, func() map[string][]byte {
		put(t, "traces/a.trace", "new")
		return nil
	}) {
		t.Error("the save was missed")
	}
}

func TestOtherWritesDoNotWake(t *testing.T) {
	checkout(t)
	if wakes(t, nil, 5*quiet, func() map[string][]byte {
		for _, path := range []string{
			"traces/.#a.trace", "traces/#a.trace#", "traces/a.trace~", "traces/.git/x.trace", "fzfa/.#fzfa.el", "fzfa/fzfa.elc",
			"lib/unused.trace", "run.log", "traces/link.trace",
		} {
			put(t, path, "own")
		}
		return map[string][]byte{"traces/link.trace": []byte("own")}
	}) {
		t.Error("woken for nothing")
	}
}

func TestAnEditAfterTheRoundsOwnWriteWakes(t *testing.T) {
	checkout(t)
	if !wakes(t, nil, time.Minute, func() map[string][]byte {
		put(t, "traces/a.trace", "own")
		put(t, "traces/a.trace", "the user's")
		return map[string][]byte{"traces/a.trace": []byte("own")}
	}) {
		t.Error("the save was missed")
	}
}
