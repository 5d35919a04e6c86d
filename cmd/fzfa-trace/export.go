package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fzfa-trace/cmd/fzfa-trace/internal/fzfaformat"
	"fzfa-trace/cmd/fzfa-trace/internal/save"
	"fzfa-trace/dsl"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
)

type exportCommand struct {
	File string `arg:"" help:"A file, or FILE:LINE for one of its traces."`
	Out  string `placeholder:"DIR" help:"Write a file here for each trace and each of its orders. Nothing is overwritten."`
}

func (c *exportCommand) Run(ctx context.Context) error {
	loaded, err := suite.NewLoader().Load([]string{c.File})
	if err != nil {
		return err
	}
	jobs := slices.Concat(loaded.Jobs, loaded.Live)
	count, err := countExports(jobs)
	switch {
	case err != nil:
		return err
	case count == 0:
		return suite.ErrNoTraces
	case count > 1 && c.Out == "":
		return fmt.Errorf("%s makes %d files, one for each trace and order. Name a folder with --out DIR, or one trace with FILE:LINE", c.File, count)
	}
	for _, job := range jobs {
		if err := errors.Join(ctx.Err(), c.write(job.Trace)); err != nil {
			return err
		}
	}
	return nil
}

// countExports tries every trace first, so that a refusal leaves nothing half written.
func countExports(jobs []interp.Job) (count int, err error) {
	invalid := &suite.Invalid{Sources: map[string][]byte{}}
	for _, job := range jobs {
		for order := range job.Trace.Orders() {
			count++
			if _, err := fzfaformat.Export(job.Trace, order); err != nil {
				refusal := diag.Errorf(job.Trace.Range, "cannot export this trace: "+err.Error(), "")
				if step, ok := errors.AsType[*interp.StepError](err); ok {
					refusal = diag.Errorf(step.Step.Origin.Range, "cannot export this step", "%s", step.Reason)
				}
				invalid.Diagnostics = append(invalid.Diagnostics, refusal)
				maps.Copy(invalid.Sources, job.Trace.File.Sources())
				break
			}
		}
	}
	if invalid.Diagnostics.HasErrors() {
		return 0, invalid
	}
	return count, nil
}

// write names each file for the trace's file, its line and, from the second on, its order.
func (c *exportCommand) write(trace *dsl.Trace) error {
	base := filepath.Base(trace.File.Path)
	first := fmt.Sprintf("%s-%d", strings.TrimSuffix(base, filepath.Ext(base)), trace.Range.Start.Line)
	name, number := first, 1
	for order := range trace.Orders() {
		content, err := fzfaformat.Export(trace, order)
		if err != nil {
			return err
		}
		if c.Out == "" {
			_, err := os.Stdout.Write(content)
			return err
		}
		path, err := save.Beside(filepath.Join(c.Out, name+".sexp"), content)
		if err != nil {
			return err
		}
		fmt.Println(path)
		number++
		name = fmt.Sprintf("%s-order-%d", first, number)
	}
	return nil
}
