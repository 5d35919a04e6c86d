package main

import (
	"cmp"
	"os"

	"fzfa-trace/cmd/fzfa-trace/internal/starter"
	"fzfa-trace/interp/suite"
)

type initCommand struct {
	Dir        string `arg:"" optional:"" help:"The fzfa checkout. Default: the nearest at or above this folder."`
	Repository string `placeholder:"OWNER/NAME" help:"The GitHub repository from which the workflow builds fzfa-trace."`
	Ref        string `placeholder:"REF" help:"A tag, a branch or a full commit hash there. Default: its default branch."`
}

func (c *initCommand) Run() error {
	return starter.Init(os.Stdout, cmp.Or(c.Dir, suite.Checkout(), "."), starter.Source{Repository: c.Repository, Ref: c.Ref})
}
