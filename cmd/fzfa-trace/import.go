package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"fzfa-trace/cmd/fzfa-trace/internal/fzfaformat"
	"fzfa-trace/dsl"
	"fzfa-trace/interp/suite"
)

type importCommand struct {
	File string `arg:"" help:"A file in fzfa's trace format 1 or failure artifact format 1."`
}

func (c *importCommand) Run() error {
	file, err := os.Open(c.File)
	if err != nil {
		return suite.Unreadable(err)
	}
	data, err := io.ReadAll(io.LimitReader(file, fzfaformat.MaxSize+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return suite.Unreadable(err)
	}
	trace, err := fzfaformat.Import(data)
	if err != nil {
		return fmt.Errorf("%s:%w", c.File, err)
	}
	_, err = os.Stdout.Write(dsl.Print(trace))
	return err
}
