package report_test

import (
	"bytes"
	"context"
	"testing"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models/value"
)

// mimic is a subject that shows what the model does, after spoil has been at it.
type mimic struct {
	spoil func(*interp.Plan, *interp.Observation)
	lacks bool
}

func (m mimic) Describe() string { return "a mimic" }

func (m mimic) Lacks(needs []string) []string {
	if m.lacks {
		return needs
	}
	return nil
}

func (m mimic) Replay(_ context.Context, plans []*interp.Plan, _ interp.Setup) ([]interp.Observation, error) {
	seen := make([]interp.Observation, len(plans))
	for i, plan := range plans {
		// Only a plan that is made without a subject has the model's events.
		recorded, err := interp.Runner{Catalog: &catalog.Catalog{}}.Replayer(plan.Trace.Model).Plan(plan.Trace, plan.Steps)
		if err != nil {
			return nil, err
		}
		for _, frame := range recorded.Frames {
			for j, entry := range frame.Log {
				if entry.Begins != nil {
					frame.Log[j].Begins = plan.Lines[entry.Begins.ID]
				}
			}
			seen[i].Frames = append(seen[i].Frames, interp.Frame{Line: plan.Lines[frame.ID], Log: frame.Log, Changes: frame.Changes})
		}
		if m.spoil != nil {
			m.spoil(plan, &seen[i])
		}
	}
	return seen, nil
}

// showing returns a subject that gives a field another value at one frame.
func showing(frame int, field string, v value.Value) mimic {
	return mimic{spoil: func(plan *interp.Plan, seen *interp.Observation) {
		index := plan.Trace.Model.FieldIndex(field)
		seen.Frames[frame].Changes = append(seen.Frames[frame].Changes, interp.Change{Field: index, Value: v})
		// The next frame is the model's again.
		next := &seen.Frames[frame+1]
		next.Changes = append([]interp.Change{{Field: index, Value: plan.States()[frame][index]}}, next.Changes...)
	}}
}

const lateAnswer = `trace "late"
model producer
contract FZFA-C01
fetch "a" as old
fetch "ab" as new
deliver old ["alpha"]
deliver new ["about"]
run
`

const meetsGap = `trace "twice"
model producer
# The gap is in testdata/contracts.hcl.

fetch "twice"
`

var (
	publishesLate = publishesLateAt(3)
	showsGap      = showing(1, "calls", value.Int(2))
)

func publishesLateAt(frame int) mimic { return showing(frame, "snapshot", value.Texts("alpha")) }

// loader is shared, since it keeps the catalog that it has read.
var loader = suite.NewLoader()

// run replays the traces of a source, as if it were in a file at path.
func run(t testing.TB, path, source string, subject interp.Subject, strict bool) *report.Report {
	t.Helper()
	checked, own := loader.Check(path, []byte(source)), loader.Check("testdata/a.trace", []byte(source))
	checked.Catalog = own.Catalog
	if own.Diagnostics.HasErrors() {
		t.Fatal(own.Diagnostics)
	}
	r := &report.Report{Command: "run", Strict: strict, Catalog: checked.Catalog, Repeat: []string{"fzfa-trace", "run"}}
	if subject != nil {
		r.Subject, r.Lacks = subject.Describe(), subject.Lacks
	}
	for _, trace := range checked.File.Traces {
		result, err := interp.Runner{Catalog: checked.Catalog, Subject: subject, Strict: strict}.RunTrace(t.Context(), trace, interp.Setup{})
		if err != nil {
			t.Fatal(err)
		}
		r.Results = append(r.Results, result)
	}
	return r
}

func write(t testing.TB, r *report.Report, format string) string {
	t.Helper()
	var out bytes.Buffer
	if _, err := report.Write(&out, r, format, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
