package interp

import (
	"context"
	"slices"
)

// replay replays and judges plans. A mend runs only on a subject that has shown its gap, so each takes another replay.
func (b *Replayer) replay(ctx context.Context, plans []*Plan, setup Setup) ([]Trial, error) {
	trials, err := b.replayOnce(ctx, plans, setup)
	if err != nil {
		return nil, err
	}
	return b.again(ctx, plans, trials, setup, func(trial Trial) *Plan {
		if trial.mend == nil {
			return nil
		}
		return withMends(trial.Plan, trial.mend)
	})
}

// again replays the plan that next gives for each trial, if any, and returns the trials as those of plans.
func (b *Replayer) again(ctx context.Context, plans []*Plan, trials []Trial, setup Setup, next func(Trial) *Plan) ([]Trial, error) {
	var repeated []*Plan
	var positions []int
	for i, trial := range trials {
		if plan := next(trial); plan != nil {
			repeated, positions = append(repeated, plan), append(positions, i)
		}
	}
	if len(repeated) > 0 {
		later, err := b.replay(ctx, repeated, setup)
		if err != nil {
			return nil, err
		}
		for i, trial := range later {
			trials[positions[i]] = trial
		}
		if len(later) < len(repeated) {
			trials = trials[:positions[len(later)-1]+1]
		}
	}
	for i := range trials {
		trials[i].Plan = plans[i]
	}
	return trials, nil
}

// replayForeseeing spares most of those replays, by mending at once each gap that the subject has shown in other traces.
// Such a trial counts only if it passes, and has shown each gap that was mended.
func (b *Replayer) replayForeseeing(ctx context.Context, plans []*Plan, setup Setup) ([]Trial, error) {
	if len(b.shown) == 0 {
		return b.replay(ctx, plans, setup)
	}
	foreseen, plain := make([]*Plan, len(plans)), map[*Plan]*Plan{}
	for i, plan := range plans {
		foreseen[i] = withMends(plan, b.foresee(plan))
		plain[foreseen[i]] = plan
	}
	trials, err := b.replayOnce(ctx, foreseen, setup)
	if err != nil {
		return nil, err
	}
	return b.again(ctx, plans, trials, setup, func(trial Trial) *Plan {
		if trial.mend == nil && (len(trial.Plan.Mends) == 0 || trial.Failure == nil && trial.mendedShown() == len(trial.Plan.Mends)) {
			return nil
		}
		return plain[trial.Plan]
	})
}

func (b *Replayer) foresee(plan *Plan) []Mend {
	var mends []Mend
	for i := range plan.Frames {
		for _, shape := range plan.Frames[i].Gaps {
			if b.shown[shape.Gap] && plan.Frames[i].Step != nil {
				mends = append(mends, Mend{plan.Frames[i].ID, shape.Gap.Mend})
			}
		}
	}
	return mends
}

// mendedShown counts the steps at which the subject has shown a gap that has a mend.
func (t Trial) mendedShown() int {
	count := 0
	for _, hit := range t.Gaps {
		if !hit.Resolved && slices.Contains(t.Plan.Mends, Mend{t.Frames[hit.Frame].ID, hit.Gap.Mend}) {
			count++
		}
	}
	return count
}

func withMends(plan *Plan, mends []Mend) *Plan {
	mended := *plan
	mended.Mends = slices.Concat(plan.Mends, mends)
	return &mended
}
