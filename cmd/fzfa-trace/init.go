package main

import (
	"os"

	"fzfa-trace/cmd/fzfa-trace/internal/starter"
)

type initCommand struct {
	Dir string `arg:"" default:"." help:"The fzfa checkout. Default: this folder."`
}

func (c *initCommand) Run() error { return starter.Init(os.Stdout, c.Dir) }
