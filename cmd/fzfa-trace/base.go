package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/models/all"
	"fzfa-trace/traces"
)

// compareWithBase adds to a report how the checkout in dir differs. That it cannot be run is news, and no error.
func compareWithBase(ctx context.Context, shared *Shared, live interp.LiveMode, head, dir string, r *report.Report) error {
	r.SinceBase = catalog.Compare(catalogOf(dir), r.Catalog)
	r.BaseError = replayOnBase(ctx, shared, live, dir, r)
	if r.Reach, r.ReachError = followChanges(ctx, shared, head, dir, r); r.ReachError != nil {
		_, r.Unreadable = readSource(head, r.Catalog.Subject)
	}
	return ctx.Err()
}

// followChanges finds what the report's traces ran of the code that differs from the base's.
func followChanges(ctx context.Context, shared *Shared, head, base string, r *report.Report) (*mutate.Reach, error) {
	diff, err := readDiff(base, head, r.Catalog.Subject)
	if err != nil {
		return nil, err
	}
	return diff.Follow(ctx, r.Results, func(overlay map[string][]byte) (interp.Runner, func(), error) {
		config := shared.config(r.Catalog, head)
		config.Overlay = overlay
		pool, err := emacs.Open(ctx, config, 1)
		if err != nil {
			return interp.Runner{}, nil, fmt.Errorf("with probes in it: %w", err)
		}
		return interp.Runner{Subject: pool, Strict: shared.Strict, Jobs: shared.Jobs}, pool.Close, nil
	})
}

func readDiff(base, head string, described models.Package) (*mutate.Diff, error) {
	before, err := readSource(base, described)
	if err != nil {
		return nil, err
	}
	after, err := readSource(head, described)
	if err != nil {
		return nil, err
	}
	return mutate.Compare(before, after), nil
}

func readSource(dir string, described models.Package) (*mutate.Source, error) {
	contents, err := described.Read(dir)
	if err != nil {
		return nil, cannotRun{fmt.Errorf("cannot load %s: %w", described.Feature, err)}
	}
	return mutate.Parse(dir, contents)
}

// catalogOf returns the catalog of another checkout. If it has none that can be read, that is the built-in one,
// against which every block of the user's shows as new.
func catalogOf(checkout string) *catalog.Catalog {
	library := catalog.NewLibrary(traces.FS, all.Models)
	root, _ := filepath.Abs(checkout)
	dir := filepath.Join(root, suite.DefaultDir)
	// A base is often checked out inside the head, whose catalog is then the nearest.
	if files := catalog.Nearest(dir); len(files) > 0 && strings.HasPrefix(files[0], root+string(filepath.Separator)) {
		if own, _ := library.For(dir); own != nil {
			return own
		}
	}
	builtin, _ := library.For("")
	return builtin
}

func replayOnBase(ctx context.Context, shared *Shared, live interp.LiveMode, dir string, r *report.Report) error {
	base, err := shared.open(ctx, "run", r.Catalog, dir, 1)
	if err != nil {
		return err
	}
	defer base.close()
	base.Live = live
	var jobs []interp.Job
	for _, result := range r.Results {
		jobs = append(jobs, interp.Job{Trace: result.Trace, Catalog: result.Catalog})
	}
	results, err := base.Run(ctx, jobs, interp.Setup{})
	if err == nil {
		r.Base, r.BaseSubject = results, base.report.Subject
	}
	return err
}
