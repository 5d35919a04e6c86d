// Package emacs runs a subject in long-lived batch Emacs workers, through an embedded Elisp adapter.
// docs/adapter.md describes the protocol.
package emacs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// DefaultTimeout is how long a subject may take over one trace, or one batch of generated ones.
const DefaultTimeout = 10 * time.Second

// Config says what to run.
type Config struct {
	// Emacs is the program, and Dir the folder that holds fzfa.el.
	Emacs, Dir string
	Models     []*models.Model
	// Workers is the most Emacs processes to run at once.
	Workers int
	Timeout time.Duration
}

// Pool is an interp.Subject made of workers, which it starts as they are needed.
type Pool struct {
	launcher
	emacsVersion string
	missing      map[string]bool
	layouts      map[*models.Model]layout
	// idle holds the workers that wait, and vacancies a token for each that may yet be started.
	idle      chan *worker
	vacancies chan struct{}
	// failures carries the errors of workers that start in the background.
	failures chan error
	starting sync.WaitGroup
	lifetime context.Context
	end      context.CancelFunc
}

// Open loads the subject. Eager is how many workers to start at once, for work that will need them all.
func Open(ctx context.Context, config Config, eager int) (*Pool, error) {
	program, err := exec.LookPath(config.Emacs)
	if err != nil {
		return nil, fmt.Errorf("cannot find Emacs: %w. Install Emacs 29.1 or later, or name it with --emacs", err)
	}
	if config.Emacs, err = filepath.Abs(program); err != nil {
		return nil, err
	}
	config.Workers, config.Timeout = max(1, config.Workers), cmp.Or(config.Timeout, DefaultTimeout)
	p := &Pool{
		launcher: launcher{config: config}, missing: map[string]bool{}, layouts: map[*models.Model]layout{},
		idle: make(chan *worker, config.Workers), vacancies: make(chan struct{}, config.Workers), failures: make(chan error, config.Workers),
	}
	if p.sources, err = copySources(config.Dir); err != nil {
		return nil, err
	}
	p.lifetime, p.end = context.WithCancel(context.WithoutCancel(ctx))
	for i := 1; i < config.Workers; i++ {
		if i < eager {
			p.startOne()
		} else {
			p.vacancies <- struct{}{}
		}
	}
	if err := p.greet(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Pool) greet(ctx context.Context) error {
	first, hello, err := p.launch(ctx)
	if err != nil {
		return err
	}
	p.idle <- first
	p.emacsVersion = hello.emacsVersion
	for _, need := range hello.missing.Items() {
		p.missing[need.Text()] = true
	}
	for _, model := range p.config.Models {
		if p.layouts[model], err = layoutOf(model, hello.fields.Get(model.Name)); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pool) startOne() {
	p.starting.Go(func() {
		if w, _, err := p.launch(p.lifetime); err != nil {
			p.failures <- err
		} else {
			p.idle <- w
		}
	})
}

// borrow takes the first worker to come free, so that short work never waits for an Emacs to start.
func (p *Pool) borrow(ctx context.Context) (*worker, error) {
	for {
		vacancies := p.vacancies
		if len(p.idle) > 0 {
			vacancies = nil
		}
		select {
		case w := <-p.idle:
			return w, nil
		case <-vacancies:
			p.startOne()
		case err := <-p.failures:
			p.vacancies <- struct{}{}
			return nil, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Close stops every worker. No Replay may be under way.
func (p *Pool) Close() {
	p.end()
	p.starting.Wait()
	for len(p.idle) > 0 {
		(<-p.idle).stop()
	}
}

// Describe implements interp.Subject.
func (p *Pool) Describe() string {
	return fmt.Sprintf("fzfa %s in %s, under Emacs %s", p.sources.version, p.config.Dir, p.emacsVersion)
}

// Lacks implements interp.Subject.
func (p *Pool) Lacks(needs []string) []string {
	var missing []string
	for _, need := range needs {
		if p.missing[need] {
			missing = append(missing, need)
		}
	}
	return missing
}

// Replay implements interp.Subject.
func (p *Pool) Replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	observations, accident, err := p.attempt(ctx, plans, setup)
	switch {
	case err != nil || accident == nil:
		return observations, err
	case len(plans) == 1 && accident.Fatal():
		return []interp.Observation{{Accident: accident}}, nil
	case len(plans) == 1:
		observations[0].Accident = accident
		return observations, nil
	}
	// Nothing says which plan was to blame, so each is replayed by itself.
	observations = nil
	for i := range plans {
		one, err := p.Replay(ctx, plans[i:i+1], setup)
		if err != nil {
			return nil, err
		}
		if observations = append(observations, one...); one[0].Accident.Fatal() {
			break
		}
	}
	return observations, nil
}

func (p *Pool) attempt(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, *interp.Accident, error) {
	w, release, err := p.acquire(ctx, setup.Fresh)
	if err != nil {
		return nil, nil, err
	}
	w.request = appendReplay(w.request[:0], plans, setup)
	reply, accident, err := w.exchange(ctx, cmp.Or(setup.Timeout, p.config.Timeout))
	defer release(reply != nil)
	if reply == nil {
		return nil, accident, err
	}
	if bytes.HasPrefix(reply, []byte(`"`)) {
		w.reader.Reset(reply)
		return nil, nil, refusal(w.reader.Value().Text())
	}
	observations, err := readObservations(&w.reader, reply, p.layouts[plans[0].Trace.Model], plans)
	return observations, accident, err
}

// refusal is the error for a worker's reason not to answer.
func refusal(reason string) error {
	if _, why, found := strings.Cut(reason, "Cannot load the definition"); found {
		return fmt.Errorf("%w%s", interp.ErrDefinition, why)
	}
	return errors.New(reason)
}

// acquire returns a worker, and the function to call when done with it, saying whether it still lives.
func (p *Pool) acquire(ctx context.Context, fresh bool) (*worker, func(alive bool), error) {
	if fresh {
		w, _, err := p.launch(ctx)
		return w, func(alive bool) {
			if alive {
				w.stop()
			}
		}, err
	}
	w, err := p.borrow(ctx)
	return w, func(alive bool) {
		if alive {
			p.idle <- w
		} else {
			p.vacancies <- struct{}{}
		}
	}, err
}
