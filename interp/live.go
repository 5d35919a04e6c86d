package interp

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"fzfa-trace/models"
)

// LiveMode says what becomes of a trace that has passed in scripted surroundings and can run in a terminal too.
type LiveMode int

// The modes.
const (
	// ScriptedOnly leaves it at that.
	ScriptedOnly LiveMode = iota
	// LiveToo replays and judges it in a terminal.
	LiveToo
	// LiveAlike also fails it if the two histories differ, though both keep the contracts.
	LiveAlike
)

// Sighting says whether a failure shows in a terminal. It is empty if that has not been tried.
type Sighting string

// The sightings.
const (
	Confirmed   Sighting = "confirmed"
	Unconfirmed Sighting = "unconfirmed"
	// OnlyLive means that the trace passes in scripted surroundings.
	OnlyLive Sighting = "only-live"
)

// LiveCounts says what came of the trials that were meant to be replayed in a terminal too.
type LiveCounts struct {
	// Stubbed counts those of Ran that the real native module could not have served.
	Ran, Stubbed, Stayed int
}

// Add counts a trial.
func (c *LiveCounts) Add(trial Trial) {
	switch {
	case trial.StayedScripted != "":
		c.Stayed++
	case trial.WentLive && trial.Plan.Terminal.Stub:
		c.Ran, c.Stubbed = c.Ran+1, c.Stubbed+1
	case trial.WentLive:
		c.Ran++
	}
}

// Merge adds other counts.
func (c *LiveCounts) Merge(other LiveCounts) {
	c.Ran, c.Stubbed, c.Stayed = c.Ran+other.Ran, c.Stubbed+other.Stubbed, c.Stayed+other.Stayed
}

// goesLive reports whether the model's plans are meant to be replayed in a terminal too.
func (b *Replayer) goesLive() bool {
	return b.live != ScriptedOnly && b.Model.AlsoLive && b.subject != nil
}

// obstacle says why a plan that runs in batch cannot be replayed in a terminal, and is empty if it can.
func (b *Replayer) obstacle(plan *Plan) string {
	if lacking := b.Lacks(append(slices.Clip(plan.Terminal.Needs), plan.Terminal.Recent)); len(lacking) > 0 {
		return cmp.Or(plan.Terminal.Obstacle, "It needs "+lacking[0]+".")
	}
	return plan.Terminal.Obstacle
}

func (b *Replayer) replayLive(ctx context.Context, plan *Plan, setup Setup) (Trial, error) {
	setup.Live = true
	trials, err := b.replay(ctx, []*Plan{plan}, setup)
	if err != nil {
		return Trial{}, err
	}
	return trials[0], nil
}

// goLive replays in a terminal each trial that has passed and can, and puts any failure there in its place.
func (b *Replayer) goLive(ctx context.Context, trials []Trial, setup Setup) ([]Trial, error) {
	for i, scripted := range trials {
		if scripted.Failure != nil {
			continue
		}
		if trials[i].StayedScripted = b.obstacle(scripted.Plan); trials[i].StayedScripted != "" {
			continue
		}
		live, err := b.replayLive(ctx, scripted.Plan, setup)
		if err != nil {
			return nil, err
		}
		if live.Failure == nil && b.live == LiveAlike {
			live.Failure = disagreement(b.Model, scripted.judged(), live.judged())
		}
		if live.Failure != nil {
			live.Failure.Live, trials[i] = OnlyLive, live
		}
		trials[i].WentLive = true
		if live.Failure != nil && live.Failure.Crash.Fatal() {
			return trials[:i+1], nil
		}
	}
	return trials, nil
}

// judged returns the frames up to any known gap that has ended the trace. The later steps may mean nothing for the subject.
func (v Verdict) judged() []Frame {
	if at := slices.IndexFunc(v.Gaps, func(hit GapHit) bool { return hit.Gap.Ends && !hit.Resolved }); at >= 0 {
		return v.Frames[:v.Gaps[at].Frame+1]
	}
	return v.Frames
}

// disagreement returns the first frame at which two histories of a plan differ in a public field, or nil.
func disagreement(model *models.Model, scripted, live []Frame) *Failure {
	ours, theirs := States(model, scripted), States(model, live)
	for frame := range min(len(ours), len(theirs)) {
		for i, field := range model.Fields {
			if a, b := ours[frame][i], theirs[frame][i]; !field.Private && !a.Equal(b) {
				text := fmt.Sprintf("%s is %s there, and %s in scripted surroundings.", field.Name, b, a)
				return &Failure{Frame: frame, Step: live[frame].Step, Crash: &Crash{Kind: Disagreed, Text: text}}
			}
		}
	}
	return nil
}

// ConfirmLive replays a trial that has failed in scripted surroundings in a terminal, if it can, and notes whether it fails there alike.
func (l Runner) ConfirmLive(ctx context.Context, trial Trial) error {
	failure, model := trial.Failure, trial.Plan.Trace.Model
	if failure == nil || failure.Live != "" || failure.Crash.Fatal() || l.Subject == nil || !model.AlsoLive {
		return nil
	}
	replayer := l.Replayer(model)
	if replayer.obstacle(trial.Plan) != "" {
		return nil
	}
	live, err := replayer.replayLive(ctx, trial.Plan, Setup{})
	if err != nil {
		return err
	}
	// A terminal logs an error in a hook and goes on, so a crash may show there as any failure.
	failure.Live = Unconfirmed
	if slices.ContainsFunc(live.Failures(), func(f *Failure) bool { return failure.Crash != nil || slices.Contains(f.Causes(), failure.Causes()[0]) }) {
		failure.Live = Confirmed
	}
	return nil
}

// ConfirmAllLive calls ConfirmLive for each result that has failed.
func (l Runner) ConfirmAllLive(ctx context.Context, results []*Result) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, l.Jobs))
	for _, result := range results {
		if runner := l; result.Status == Failed {
			runner.Catalog = result.Catalog
			group.Go(func() error { return runner.ConfirmLive(ctx, result.Trial) })
		}
	}
	return group.Wait()
}
