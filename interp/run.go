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
	// Missing names what the subject lacks, for a trace that was skipped. A strict run fails it, with no Failure.
	Missing []string
	// MissingFields names the fields that were not compared, because the subject lacks them.
	MissingFields []string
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
	result := &Result{Trace: trace, Catalog: l.Catalog, Status: Passed, MissingFields: replayer.MissingFields()}
	var plans []*Plan
	for order := range trace.Orders() {
		plan, err := replayer.Plan(trace, order)
		if err != nil {
			return nil, err
		}
		if result.Plan == nil {
			result.Plan = plan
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
	if (l.Strict || l.NoSkip) && len(result.Missing)+len(result.MissingFields) > 0 {
		result.Status = Failed
	}
	return result, err
}

func (r *Result) replay(ctx context.Context, replayer *Replayer, plans []*Plan, setup Setup) error {
	trials, err := replayer.Replay(ctx, plans, setup)
	for _, trial := range trials {
		if len(trial.Void) > 0 {
			// Another order may not reach the missing seam, and may fail.
			r.Status, r.Missing = Skipped, trial.Void
			continue
		}
		r.Orders++
		r.Steps += trial.Plan.StepCount()
		trial.Triggered = trial.Triggered || r.Triggered
		r.Triggered = trial.Triggered
		if status := trial.Status(); severity(status) > severity(r.Status) {
			r.Status, r.Trial = status, trial
		}
		if r.Status == Failed {
			r.Missing = nil
			break
		}
	}
	return err
}

// Status sums up a verdict.
func (v Verdict) Status() Status {
	switch {
	case v.Failure != nil:
		return Failed
	case slices.ContainsFunc(v.Gaps, func(hit GapHit) bool { return !hit.Resolved }):
		return Known
	case len(v.Gaps) > 0:
		return Resolved
	default:
		return Passed
	}
}

func severity(status Status) int {
	return slices.Index([]Status{Passed, Resolved, Known, Skipped, Failed}, status)
}
