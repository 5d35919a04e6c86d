package main

import (
	"context"

	"fzfa-trace/interp/qualify"
)

type qualifyCommand struct {
	Model []string `placeholder:"M" help:"Some of the models that doc lists. Default: all."`
	Keeping
}

func (c *qualifyCommand) Run(ctx context.Context, shared *Shared) error {
	h, chosen, err := chooseModels(c.Model)
	if err != nil {
		return err
	}
	session, err := shared.openSearch(ctx, "qualify", h)
	if err != nil {
		return err
	}
	defer session.close()
	if len(c.Model) == 0 {
		chosen = session.suppliedModels()
	}
	session.omitModels(chosen)
	qualifier := qualify.Qualifier{Runner: session.Runner, Models: chosen, Witness: session.loader.Witness}
	outcome, err := qualifier.Run(ctx)
	if err != nil {
		return subjectError(err)
	}
	session.report.Qualification = outcome
	if err := c.keep(ctx, session, outcome.Campaign, generatedOrigin(outcome.Campaign)); err != nil {
		return err
	}
	return shared.finish(session.report)
}
