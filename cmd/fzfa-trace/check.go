package main

import (
	"fmt"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/interp/suite"
)

type checkCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files and folders. Default: the built-in traces and traces/."`
}

func (c *checkCommand) Run() error {
	loader := suite.NewLoader()
	traces, err := loader.Load(c.Paths)
	if err == nil {
		err = loader.CheckWitnesses(traces)
	}
	if err != nil {
		return err
	}
	fmt.Printf("No errors in %s, in %s.\n", report.Plural(len(traces.Jobs)+len(traces.Live), "trace"), report.Plural(len(traces.Files), "file"))
	return nil
}
