package mutate

import (
	"context"
	"slices"
	"sync"

	"fzfa-trace/interp"
)

// Reach is what some traces ran of a Diff.
type Reach struct {
	// Functions counts those that changed.
	Functions int
	// Unreached has the changed functions and branches that no trace came to. Others is as in the Diff.
	Unreached, Others []Spot
	// Unmeasured counts the traces of which it is not known what they ran: they cost the subject its Emacs, or went otherwise with probes.
	Unmeasured int

	functions []*probed
	// hits has the probes that went off in the order that each result shows.
	hits map[*interp.Result][]int
}

// Opener starts the subject with other contents for some of its files. It also returns the function that stops it.
type Opener func(overlay map[string][]byte) (interp.Runner, func(), error)

// Follow replays the traces of some results on a copy of the subject that has probes in it. It changes no result.
func (d *Diff) Follow(ctx context.Context, results []*interp.Result, open Opener) (*Reach, error) {
	r := &Reach{Functions: len(d.functions), Others: d.Others, functions: d.probe(), hits: map[*interp.Result][]int{}}
	if r.Functions == 0 {
		return r, nil
	}
	runner, stop, err := open(overlay(r.functions))
	if err != nil {
		return nil, err
	}
	defer stop()
	all := &recorder{Subject: runner.Subject, hit: map[int]bool{}}
	runner.Subject = all
	results = slices.DeleteFunc(slices.Clone(results), func(result *interp.Result) bool { return len(result.Missing) > 0 })
	r.Unmeasured = len(results)
	results = slices.DeleteFunc(results, lost)
	var jobs []interp.Job
	for _, result := range results {
		jobs = append(jobs, interp.Job{Trace: result.Trace, Catalog: result.Catalog})
	}
	again, err := runner.Run(ctx, jobs, interp.Setup{})
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		if again[i].Status == result.Status && !lost(again[i]) {
			r.hits[result] = again[i].Probes
			r.Unmeasured--
		}
	}
	for _, function := range r.functions {
		r.Unreached = append(r.Unreached, function.unreached(all.hit)...)
	}
	return r, nil
}

// lost is true if the probes went with the Emacs.
func lost(result *interp.Result) bool { return result.Failure != nil && result.Failure.Crash.Fatal() }

// In lists the changed functions that ran in a result's trace, first those in which a change itself ran.
// If that is not known, it lists them all.
func (r *Reach) In(result *interp.Result) []Spot {
	probes, known := r.hits[result]
	hit := map[int]bool{}
	for _, number := range probes {
		hit[number] = true
	}
	var changes, rest []Spot
	for _, p := range r.functions {
		switch at, ran := p.firstRun(hit); {
		case !known:
			rest = append(rest, p.spot(at, "changed, and may have run"))
		case ran && p.borrowed[at] != "":
			changes = append(changes, p.spot(at, "this ran"))
		case ran:
			changes = append(changes, p.spot(at, "changed here, and this ran"))
		case hit[p.number[p.steps[0]]]:
			rest = append(rest, p.spot(at, "ran, but not as far as this change"))
		}
	}
	return append(changes, rest...)
}

// recorder is a subject that notes every probe that goes off, in any order of any trace.
type recorder struct {
	interp.Subject
	mutex sync.Mutex
	hit   map[int]bool
}

func (r *recorder) Replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	observations, err := r.Subject.Replay(ctx, plans, setup)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, observation := range observations {
		for _, number := range observation.Probes {
			r.hit[number] = true
		}
	}
	return observations, err
}
