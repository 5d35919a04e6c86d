package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"

	"fzfa-trace/cmd/fzfa-trace/internal/fzfaformat"
	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
)

// Seeding holds the flags that decide what a generated case is.
type Seeding struct {
	Seed  uint64 `env:"FZFA_FUZZ_SEED" default:"1" placeholder:"N" help:"The seed. Default: 1."`
	Steps int    `env:"FZFA_FUZZ_STEPS" default:"40" placeholder:"N" help:"The most steps in a case. Default: 40."`
}

const maxGeneratedSteps = 10_000

func (s Seeding) check(cases int) error {
	if s.Steps < 1 || s.Steps > maxGeneratedSteps || cases < 1 {
		return errors.New("--steps must be from 1 to 10000, and a number of cases at least 1")
	}
	return nil
}

type genCommand struct {
	Model string `required:"" placeholder:"M" help:"One of the models that doc lists."`
	Seeding
	Cases int `env:"FZFA_FUZZ_CASES" default:"1" placeholder:"N" help:"How many cases. Default: 1."`
	Case  int `default:"1" placeholder:"N" help:"The first case. Default: 1."`

	Portable bool `help:"Stay within what export can write."`
}

func (c *genCommand) Run(ctx context.Context) error {
	_, chosen, err := chooseModels([]string{c.Model})
	if err := errors.Join(err, c.check(min(c.Cases, c.Case))); err != nil {
		return err
	}
	model, out := chosen[0], bufio.NewWriter(os.Stdout)
	if c.Portable {
		if model, err = fzfaformat.Portable(model, c.Steps); err != nil {
			return err
		}
	}
	generator := search.NewGenerator(model, interp.NewPlanner(model, nil))
	for number := c.Case; number-c.Case < c.Cases && ctx.Err() == nil; number++ {
		plan, err := generator.Case(c.Seed, number, c.Steps)
		if err != nil {
			return err
		}
		trace, err := search.Present(model, plan.Steps)
		if err != nil {
			return err
		}
		if trace.Name = fmt.Sprintf("%s, seed %d, case %d", model.Name, c.Seed, number); number > c.Case {
			fmt.Fprintln(out)
		}
		if _, err := out.Write(dsl.Print(trace)); err != nil {
			return err
		}
	}
	return errors.Join(out.Flush(), ctx.Err())
}
