package main

import (
	"os"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/models/all"
)

type docCommand struct {
	Model []string `arg:"" optional:"" help:"Some of: ${models}. Default: all."`
}

func (c *docCommand) Run() error {
	if len(c.Model) == 0 {
		c.Model = all.Names()
	}
	chosen, err := chooseModels(c.Model)
	if err != nil {
		return err
	}
	return report.Reference(os.Stdout, chosen)
}
