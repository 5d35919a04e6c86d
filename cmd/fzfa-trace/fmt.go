package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"fzfa-trace/cmd/fzfa-trace/internal/save"
	"fzfa-trace/dsl"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp/suite"
)

type fmtCommand struct {
	Paths []string `arg:"" name:"path" help:"Files and folders."`
	Check bool     `help:"Change nothing, and fail if a file is not formatted."`
}

func (c *fmtCommand) Run() error {
	targets, err := suite.Find(c.Paths)
	if err != nil {
		return err
	}
	invalid, changed, unsaved := &suite.Invalid{Sources: map[string][]byte{}}, false, false
	for _, target := range targets {
		source, err := os.ReadFile(target.Path)
		if err != nil {
			return err
		}
		formatted, diags := dsl.Format(target.Path, source)
		switch {
		case diags.HasErrors():
			invalid.Diagnostics, invalid.Sources[target.Path] = append(invalid.Diagnostics, diags...), source
		case bytes.Equal(formatted, source):
		case c.Check:
			changed = true
			fmt.Println(target.Path, "is not formatted")
		default:
			if err := save.Replace(target.Path, source, formatted); err != nil {
				unsaved = true
				fmt.Fprintln(os.Stderr, "fzfa-trace:", diag.Harmless(err.Error()))
			} else {
				fmt.Println("formatted", target.Path)
			}
		}
	}
	if invalid.Diagnostics.HasErrors() {
		return invalid
	}
	if unsaved {
		return errors.New("some files could not be formatted")
	}
	if changed {
		return errFailed
	}
	return nil
}
