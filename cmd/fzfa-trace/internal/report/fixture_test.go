package report_test

import (
	"bytes"
	"context"
	"slices"
	"testing"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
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
		for _, frame := range plan.Frames {
			seen[i].Frames = append(seen[i].Frames, slices.Clone(frame.Changes))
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
		seen.Frames[frame] = append(seen.Frames[frame], interp.Change{Field: plan.Trace.Model.FieldIndex(field), Value: v})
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

const workerMessage = `trace "worker"
model message
contract FZFA-C10
minibuffer owned
print "hello" from worker
`

var (
	publishesLate = publishesLateAt(3)
	echoesAsKnown = showing(2, "events", value.List(value.Record(
		value.Entry("kind", value.Word("log")), value.Entry("text", value.Text("hello")),
		value.Entry("echo", value.Bool(true)), value.Entry("buffer", value.Word("worker")),
	)))
)

func publishesLateAt(frame int) mimic { return showing(frame, "snapshot", value.Texts("alpha")) }

// loader is shared, since it keeps the catalog that it has read.
var loader = suite.NewLoader()

// run replays the traces of a source, as if it were in a file at path.
func run(t testing.TB, path, source string, subject interp.Subject, strict bool) *report.Report {
	t.Helper()
	checked := loader.Check(path, []byte(source))
	if checked.Diagnostics.HasErrors() {
		t.Fatal(checked.Diagnostics)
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
