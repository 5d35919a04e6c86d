package main

import (
	"context"

	"fzfa-trace/interp"
	"fzfa-trace/interp/report"
	"fzfa-trace/interp/suite"
)

type runCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"A file, FILE:LINE, a folder, or builtin: for the built-in traces. Default: traces/ if it exists, else builtin:."`
	Live  bool     `help:"Also replay the live traces that a folder holds among others."`
}

func (c *runCommand) Run(ctx context.Context, shared *Shared) error {
	r, err := c.replay(ctx, shared, shared.subjectDir())
	if err != nil {
		return err
	}
	return shared.finish(r)
}

// replay runs the traces on the fzfa in dir, or on the models alone.
func (c *runCommand) replay(ctx context.Context, shared *Shared, dir string) (*report.Report, error) {
	starting := shared.start(ctx, dir, 1)
	loader := suite.NewLoader()
	traces, invalid := loader.Load(c.Paths)
	if invalid == nil && len(traces.Jobs) == 0 {
		invalid = suite.ErrNoTraces
	}
	session, err := starting("run", invalid)
	if err != nil {
		return nil, err
	}
	defer session.close()
	r, jobs := session.report, traces.Jobs
	if c.Live || dir == "" {
		jobs = append(jobs, traces.Live...)
	} else {
		r.LeftOut = len(traces.Live)
	}
	r.Catalog = jobs[0].Catalog
	r.Results, err = session.Run(ctx, jobs, interp.Setup{})
	return r, subjectError(err)
}
