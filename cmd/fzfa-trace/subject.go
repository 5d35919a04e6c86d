package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models/all"
)

// LiveFlags say what a live trace runs with.
type LiveFlags struct {
	FzfNative string   `placeholder:"DIR" help:"The folder of a real fzf-native, for live traces and real commands. Default: a scripted scorer."`
	LoadPath  []string `sep:"none" placeholder:"DIR" help:"A folder of Emacs libraries, such as Vertico, Ivy or Helm. May be repeated. Default: those in $$FZFA_TRACE_LOAD_PATH."`
}

func (f *LiveFlags) loadPath() []string {
	if len(f.LoadPath) > 0 {
		return f.LoadPath
	}
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("FZFA_TRACE_LOAD_PATH")), func(dir string) bool { return dir == "" })
}

// words spells the flags that were given.
func (f *LiveFlags) words() []string {
	var words []string
	if f.FzfNative != "" {
		words = append(words, "--fzf-native", f.FzfNative)
	}
	for _, dir := range f.LoadPath {
		words = append(words, "--load-path", dir)
	}
	return words
}

// openSubject loads the fzfa in dir, and returns it with the function that stops its Emacs processes.
func (s *Shared) openSubject(ctx context.Context, dir string, eager int) (interp.Subject, func(), error) {
	pool, err := emacs.Open(ctx, emacs.Config{
		Emacs: cmp.Or(s.Emacs, "emacs"), Package: suite.BuiltIn().Subject, Dir: dir, Models: all.Models, Workers: s.Jobs, Timeout: s.Timeout,
		LoadPath: s.loadPath(), Native: s.FzfNative,
	}, eager)
	if err != nil {
		return nil, nil, err
	}
	return pool, pool.Close, nil
}

// described keeps a report's account of a subject true: that gains a scorer with the first live trace.
type described struct {
	interp.Subject
	report   *report.Report
	wentLive sync.Once
}

func describedIn(r *report.Report, subject interp.Subject) interp.Subject {
	r.Subject, r.Lacks = subject.Describe(), subject.Lacks
	return &described{Subject: subject, report: r}
}

func (d *described) Replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	if plans[0].Trace.Model.Live {
		defer d.wentLive.Do(func() { d.report.Subject = d.Describe() })
	}
	return d.Subject.Replay(ctx, plans, setup)
}
