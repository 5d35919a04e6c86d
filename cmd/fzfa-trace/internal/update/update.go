// Package update rewrites the values of expect lines, and retires known gaps that are resolved.
//
// It surveys what the subject shows at each written expect, in every order and every use. It then
// replays the traces with those values in place of the written ones, and rewrites an expect
// only if all its uses agree on one value and all its traces pass.
package update

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models/value"
)

// Stale is an expect that did not hold or had no value.
type Stale struct {
	// At covers the expect line as it was before the update.
	At    hcl.Range
	Field string
	// Value is what it should say.
	Value value.Value
	// Left says why the expect was left alone. It is empty for one that was rewritten.
	Left string
}

// Outcome is what an update did.
type Outcome struct {
	Stale       []Stale
	Retirements []Retirement
	// Written holds the new content of each file that was rewritten, by its path.
	Written map[string][]byte
}

// Files updates the expects of jobs, which come from files.
func Files(ctx context.Context, runner interp.Runner, files []*dsl.File, jobs []interp.Job) (*Outcome, error) {
	found, err := survey(ctx, runner, files, jobs)
	if err != nil {
		return nil, err
	}
	statuses, err := found.judge(ctx, runner, jobs)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Written: map[string][]byte{}}
	for _, file := range found.files {
		var stale, free []*site
		for _, s := range file.inOrder() {
			if !s.stale || !s.wanted {
				continue
			}
			stale = append(stale, s)
			if s.Left = s.obstacle(statuses); s.Left == "" {
				free = append(free, s)
			}
		}
		if content := rewrite(file.File, free); content != nil {
			outcome.Written[file.Path] = content
		}
		for _, s := range stale {
			outcome.Stale = append(outcome.Stale, s.Stale)
		}
	}
	return outcome, nil
}

// judge replays the jobs that have a stale expect, as they would be after the update.
func (f *findings) judge(ctx context.Context, runner interp.Runner, jobs []interp.Job) (map[traceID]interp.Status, error) {
	var ids []traceID
	var trials []interp.Job
	affected := f.affected()
	for _, job := range jobs {
		if id := f.idOf(job.Trace); affected[id] {
			ids, trials = append(ids, id), append(trials, interp.Job{Trace: pinned(job.Trace, f.readings[job.Trace]), Catalog: job.Catalog})
		}
	}
	results, err := runner.Run(ctx, trials, interp.Setup{})
	if err != nil {
		return nil, err
	}
	statuses := map[traceID]interp.Status{}
	for i, result := range results {
		statuses[ids[i]] = result.Status
	}
	return statuses, nil
}

// obstacle says why a site cannot be rewritten, or returns "".
func (s *site) obstacle(statuses map[traceID]interp.Status) string {
	switch {
	case strings.HasPrefix(s.At.Filename, suite.Builtin):
		return "it is built in"
	case s.included:
		return "it is in an included file, which other traces may use"
	case s.conflict != "":
		return s.conflict
	}
	for _, user := range s.users {
		switch status, replayed := statuses[user]; {
		case !replayed:
			return fmt.Sprintf("the trace %q uses it too, and was not replayed", user.name)
		case status == interp.Failed:
			return fmt.Sprintf("the trace %q fails, even with the new values", user.name)
		case status == interp.Skipped:
			return fmt.Sprintf("the trace %q was skipped", user.name)
		}
	}
	if !s.Value.Present() {
		return "the subject never came to it"
	}
	return ""
}

// Replay runs jobs after an update. An expect that is still bare fails.
func Replay(ctx context.Context, runner interp.Runner, jobs []interp.Job) ([]*interp.Result, error) {
	jobs = slices.Clone(jobs)
	for i := range jobs {
		jobs[i].Trace = withValues(jobs[i].Trace, func(e *dsl.Expect) value.Value {
			if e.Value.Present() {
				return e.Value
			}
			return noValue
		})
	}
	return runner.Run(ctx, jobs, interp.Setup{})
}

// noValue equals nothing that a field can hold.
var noValue = value.Word("(nothing)")
