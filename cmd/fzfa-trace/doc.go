package main

import (
	"os"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
)

type docCommand struct {
	Model []string `arg:"" optional:"" help:"Some of the models. Default: all."`
}

func (c *docCommand) Run() error {
	h, chosen, err := chooseModels(c.Model)
	if err != nil {
		return err
	}
	if len(c.Model) == 0 {
		chosen = h.Models
	}
	return report.Reference(os.Stdout, chosen)
}
