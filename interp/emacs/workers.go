package emacs

import (
	"context"
	"sync"
)

// workers is the workers of one kind, which it starts as they are needed.
type workers struct {
	launch func(context.Context) (*worker, error)
	// idle holds the workers that wait, and vacancies a token for each that may yet be started.
	idle      chan *worker
	vacancies chan struct{}
	// failures carries the errors of workers that start in the background.
	failures chan error
	starting sync.WaitGroup
	lifetime context.Context
	end      context.CancelFunc
}

// newWorkers returns a workers with nobody at work yet.
func newWorkers(size int, launch func(context.Context) (*worker, error)) *workers {
	c := &workers{launch: launch, idle: make(chan *worker, size), vacancies: make(chan struct{}, size), failures: make(chan error, size)}
	c.lifetime, c.end = context.WithCancel(context.Background())
	for range size {
		c.vacancies <- struct{}{}
	}
	return c
}

// startOne fills, in the background, a vacancy that the caller has taken.
func (c *workers) startOne() {
	c.starting.Go(func() {
		if w, err := c.launch(c.lifetime); err != nil {
			c.failures <- err
		} else {
			c.idle <- w
		}
	})
}

// borrow takes the first worker to come free, so that short work never waits for an Emacs to start.
func (c *workers) borrow(ctx context.Context) (*worker, error) {
	for {
		vacancies := c.vacancies
		if len(c.idle) > 0 {
			vacancies = nil
		}
		select {
		case w := <-c.idle:
			return w, nil
		case <-vacancies:
			c.startOne()
		case err := <-c.failures:
			c.vacancies <- struct{}{}
			return nil, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// acquire returns a worker, and the function to call when done with it, saying whether it still lives.
func (c *workers) acquire(ctx context.Context, fresh bool) (*worker, func(alive bool), error) {
	if fresh {
		w, err := c.launch(ctx)
		return w, func(alive bool) {
			if alive {
				w.stop()
			}
		}, err
	}
	w, err := c.borrow(ctx)
	return w, func(alive bool) {
		if alive {
			c.idle <- w
		} else {
			c.vacancies <- struct{}{}
		}
	}, err
}

// dismiss stops every worker. None may be on loan.
func (c *workers) dismiss() {
	c.end()
	c.starting.Wait()
	var stopping sync.WaitGroup
	for len(c.idle) > 0 {
		w := <-c.idle
		stopping.Go(func() { w.stop() })
	}
	stopping.Wait()
}
