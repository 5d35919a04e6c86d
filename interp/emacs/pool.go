// Package emacs runs a subject in long-lived Emacs workers, through an embedded Elisp adapter.
// They are batch processes, except that a live model's run in pseudo-terminals.
// docs/adapter.md describes the protocol.
package emacs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"fzfa-trace/interp"
)

// Pool is an interp.Subject made of workers, which it starts as they are needed.
type Pool struct {
	launcher
	emacsVersion string
	missing      map[string]bool
	batch, live  *workers
	// wentLive is true once a terminal has been asked for.
	wentLive atomic.Bool
}

// Open loads the subject. Eager is how many workers to start at once, for work that will need them all.
func Open(ctx context.Context, config Config, eager int) (*Pool, error) {
	config, err := config.resolved()
	if err != nil {
		return nil, err
	}
	p := &Pool{launcher: launcher{config: config}, missing: map[string]bool{}}
	if p.sources, err = copySources(config); err != nil {
		return nil, err
	}
	p.batch, p.live = newWorkers(config.Workers, p.launchBatch), newWorkers(config.Workers, p.launchLive)
	for i := range max(1, min(eager, config.Workers)) {
		if <-p.batch.vacancies; i > 0 {
			p.batch.startOne()
		}
	}
	first, err := p.launchBatch(ctx)
	if err != nil {
		p.Close()
		return nil, err
	}
	p.emacsVersion = first.emacsVersion
	for _, need := range first.missing.Items() {
		p.missing[need.Text()] = true
	}
	p.batch.idle <- first
	return p, nil
}

// Close stops every worker. No Replay may be under way.
func (p *Pool) Close() {
	p.batch.dismiss()
	p.live.dismiss()
}

// Describe implements interp.Subject. Once a live trace has been replayed, it also names the scorer of those.
func (p *Pool) Describe() string {
	tested := fmt.Sprintf("%s %s in %s, under Emacs %s", p.config.Package.Feature, p.sources.version, p.config.Dir, p.emacsVersion)
	switch {
	case !p.wentLive.Load() || p.config.Package.Native == "":
		return tested
	case p.config.Native == "":
		return tested + ", live with the scripted scorer"
	default:
		return tested + ", live with the " + p.config.Package.Native + " in " + p.config.Native
	}
}

// Lacks implements interp.Subject.
func (p *Pool) Lacks(needs []string) []string {
	var missing []string
	for _, need := range needs {
		if p.missing[p.sources.bindings.name(need)] {
			missing = append(missing, need)
		}
	}
	return missing
}

// Replay implements interp.Subject.
func (p *Pool) Replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	if len(plans) > 1 && plans[0].Trace.Model.Live {
		return p.replayEach(ctx, plans, setup)
	}
	observations, crash, err := p.attempt(ctx, plans, setup)
	switch {
	case err != nil || crash == nil:
		return observations, err
	case len(plans) == 1 && crash.Fatal():
		return []interp.Observation{{Crash: crash}}, nil
	case len(plans) == 1:
		observations[0].Crash = crash
		return observations, nil
	}
	// Nothing says which plan was to blame.
	return p.replayEach(ctx, plans, setup)
}

// replayEach gives each plan a request, and so a timeout, of its own.
func (p *Pool) replayEach(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	var observations []interp.Observation
	for i := range plans {
		one, err := p.Replay(ctx, plans[i:i+1], setup)
		if err != nil {
			return nil, err
		}
		if observations = append(observations, one...); one[0].Crash.Fatal() {
			break
		}
	}
	return observations, nil
}

// timePerByte extends the timeout for a long request, by 2 s for each megabyte, so that length is never taken for a hang.
const timePerByte = 2 * time.Microsecond

func (p *Pool) attempt(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, *interp.Crash, error) {
	model, workers := plans[0].Trace.Model, p.batch
	if model.Live {
		workers = p.live
		p.wentLive.Store(true)
	}
	w, release, err := workers.acquire(ctx, setup.Fresh)
	if err != nil {
		return nil, nil, err
	}
	w.request = appendReplay(w.request[:0], plans, setup)
	reply, crash, err := w.exchange(ctx, cmp.Or(setup.Timeout, p.config.Timeout)+time.Duration(len(w.request))*timePerByte)
	defer release(reply != nil)
	if reply == nil {
		return nil, crash, err
	}
	if bytes.HasPrefix(reply, []byte(`"`)) {
		w.reader.Reset(reply)
		return nil, nil, refusal(w.reader.Value().Text())
	}
	observations, err := readObservations(&w.reader, reply, w.layouts[model.Name], plans)
	if err == nil && w.terminal != nil {
		err = w.terminal.addSights(model, observations)
	}
	return observations, crash, err
}

// refusal is the error for a worker's reason not to answer.
func refusal(reason string) error {
	if _, why, found := strings.Cut(reason, "Cannot load the definition"); found {
		return fmt.Errorf("%w%s", interp.ErrDefinition, why)
	}
	return errors.New(reason)
}
