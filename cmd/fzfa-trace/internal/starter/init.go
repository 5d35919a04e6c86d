// Package starter sets an fzfa checkout up to use fzfa-trace.
package starter

import (
	"bytes"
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
func Init(w io.Writer, dir string, tool Source) error {
	workflow, err := tool.workflow()
	if err != nil {
		return err
	}
	if info, err := os.Stat(filepath.Join(dir, suite.SubjectFile)); err != nil || info.IsDir() {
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
	path := filepath.Join(dir, ".github", "workflows", "fzfa-trace.yml")
	if err := create(w, path, workflow); err != nil {
		return err
	}
	there, _ := os.ReadFile(path)
	for _, line := range tool.settings() {
		if !bytes.Contains(there, []byte(line)) {
			return fmt.Errorf("%s was there already, and does not say %s. Remove it and run init again", path, line)
		}
	}
	fmt.Fprintln(w, "\n\"fzfa-trace run\" in the checkout replays the built-in traces and those in traces/.")
	if bytes.Contains(there, []byte(fromVariable(repositoryName))) {
		fmt.Fprint(w, needsRepository)
	}
	return nil
}

const needsRepository = `The workflow does not say where fzfa-trace comes from. Write its OWNER/NAME after FZFA_TRACE_REPOSITORY
there, or set the repository variable of that name, which a pull request from a fork may not get.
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
