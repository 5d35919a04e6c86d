package interp

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
)

// Status sums up a trace.
type Status string

// The statuses of a trace.
const (
	Passed Status = "pass"
	// Known passed but for a known gap in its exact shape.
	Known Status = "known"
	// Resolved passed where a known gap says that it would not.
	Resolved Status = "resolved"
	Skipped  Status = "skip"
	Failed   Status = "fail"
)

// Result is what came of one trace, in all its orders.
type Result struct {
	Trace   *dsl.Trace
	Catalog *catalog.Catalog
	Status  Status
	// Trial is the order to show: the one that failed, else the first to meet a gap, else the first.
	Trial
	// Orders and Steps count what was replayed.
	Orders, Steps int
	// Missing names what the subject lacks, for a trace that was skipped.
	Missing []string
	// MissingFields names the fields that were not compared, because the subject lacks them.
	MissingFields []string
	// Known and Resolved count, over all orders, the steps at which each gap showed, and did not.
	Known, Resolved map[*catalog.Gap]int
	// Applied has the oracles that judged anything.
	Applied map[*catalog.Oracle]bool
}

// Job is a checked trace with the catalog that governs it.
type Job struct {
	Trace   *dsl.Trace
	Catalog *catalog.Catalog
}

// ordersAtOnce bounds the plans that one trace holds in memory.
const ordersAtOnce = 64

// Run replays traces, several at once, and returns their results in order.
func (l Runner) Run(ctx context.Context, jobs []Job, setup Setup) ([]*Result, error) {
	results := make([]*Result, len(jobs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, l.Jobs))
	for i, job := range jobs {
		runner := l
		runner.Catalog = job.Catalog
		group.Go(func() (err error) {
			results[i], err = runner.RunTrace(ctx, job.Trace, setup)
			return err
		})
	}
	return results, group.Wait()
}

// RunTrace replays each order of a checked trace, until one fails.
func (l Runner) RunTrace(ctx context.Context, trace *dsl.Trace, setup Setup) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	replayer := l.Replayer(trace.Model)
	defer replayer.Close()
	result := &Result{Trace: trace, Catalog: l.Catalog, Status: Passed, MissingFields: replayer.MissingFields()}
	result.Known, result.Resolved = map[*catalog.Gap]int{}, map[*catalog.Gap]int{}
	defer func() { result.Applied = replayer.Applied() }()
	var plans []*Plan
	for order := range trace.Orders() {
		plan, err := replayer.Plan(trace, order)
		if err != nil {
			return nil, err
		}
		if result.Plan == nil {
			result.Plan, result.Frames = plan, plan.Frames
			if result.Missing = replayer.Missing(plan); len(result.Missing) > 0 {
				result.Status = Skipped
				break
			}
		}
		if plans = append(plans, plan); len(plans) == ordersAtOnce {
			if err := result.replay(ctx, replayer, plans, setup); err != nil || result.Status == Failed {
				return result, err
			}
			plans = nil
		}
	}
	err := result.replay(ctx, replayer, plans, setup)
	if result.Status == Passed && l.Subject != nil {
		result.resolveWitnessed(replayer)
	}
	return result, err
}

// resolveWitnessed takes a gap's own witness, which has passed without showing it, for proof that it is gone.
func (r *Result) resolveWitnessed(replayer *Replayer) {
	for _, gap := range r.Catalog.Gaps {
		if gap.Accept == nil && r.Trace.File != nil && gap.Witness.Is(r.Trace.File.Path) && len(replayer.Lacks([]string{gap.Requires})) == 0 {
			r.Gaps = append(r.Gaps, GapHit{Gap: gap, Frame: len(r.Frames) - 1, Resolved: true})
			r.Status, r.Resolved[gap] = Resolved, 1
		}
	}
}

func (r *Result) replay(ctx context.Context, replayer *Replayer, plans []*Plan, setup Setup) error {
	trials, err := replayer.Replay(ctx, plans, setup)
	for _, trial := range trials {
		r.Orders++
		r.Steps += trial.Plan.StepCount()
		trial.CountGaps(r.Known, r.Resolved)
		trial.Triggered = trial.Triggered || r.Triggered
		trial.WentLive = trial.WentLive || r.WentLive
		r.Triggered, r.WentLive = trial.Triggered, trial.WentLive
		if status := trial.Status(); r.Orders == 1 || severity(status) > severity(r.Status) {
			r.Status, r.Trial = status, trial
		}
		if r.Status == Failed {
			break
		}
	}
	return err
}

// CountGaps adds to the counts of the gaps that showed, and of those that did not.
func (v Verdict) CountGaps(known, resolved map[*catalog.Gap]int) {
	for _, hit := range v.Gaps {
		if hit.Resolved {
			resolved[hit.Gap]++
		} else {
			known[hit.Gap]++
		}
	}
}

// Status sums up a verdict.
func (v Verdict) Status() Status {
	switch {
	case v.Failure != nil:
		return Failed
	case v.Untested != nil:
		return Skipped
	case slices.ContainsFunc(v.Gaps, func(hit GapHit) bool { return !hit.Resolved }):
		return Known
	case len(v.Gaps) > 0:
		return Resolved
	default:
		return Passed
	}
}

// severity ranks the orders of one trace. If any has come to what the trace is about, the trace was tested.
func severity(status Status) int {
	return slices.Index([]Status{Skipped, Passed, Resolved, Known, Failed}, status)
}
