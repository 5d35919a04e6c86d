package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/cmd/fzfa-trace/internal/update"
	"fzfa-trace/cmd/fzfa-trace/internal/watch"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
)

type runCommand struct {
	Paths  []string `arg:"" optional:"" name:"path" help:"A file, FILE:LINE, a folder, or builtin: for the built-in traces. Default: builtin: and traces/."`
	Live   bool     `help:"Also replay the live traces that a folder holds among others, and the chooser traces in a real terminal."`
	Update bool     `help:"First rewrite stale and bare expect values, and retire the known gaps that are resolved."`
	Watch  bool     `help:"Replay again whenever a trace, a catalog or fzfa is saved."`
	Base   *string  `placeholder:"DIR" help:"Replay on this checkout too, and say what is fixed or broken since."`

	// dir is the subject's folder. It is chosen once, so that an fzfa.el that goes missing
	// under --watch is an error, and not a run of the models alone.
	dir string
	// written holds what --update wrote last, by path.
	written map[string][]byte
}

func (c *runCommand) Run(ctx context.Context, shared *Shared) error {
	if !c.Watch {
		return c.once(ctx, shared)
	}
	// What is wrong with the files, each round reports.
	cat := suite.BuiltIn()
	if traces, err := c.load(shared); err == nil {
		cat = traces.Jobs[0].Catalog
	}
	if err := c.locate(shared, cat); err != nil {
		return err
	}
	inputs := watch.Inputs{Paths: c.Paths}
	if c.dir != "" {
		inputs.Subjects = append(inputs.Subjects, c.dir)
	}
	if c.Base != nil {
		inputs.Subjects = append(inputs.Subjects, *c.Base)
	}
	return watch.Run(ctx, inputs, func() map[string][]byte {
		c.written = nil
		if err := c.once(ctx, shared); ctx.Err() == nil {
			exitStatus(err)
			fmt.Fprintf(os.Stderr, "%s Watching for changes. Ctrl-C stops.\n\n", time.Now().Format(time.TimeOnly))
		}
		return c.written
	})
}

// locate finds the subject, and checks the flags that need one.
func (c *runCommand) locate(shared *Shared, cat *catalog.Catalog) (err error) {
	if c.dir == "" {
		if c.dir, err = shared.subjectDir(cat); err != nil {
			return err
		}
	}
	switch {
	case shared.Strict && c.dir == "":
		return errors.New("--strict needs a subject, since only a subject has known gaps. Name one with --fzfa DIR or FZFA_DIR")
	case c.Base == nil:
	case *c.Base == "":
		return errors.New("--base needs a folder")
	case c.dir == "":
		return errors.New("--base needs a subject to compare with. Name one with --fzfa DIR or FZFA_DIR")
	default:
		// A base that does not load blocks nothing, so a mistyped folder must not pass for one.
		if _, err := os.Stat(filepath.Join(*c.Base, cat.Subject.Main)); err != nil {
			return cannotRun{fmt.Errorf("--base is not a checkout: %s has no %s. For a branch, make one with: git worktree add --detach ../base BRANCH",
				*c.Base, cat.Subject.Main)}
		}
	}
	return nil
}

// once loads the subjects, replays the traces and writes the report.
func (c *runCommand) once(ctx context.Context, shared *Shared) error {
	traces, err := c.load(shared)
	if err != nil {
		return err
	}
	cat, err := traces.Catalog()
	if err == nil {
		err = c.locate(shared, cat)
	}
	if err != nil {
		return err
	}
	head, err := shared.open(ctx, "run", cat, c.dir, 1)
	if err != nil {
		return err
	}
	defer head.close()
	if c.Update {
		if traces, err = c.update(ctx, shared, head.Runner, traces); err != nil {
			return err
		}
	}
	if c.Live {
		head.goLive(interp.LiveToo)
	}
	r := head.report
	r.Catalog, r.Whole = traces.Jobs[0].Catalog, len(c.Paths) == 0 || slices.Contains(c.Paths, suite.Builtin)
	if len(traces.Live) > 0 {
		r.LeftOut = []report.Omission{{Name: "live traces", What: report.Plural(len(traces.Live), "live trace") + ", which --live runs"}}
	}
	if r.Results, err = c.replay(ctx, head.Runner, traces.Jobs); err != nil {
		return subjectError(err)
	}
	if err := head.ConfirmAllLive(ctx, r.Results); err != nil {
		return subjectError(err)
	}
	omitExtras(r, c.Paths)
	if c.Base != nil {
		if err := compareWithBase(ctx, shared, head.Live, c.dir, *c.Base, r); err != nil {
			return err
		}
	}
	return shared.finish(r)
}

// update rewrites expects and retires gaps, and returns the traces as they then are.
func (c *runCommand) update(ctx context.Context, shared *Shared, runner interp.Runner, traces *suite.Suite) (*suite.Suite, error) {
	outcome, err := update.Files(ctx, runner, traces.Files, traces.Jobs)
	if err != nil {
		return nil, subjectError(err)
	}
	c.written = outcome.Written
	defer outcome.Summarise(os.Stderr)
	if traces, err = c.load(shared); err != nil {
		return nil, err
	}
	results, err := c.replay(ctx, runner, traces.Jobs)
	if err == nil {
		err = outcome.Retire(ctx, runner, results)
	}
	if err != nil {
		return nil, subjectError(err)
	}
	return c.load(shared)
}

// load reads the traces. Those that stay in Live are left out of the run.
func (c *runCommand) load(shared *Shared) (*suite.Suite, error) {
	loader := suite.NewLoader()
	loader.AllowBare = c.Update
	traces, err := loader.Load(c.Paths)
	if err != nil {
		return nil, err
	}
	if len(traces.Jobs) == 0 {
		return nil, suite.ErrNoTraces
	}
	if dir, _ := shared.subjectDir(traces.Jobs[0].Catalog); c.Live || c.dir == "" && dir == "" {
		traces.Jobs, traces.Live = append(traces.Jobs, traces.Live...), nil
	}
	return traces, nil
}

func (c *runCommand) replay(ctx context.Context, runner interp.Runner, jobs []interp.Job) ([]*interp.Result, error) {
	if c.Update {
		return update.Replay(ctx, runner, jobs)
	}
	return runner.Run(ctx, jobs, interp.Setup{})
}
