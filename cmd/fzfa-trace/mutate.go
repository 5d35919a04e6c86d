package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

type mutateCommand struct {
	Function []string `xor:"choice" placeholder:"NAME" help:"Functions of the subject. Default: those that its subject block lists."`
	Base     *string  `xor:"choice" placeholder:"DIR" help:"Make faults only in the code that differs from this checkout's."`
	List     bool     `help:"Print the faults without trying them."`
	Seeding
	Cases int `env:"FZFA_FUZZ_CASES" default:"2000" placeholder:"N" help:"How many cases for each model. Default: 2000."`
}

func (c *mutateCommand) Run(ctx context.Context, shared *Shared) error {
	h, chosen, err := chooseModels(nil)
	if err != nil {
		return err
	}
	set, err := c.generate(shared, h)
	if err := errors.Join(err, c.check(c.Cases)); err != nil {
		return err
	}
	if c.List {
		for _, m := range set.Mutants {
			fmt.Println(diag.Harmless(fmt.Sprintf("%s:%d:%d: %s: %s", m.File, m.Line, m.Column, m.Function, m.Change)))
		}
		fmt.Printf("%s.\n", report.Plural(len(set.Mutants), "mutant"))
		return nil
	}
	session, err := shared.openSearch(ctx, "mutate", h)
	if err != nil {
		return err
	}
	defer session.close()
	run := mutate.Run{Runner: session.Runner, Set: set, Models: chosen, Seed: c.Seed, Cases: c.Cases, Steps: c.Steps}
	if run.Replays, err = batchReplays(session.loader); err != nil {
		return err
	}
	bar := newProgress("mutants", len(set.Mutants))
	run.Progress = bar.add
	outcome, err := run.Do(ctx)
	var baseline *mutate.BaselineError
	if bar.done(); errors.As(err, &baseline) && !baseline.Reloaded {
		fmt.Fprintln(os.Stderr, "fzfa-trace:", diag.Harmless(err.Error()))
		return errFailed
	}
	if err != nil {
		return subjectError(err)
	}
	session.report.Mutation, session.report.Missing = outcome, missingSeams(session.Subject, run.Models)
	for _, spot := range set.Unmutated {
		session.report.LeftOut = append(session.report.LeftOut, report.Omission{Name: "a change", What: "a change that has no mutant: " + spot.String()})
	}
	if err = shared.finish(session.report); outcome.Untried > 0 {
		return context.Canceled
	}
	return err
}

func (c *mutateCommand) generate(shared *Shared, h home) (*mutate.Set, error) {
	dir, err := shared.subjectDir(h.Catalog)
	if err != nil {
		return nil, err
	}
	if dir == "" {
		return nil, errors.New("mutate needs a subject to make faults in. Name one with --fzfa DIR or FZFA_DIR")
	}
	if c.Base != nil {
		if *c.Base == "" {
			return nil, errors.New("--base needs a folder")
		}
		diff, err := readDiff(*c.Base, dir, h.Subject)
		if err != nil {
			return nil, err
		}
		return diff.Generate(), nil
	}
	source, err := readSource(dir, h.Subject)
	if err != nil {
		return nil, err
	}
	for i, name := range c.Function {
		c.Function[i] = strings.TrimSpace(name)
	}
	if len(c.Function)+len(h.Subject.Functions) == 0 {
		return nil, errors.New("name some functions with --function, or with functions in the subject block")
	}
	return source.Generate(c.Function, h.Subject.Functions, h.Subject.Bindings)
}

// missingSeams lists what the subject lacks for some step of the models.
func missingSeams(subject interp.Subject, of []*models.Model) []string {
	var needs []string
	for _, model := range of {
		needs = append(needs, model.Needs...)
		for _, verb := range model.Verbs {
			if !verb.Private {
				needs = append(needs, verb.Needs...)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(subject.Lacks(needs))))
}

// batchReplays returns the built-in traces and the user's, without the slow ones.
func batchReplays(loader *suite.Loader) ([]interp.Job, error) {
	traces, err := loader.Load(nil)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(traces.Jobs, func(job interp.Job) bool { return job.Trace.Model.OptIn }), nil
}
