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

// batcher replays the cases of one model for one goroutine, in batches, and keeps their tally.
type batcher struct {
	replayer *interp.Replayer
	setup    interp.Setup
	tally    *Tally
	// complete is true if the subject lacks nothing that the model can need.
	complete bool

	plans   []*interp.Plan
	numbers []int
	frames  int
}

// newBatcher needs a setup with buffers, which the batchers of one goroutine may share.
func newBatcher(runner interp.Runner, model *models.Model, setup interp.Setup) *batcher {
	l := &batcher{replayer: runner.Replayer(model), setup: setup, tally: newTally(model)}
	l.complete, l.tally.MissingFields = runner.Live == interp.ScriptedOnly && len(l.replayer.Lacks(model.AllNeeds())) == 0, l.replayer.MissingFields()
	l.replayer.Buffers = setup.Buffers
	l.replayer.Trim()
	return l
}

func (l *batcher) add(ctx context.Context, number int, plan *interp.Plan) error {
	var missing []string
	if !l.complete {
		missing = l.replayer.Missing(plan)
	}
	if len(missing) > 0 {
		l.tally.skip(missing)
	} else {
		l.plans, l.numbers = append(l.plans, plan), append(l.numbers, number)
	}
	if l.frames += len(plan.Frames); l.frames < batchFrames && !l.tally.Model.OptIn {
		return nil
	}
	return l.flush(ctx)
}

func (l *batcher) flush(ctx context.Context) error {
	trials, err := l.replayer.Replay(ctx, l.plans, l.setup)
	l.setup.Buffers.Reset()
	for i, trial := range trials {
		if l.tally.add(l.numbers[i], trial); trial.Failure == nil {
			continue
		}
		// The tally may have kept this plan and its history.
		*l.setup.Buffers = interp.Buffers{}
		if trial.Failure.Crash.Fatal() {
			err = errFatal
		}
	}
	clear(l.plans)
	l.plans, l.numbers, l.frames = l.plans[:0], l.numbers[:0], 0
	return err
}
