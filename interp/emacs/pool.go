package emacs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models/value"
)

// Pool is an interp.Subject made of workers, which it starts as they are needed.
type Pool struct {
	launcher
	emacsVersion string
	unfit        value.Value
	// missing says of each need that has been asked about whether it is unmet.
	missing     sync.Map
	batch, live *workers
	// wentLive is true once a terminal has been asked for.
	wentLive atomic.Bool
}

// Open loads the subject. Eager is how many workers to start at once, for work that will need them all.
func Open(ctx context.Context, config Config, eager int) (*Pool, error) {
	config, err := config.resolved()
	if err != nil {
		return nil, err
	}
	p := &Pool{launcher: launcher{config: config}}
	if p.sources, err = copySources(config); err != nil {
		return nil, err
	}
	p.batch, p.live = newWorkers(config.Workers, p.launchBatch), newWorkers(config.Workers, p.launchLive)
	for i := range max(1, min(eager, config.Workers)) {
		if <-p.batch.vacancies; i > 0 {
			p.batch.startOne()
		}
	}
	first, err := p.launch(ctx, batchJob, p.needs()...)
	if err != nil {
		p.Close()
		return nil, err
	}
	p.emacsVersion, p.unfit = first.emacsVersion, first.unfit
	p.missing.Store("", false)
	for _, need := range p.needs() {
		p.missing.Store(need, slices.ContainsFunc(first.missing.Items(), value.Text(p.sources.bindings.name(need)).Equal))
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
		lacking, known := p.missing.Load(need)
		if !known {
			lacking, _ = p.missing.LoadOrStore(need, p.ask(need))
		}
		if lacking == true {
			missing = append(missing, need)
		}
	}
	return missing
}

// ask reports whether a need of a catalog's is unmet. If no worker can say, the next replay will tell why.
func (p *Pool) ask(need string) bool {
	w, release, err := p.batch.acquire(p.batch.lifetime, false)
	if err != nil {
		return true
	}
	w.request = append(sexp.Append(w.request[:0], value.List(value.Word("hello"), value.Texts(p.sources.bindings.name(need)))), '\n')
	reply, _, _ := w.exchange(p.batch.lifetime, loadTimeout)
	defer release(reply != nil)
	w.reader.Reset(reply)
	missing := w.reader.Value().Get("missing")
	return !missing.Equal(value.List())
}

// Replay implements interp.Subject.
func (p *Pool) Replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	if len(plans) > 1 && (setup.Live || plans[0].Trace.Model.Live) {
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
	if model.Live || setup.Live {
		workers = p.live
		p.wentLive.Store(true)
	}
	w, release, err := workers.acquire(ctx, setup.Fresh)
	if err != nil {
		return nil, nil, err
	}
	w.request = w.given.appendReplay(w.request[:0], plans, setup)
	reply, crash, err := w.exchange(ctx, cmp.Or(setup.Timeout, p.config.Timeout)+time.Duration(len(w.request))*timePerByte)
	defer release(reply != nil)
	if reply == nil {
		return nil, crash, err
	}
	if bytes.HasPrefix(reply, []byte(`"`)) {
		w.reader.Reset(reply)
		return nil, nil, refusal(p.sources.inUsersTerms(w.reader.Value().Text()))
	}
	observations, err := w.readObservations(reply, plans, cmp.Or(setup.Buffers, &interp.Buffers{}))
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
