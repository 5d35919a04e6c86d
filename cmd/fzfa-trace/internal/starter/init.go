// Package starter sets an fzfa checkout up to use fzfa-trace.
package starter

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"fzfa-trace/cmd/fzfa-trace/internal/save"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/examples"
	"fzfa-trace/interp/suite"
)

// Init writes the starter files that the checkout in dir lacks, and says what it made and what it left.
func Init(w io.Writer, dir string) error {
	if info, err := os.Stat(filepath.Join(dir, "fzfa.el")); err != nil || info.IsDir() {
		return fmt.Errorf("%s has no fzfa.el. Run init in an fzfa checkout, or name one: fzfa-trace init DIR", dir)
	}
	traces := filepath.Join(dir, suite.DefaultDir)
	if err := create(w, filepath.Join(traces, "first.trace"), examples.FirstTrace); err != nil {
		return err
	}
	// Only the nearest catalog is read, so a new one would silently switch off one further up.
	if existing := append(catalog.Nearest(traces), catalog.FilesIn(traces)...); len(existing) > 0 {
		fmt.Fprintf(w, "left %s: it is the catalog already\n", existing[0])
	} else if err := create(w, filepath.Join(dir, catalog.UserFile), examples.Contracts); err != nil {
		return err
	}
	if err := create(w, filepath.Join(dir, ".github", "workflows", "fzfa-trace.yml"), examples.Workflow); err != nil {
		return err
	}
	_, err := io.WriteString(w, nextSteps)
	return err
}

const nextSteps = `
In the checkout, "fzfa-trace run" now replays only traces/. Add the built-in traces with:
  fzfa-trace run builtin: traces
The workflow needs the repository variable FZFA_TRACE_REPOSITORY, set to fzfa-trace's OWNER/NAME.
`

func create(w io.Writer, path string, content []byte) error {
	switch err := save.Create(path, content); {
	case errors.Is(err, fs.ErrExist):
		fmt.Fprintf(w, "left %s: it is there already\n", path)
	case err != nil:
		return err
	default:
		fmt.Fprintf(w, "made %s\n", path)
	}
	return nil
}
