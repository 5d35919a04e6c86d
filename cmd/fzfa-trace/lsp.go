package main

import (
	"context"
	"errors"
	"io"
	"os"

	"fzfa-trace/cmd/fzfa-trace/internal/lsp"
)

type lspCommand struct {
	Stdio bool `hidden:"" help:"Some editors always pass this. There is no other transport."`
}

func (*lspCommand) Run(ctx context.Context) error {
	err := lsp.Serve(ctx, struct {
		io.ReadCloser
		io.Writer
	}{os.Stdin, os.Stdout})
	if errors.Is(err, lsp.ErrNoShutdown) {
		return errFailed // The protocol asks for status 1.
	}
	return err
}
