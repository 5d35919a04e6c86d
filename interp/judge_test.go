package interp_test

import (
	"context"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models/value"
)

// mimic is a subject that does what the model does, except for some fields at one frame.
type mimic struct {
	frame   int
	instead map[string]value.Value
	lacks   []string
	// frames, if it is not zero, cuts the history short.
	frames int
}

func (m mimic) Replay(ctx context.Context, plans []*interp.Plan, _ interp.Setup) ([]interp.Observation, error) {
	observations := make([]interp.Observation, len(plans))
	for i, plan := range plans {
		model := plan.Trace.Model
		recorder := interp.Runner{Catalog: suite.BuiltIn()}.Replayer(model)
		own, err := recorder.Plan(plan.Trace, plan.Steps)
		if err != nil {
			return nil, err
		}
		for at, state := range own.States() {
			frame := interp.Frame{Line: plan.Frames[at].Line, Log: own.Frames[at].Log}
			for field, shown := range state {
				if other, ok := m.instead[model.Fields[field].Name]; ok && at == m.frame {
					shown = other
				}
				frame.Changes = append(frame.Changes, interp.Change{Field: field, Value: shown})
			}
			if m.frames == 0 || at < m.frames {
				observations[i].Frames = append(observations[i].Frames, frame)
			}
		}
	}
	return observations, ctx.Err()
}

func (m mimic) Lacks(needs []string) []string {
	return slices.DeleteFunc(slices.Clone(needs), func(need string) bool { return !slices.Contains(m.lacks, need) })
}

func (mimic) Describe() string { return "a mimic" }

func told(how ...string) value.Value {
	var fields []value.Field
	for _, key := range how {
		fields = append(fields, value.Entry(key, value.Texts("hi")))
	}
	return value.Record(fields...)
}

const (
	workerPrints = "trace \"t\"\nmodel message\nminibuffer owned\nprint \"hi\" from worker\nprint \"hi\" from owner\n"
	oneAnswer    = "trace \"t\"\nmodel producer\nfetch \"a\" as r\ndeliver r [\"x\"]\nstop\n"
	manyOrders   = "trace \"t\"\nmodel producer\nfetch \"a\" as r\ninterleave {\ndeliver r []\ndeliver r [\"x\"]\nfetch \"b\"\nrestart \"c\"\nstop\n}\n"
)

func TestVerdicts(t *testing.T) {
	type fields = map[string]value.Value
	gapShape := told("logged", "echoed")
	tests := []struct {
		name, source string
		subject      mimic
		strict       bool
		status       interp.Status
		causes       []string
	}{
		{name: "a gap's exact shape", source: workerPrints, subject: mimic{frame: 2, instead: fields{"told": gapShape}}, status: interp.Known},
		{name: "a true repair", source: workerPrints, status: interp.Passed},
		{
			name: "a cue from the worker's buffer", source: workerPrints, status: interp.Failed, causes: []string{"message-told"},
			subject: mimic{frame: 2, instead: fields{"told": told("logged", "miscued")}},
		},
		{
			name: "the gap's shape where the gap is not", source: workerPrints, status: interp.Failed, causes: []string{"message-told"},
			subject: mimic{frame: 3, instead: fields{"told": gapShape}},
		},
		{
			name: "a leak after a gap", source: workerPrints, status: interp.Failed, causes: []string{"no-leaks"},
			subject: mimic{frame: 4, instead: fields{"leaks": value.Texts("timer")}},
		},
		{
			name: "a gap in a strict run", source: workerPrints, strict: true, status: interp.Failed,
			subject: mimic{frame: 2, instead: fields{"told": gapShape}}, causes: []string{"worker-buffer-message message-told"},
		},
		{
			name: "a text property", source: oneAnswer, status: interp.Failed, causes: []string{"newest-answer"},
			subject: mimic{frame: 2, instead: fields{"snapshot": value.List(value.Text("x", value.Entry("face", value.Word("bold"))))}},
		},
		{
			name: "a change at teardown", source: oneAnswer, status: interp.Failed, causes: []string{"stopped-source"},
			subject: mimic{frame: 5, instead: fields{"snapshot": value.Texts("late")}},
		},
		{name: "another token", source: oneAnswer, subject: mimic{frame: 3, instead: fields{"token": value.Int(9)}}, status: interp.Passed},
		{
			name: "an expect that only the subject meets", source: oneAnswer + "expect token 9\n", status: interp.Passed,
			subject: mimic{frame: 3, instead: fields{"token": value.Int(9)}},
		},
		{
			name: "an expect that only the model meets", source: oneAnswer + "expect token 2\n", status: interp.Failed, causes: []string{"token"},
			subject: mimic{frame: 3, instead: fields{"token": value.Int(9)}},
		},
		{name: "a subject that stops early", source: oneAnswer, subject: mimic{frames: 3}, status: interp.Failed, causes: []string{"did not follow the trace"}},
		{
			name: "a signal that nothing prepared", source: oneAnswer, status: interp.Failed, causes: []string{"did not follow the trace"},
			subject: mimic{frame: 1, instead: fields{"raised": value.Word("quit")}},
		},
		{name: "a missing seam", source: oneAnswer, subject: mimic{lacks: []string{"fzfa--source-fetch"}}, status: interp.Skipped},
		{name: "a seam that the trace does not need", source: oneAnswer, subject: mimic{lacks: []string{"fzfa-source--restart"}}, status: interp.Passed},
		{name: "an expect on a missing slot", source: oneAnswer + "expect total 1\n", subject: mimic{lacks: []string{"fzfa-source-total"}}, status: interp.Skipped},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			result := emacstest.Run(t, interp.Runner{Subject: test.subject, Strict: test.strict}, test.source)[0]
			var causes []string
			if result.Failure != nil {
				for _, cause := range result.Failure.Causes() {
					if len(result.Failure.Asserts) > 0 {
						cause.What = ""
					}
					causes = append(causes, cause.String())
				}
			}
			if result.Status != test.status || !cmp.Equal(causes, test.causes) {
				t.Errorf("got %s %q, want %s %q", result.Status, causes, test.status, test.causes)
			}
		})
	}
}

func TestEveryOrderIsReplayed(t *testing.T) {
	if result := emacstest.Run(t, interp.Runner{Subject: mimic{}}, manyOrders)[0]; result.Orders != 120 || result.Steps != 720 {
		t.Errorf("replayed %d orders and %d steps, want 120 and 720", result.Orders, result.Steps)
	}
}
