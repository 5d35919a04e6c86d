package main

import (
	"cmp"
	"context"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/models/all"
)

// openSubject loads the fzfa in dir, and returns it with the function that stops its Emacs processes.
func (s *Shared) openSubject(ctx context.Context, dir string, eager int) (interp.Subject, func(), error) {
	pool, err := emacs.Open(ctx, emacs.Config{
		Emacs: cmp.Or(s.Emacs, "emacs"), Dir: dir, Models: all.Models, Workers: s.Jobs, Timeout: s.Timeout,
	}, eager)
	if err != nil {
		return nil, nil, err
	}
	return pool, pool.Close, nil
}
