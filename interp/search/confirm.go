package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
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
	// The oracle that failed judges the trace again, so only an expect that was itself the failure is needed.
	trace := &dsl.Trace{Model: trial.Plan.Trace.Model, Steps: trial.Plan.Steps}
	if cause.Oracle != "" || trial.Failure.Crash != nil {
		trace.Steps = renumber(withoutExpects(trace.Steps))
	}
	var comment []string
	for _, contract := range trial.Failure.Contracts(cat, trial.Plan.Trace) {
		trace.Contracts = append(trace.Contracts, dsl.Mention{Name: contract.ID})
		comment = append(comment, contract.ID+": "+contract.Title+".")
	}
	plan, err := interp.NewPlanner(trace.Model, nil).Plan(trace, trace.Steps)
	if err != nil {
		return nil, err
	}
	at := moved(trial, plan).Frames[trial.Failure.Frame].Heading(trace.Model)
	if inside := interp.States(trace.Model, trial.Frames)[trial.Failure.Frame][models.InsideField]; inside.Kind() == value.WordKind && !inside.Is("none") {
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
	for _, broken := range trial.Failure.Asserts {
		comment = append(comment, "  "+broken.Message)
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
	result := &interp.Result{Trace: trace, Catalog: cat, Status: interp.Failed, Trial: moved(f.Trial, plan), Orders: 1, Steps: plan.StepCount()}
	return result, nil
}

// moved returns a failed trial with the steps of another plan, which spells the same ones.
func moved(trial interp.Trial, plan *interp.Plan) interp.Trial {
	lines := map[*interp.Line]*interp.Line{}
	old, own := steps(trial.Plan), steps(plan)
	for i, line := range old[:min(len(old), len(own))] {
		lines[line] = own[i]
	}
	failure := *trial.Failure
	trial.Plan, trial.Failure, trial.Frames = plan, &failure, slices.Clone(trial.Frames)
	for i := range trial.Frames {
		frame := &trial.Frames[i]
		if frame.Step == failure.Step && lines[frame.Line] != nil {
			failure.Step = lines[frame.Line].Step
		}
		frame.Line, frame.Log = cmp.Or(lines[frame.Line], frame.Line), slices.Clone(frame.Log)
		for at, entry := range frame.Log {
			frame.Log[at].Begins = cmp.Or(lines[entry.Begins], entry.Begins)
		}
	}
	return trial
}

// steps lists the lines of a plan's history, less those that only make a frame for an expect.
func steps(plan *interp.Plan) []*interp.Line {
	var lines []*interp.Line
	for i := range plan.Frames {
		if line := plan.Frames[i].Line; line.Step != nil && plan.Trace.Model.Verb(line.Step.Verb.Name) != nil {
			lines = append(lines, line)
		}
	}
	return lines
}
