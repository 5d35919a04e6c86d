package search

import (
	"context"
	"errors"

	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// errFatal ends a search whose subject has hung or died, since each further case could cost a timeout.
var errFatal = errors.New("the subject hung or died")

// batchFrames is about how many observations one request to the subject holds.
const batchFrames = 4000

// lane replays the cases of one model for one goroutine, in batches, and keeps their tally.
type lane struct {
	bench *interp.Bench
	setup interp.Setup
	tally *Tally
	// complete is true if the subject lacks nothing that the model can need.
	complete bool

	plans   []*interp.Plan
	numbers []int
	frames  int
}

func newLane(lab interp.Lab, model *models.Model, setup interp.Setup) *lane {
	l := &lane{bench: lab.Bench(model), setup: setup, tally: newTally(model)}
	l.complete, l.tally.BlindFields = len(l.bench.Lacks(interp.Needs(model))) == 0, l.bench.BlindFields()
	return l
}

func (l *lane) add(ctx context.Context, number int, plan *interp.Plan) error {
	if !l.complete {
		if missing := l.bench.Missing(plan); len(missing) > 0 {
			l.tally.skip(missing)
			return nil
		}
	}
	l.plans, l.numbers, l.frames = append(l.plans, plan), append(l.numbers, number), l.frames+len(plan.Frames)
	if l.frames < batchFrames && !l.tally.Model.OptIn {
		return nil
	}
	return l.flush(ctx)
}

func (l *lane) flush(ctx context.Context) error {
	trials, err := l.bench.Replay(ctx, l.plans, l.setup)
	for i, trial := range trials {
		l.tally.add(l.numbers[i], trial)
		if trial.Failure == nil {
			l.bench.Recycle(trial.Plan)
		} else if trial.Failure.Accident.Fatal() {
			err = errFatal
		}
	}
	clear(l.plans)
	l.plans, l.numbers, l.frames = l.plans[:0], l.numbers[:0], 0
	return err
}
