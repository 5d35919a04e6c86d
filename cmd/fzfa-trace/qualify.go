package main

import (
	"context"
	"slices"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/interp"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/models"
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
	} else {
		session.omitModels(chosen)
	}
	qualifier := qualify.Qualifier{Runner: session.Runner, Models: chosen, Witness: session.loader.Witness}
	if slices.ContainsFunc(chosen, func(m *models.Model) bool { return m.AlsoLive }) {
		if qualifier.Live = len(session.Subject.Lacks([]string{models.Module})) == 0; !qualifier.Live {
			session.report.LeftOut = append(session.report.LeftOut, report.Wanting("the comparison with real surroundings", models.Module))
		}
	}
	outcome, err := qualifier.Run(ctx)
	if err != nil {
		return subjectError(err)
	}
	if session.report.Qualification = outcome; qualifier.Live {
		session.goLive(interp.LiveAlike)
	}
	if err := c.keep(ctx, session, outcome.Campaign, generatedOrigin(outcome.Campaign)); err != nil {
		return err
	}
	return shared.finish(session.report)
}
