package main

import (
	"os"

	"fzfa-trace/examples"
)

type initCommand struct {
	Dir string `arg:"" default:"." help:"The fzfa checkout. Default: this folder."`
}

func (c *initCommand) Run() error { return examples.Init(os.Stdout, c.Dir) }
