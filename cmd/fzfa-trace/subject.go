package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/suite"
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

// subjectDir returns the folder of the package to test, or "" if that is fzfa and there is none.
func (s *Shared) subjectDir(cat *catalog.Catalog) (string, error) {
	switch {
	case !cat.Foreign:
		return cmp.Or(s.Fzfa, suite.Checkout()), nil
	case s.Fzfa != "" && s.Fzfa != os.Getenv("FZFA_DIR"):
		return s.Fzfa, nil
	}
	for _, dir := range append([]string{suite.FolderWith(cat.Subject.Main)}, s.loadPath()...) {
		if _, err := os.Stat(filepath.Join(dir, cat.Subject.Main)); err == nil {
			return dir, nil
		}
	}
	return "", cannotRun{fmt.Errorf("cannot find %s at or above this folder, or on the load path. Name its folder with --subject or --load-path", cat.Subject.Main)}
}

func (s *Shared) config(cat *catalog.Catalog, dir string) emacs.Config {
	return emacs.Config{
		Emacs: cmp.Or(s.Emacs, "emacs"), Package: cat.Subject, Dir: dir, Models: cat.Models, Workers: s.Jobs, Timeout: s.Timeout,
		LoadPath: s.loadPath(), Native: s.FzfNative,
	}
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
	if setup.Live || plans[0].Trace.Model.Live {
		defer d.wentLive.Do(func() { d.report.Subject = d.Describe() })
	}
	return d.Subject.Replay(ctx, plans, setup)
}
