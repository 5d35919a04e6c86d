package main

import (
	"context"
	"errors"
	"fmt"

	"fzfa-trace/interp/search"
)

type exploreCommand struct {
	Model string `required:"" placeholder:"M" help:"One of the models that doc lists."`
	Depth int    `required:"" placeholder:"N" help:"The most steps in an ordering."`
	Keeping
}

const maxDepth = 20

func (c *exploreCommand) Run(ctx context.Context, shared *Shared) error {
	h, chosen, err := chooseModels([]string{c.Model})
	if err != nil {
		return err
	}
	if c.Depth < 1 || c.Depth > maxDepth {
		return errors.New("--depth must be from 1 to 20")
	}
	session, err := shared.openSearch(ctx, "explore", h)
	if err != nil {
		return err
	}
	defer session.close()
	session.omitModels(chosen)
	r, bar := session.report, newProgress("orderings", 0)
	r.Exploration = &search.Exploration{Model: chosen[0], Depth: c.Depth, Progress: bar.add}
	r.Campaign, err = r.Exploration.Run(ctx, session.Runner)
	if bar.done(); err != nil {
		return subjectError(err)
	}
	err = c.keep(ctx, session, r.Campaign, func(f *search.Finding) (string, string) {
		return "explored", fmt.Sprintf("Found in: fzfa-trace explore --model %s --depth %d", c.Model, f.Length)
	})
	if err != nil {
		return err
	}
	return shared.finish(r)
}
