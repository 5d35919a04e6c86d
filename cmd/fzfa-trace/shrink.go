package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/interp/suite"
)

type shrinkCommand struct {
	File string `arg:"" help:"A file, whose first failing trace is shrunk, or FILE:LINE. It is never changed."`
	Live bool   `help:"Replay chooser traces in a real terminal too."`
}

func (c *shrinkCommand) Run(ctx context.Context, shared *Shared) error {
	loader := suite.NewLoader()
	traces, err := loader.Load([]string{c.File})
	if err != nil {
		return err
	}
	cat, err := traces.Catalog()
	if err != nil {
		return err
	}
	session, err := shared.openSearch(ctx, "shrink", home{cat, loader})
	if err != nil {
		return err
	}
	defer session.close()
	if c.Live {
		session.goLive(interp.LiveToo)
	}
	results, err := session.Run(ctx, append(traces.Jobs, traces.Live...), interp.Setup{})
	if err != nil {
		return subjectError(err)
	}
	for _, result := range results {
		if result.Failure != nil {
			return shrinkResult(ctx, session, result)
		}
	}
	// The failure may be in a trace that could not run, which the report names.
	if slices.ContainsFunc(results, func(r *interp.Result) bool { return r.Status == interp.Skipped }) {
		session.report.Results, session.report.AllowSkips = results, false
		_, err := report.Write(os.Stderr, session.report, "text", false)
		return cmp.Or(err, errUntested)
	}
	return fmt.Errorf("nothing to shrink: no trace of %s fails", c.File)
}

func shrinkResult(ctx context.Context, s *session, result *interp.Result) error {
	s.Catalog = result.Catalog
	finding := search.Finding{Cause: result.Failure.Causes()[0], Trial: result.Trial}
	if err := finding.Confirm(ctx, s.Runner, shrinkBudget); err != nil && ctx.Err() == nil {
		return subjectError(err)
	}
	if finding.Flaky {
		return fmt.Errorf("%s is flaky: it did not fail in the same way in a fresh Emacs", report.Selector(result.Trace))
	}
	trace, err := search.Regression(finding.Trial, finding.Cause, s.Catalog, "Shrunk from "+report.Selector(result.Trace)+".")
	if err != nil {
		return err
	}
	trace.Name = result.Trace.Name
	fmt.Fprintf(os.Stderr, "Shrunk from %s to %d. %s\n",
		report.Plural(search.Length(result.Plan), "step"), search.Length(finding.Trial.Plan), s.report.Tested())
	_, err = os.Stdout.Write(dsl.Print(trace))
	return err
}
