// Package watch repeats a run whenever something that it reads is saved.
//
// It watches folders, never files, because editors save by renaming. Each round gets new
// watches before it reads anything, so no save falls between two rounds.
package watch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long the files must rest before a round starts. One save makes several events.
const quiet = 100 * time.Millisecond

// Inputs names what a run reads.
type Inputs struct {
	// Paths are the arguments of run.
	Paths []string
	// Subjects are the folders that hold an fzfa.el.
	Subjects []string
}

// Round is one run. It returns the content of the files that it wrote, by their paths.
type Round func() (written map[string][]byte)

// Run calls round now and after each save, until ctx ends or the files cannot be watched.
func Run(ctx context.Context, inputs Inputs, round Round) error {
	for ctx.Err() == nil {
		s, err := newScope(inputs)
		if err != nil {
			return fmt.Errorf("cannot watch for changes: %w", err)
		}
		if err := errors.Join(s.awaitSave(ctx, round()), s.watcher.Close()); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// awaitSave returns once someone other than the round has changed the inputs and they have come to rest.
func (s *scope) awaitSave(ctx context.Context, written map[string][]byte) error {
	own := map[string][]byte{}
	for path, content := range written {
		own[s.follow(path)] = content
	}
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-rested:
			return nil
		case err := <-s.watcher.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return fmt.Errorf("cannot watch for changes: %w", err)
			}
			rested = time.After(quiet)
		case event := <-s.watcher.Events:
			if path := filepath.Clean(event.Name); event.Op != fsnotify.Chmod && s.concerns(path) && !holds(path, own[path]) {
				rested = time.After(quiet)
			}
		}
	}
}

func holds(path string, content []byte) bool {
	if content == nil {
		return false
	}
	now, err := os.ReadFile(path)
	return err == nil && bytes.Equal(now, content)
}
