package search

import (
	"context"
	"fmt"
	"strings"
	"time"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// Confirm replays a finding in a fresh Emacs. If it fails there in the same way, it is shrunk
// for at most the given time. If not, it is marked as flaky and kept whole.
func (f *Finding) Confirm(ctx context.Context, runner interp.Runner, budget time.Duration) error {
	replayer := runner.Replayer(f.Trial.Plan.Trace.Model)
	repeats := func(trial interp.Trial) (bool, error) {
		trials, err := replayer.Replay(ctx, []*interp.Plan{trial.Plan}, interp.Setup{Fresh: true})
		if err != nil {
			return false, err
		}
		_, fails := trials[0].Failing(f.Cause)
		return fails, nil
	}
	confirmed, err := repeats(f.Trial)
	if f.Flaky = err == nil && !confirmed; !confirmed {
		return err
	}
	var setup interp.Setup
	if crash := f.Trial.Failure.Crash; crash != nil && crash.Kind == interp.Hung {
		setup.Timeout = time.Second
	}
	shrinking, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	shrunk, err := Shrink(shrinking, runner, setup, f.Trial, f.Cause)
	if err != nil {
		return err
	}
	if confirmed, err = repeats(shrunk); confirmed {
		f.Trial = shrunk
	}
	return err
}

// Regression returns a failed trial as a trace that is ready to commit. Origin ends its comment.
func Regression(trial interp.Trial, cause interp.Cause, cat *catalog.Catalog, origin string) (*dsl.Trace, error) {
	trace, err := Present(trial.Plan.Trace.Model, trial.Plan.Steps, trial.Failure)
	if err != nil {
		return nil, err
	}
	var comment []string
	for _, contract := range trial.Failure.Contracts(cat, trial.Plan.Trace) {
		trace.Contracts = append(trace.Contracts, dsl.Mention{Name: contract.ID})
		comment = append(comment, contract.ID+": "+contract.Title+".")
	}
	// The trace has its labels renumbered.
	plan, err := interp.NewPlanner(trace.Model, nil).Plan(trace, trace.Steps)
	if err != nil {
		return nil, err
	}
	at := plan.Heading(trial.Failure.Frame)
	if inside := plan.States()[trial.Failure.Frame][models.InsideField]; !inside.Is("none") {
		at += ", inside " + inside.Text()
	}
	if crash := trial.Failure.Crash; crash != nil {
		comment = append(comment, fmt.Sprintf("The subject %s at: %s", crash.Kind, at))
	} else {
		comment = append(comment, "Fails at: "+at)
	}
	for _, difference := range trial.Failure.Differences {
		comment = append(comment, fmt.Sprintf("  %s is %.200s, not %.200s", difference.Field, difference.Actual, difference.Expected))
	}
	trace.Name, trace.Comment = cause.String(), strings.Join(append(comment, origin), "\n")
	return trace, nil
}

// Placed returns the finding as a result of the file that its Regression was saved in, so that it has lines to point at.
func (f *Finding) Placed(file *dsl.File, cat *catalog.Catalog) (*interp.Result, error) {
	if len(file.Traces) != 1 || file.Traces[0].Broken {
		return nil, fmt.Errorf("%s was saved, but cannot be read back", file.Path)
	}
	trace := file.Traces[0]
	plan, err := interp.NewPlanner(trace.Model, cat.Rules(trace.Model)).Plan(trace, trace.Steps)
	if err != nil {
		return nil, err
	}
	failure := *f.Trial.Failure
	failure.Step = plan.Frames[failure.Frame].Step
	trial := interp.Trial{Plan: plan, Verdict: interp.Verdict{Failure: &failure, Gaps: f.Trial.Gaps}}
	return &interp.Result{Trace: trace, Catalog: cat, Status: interp.Failed, Trial: trial, Orders: 1, Steps: plan.StepCount()}, nil
}
