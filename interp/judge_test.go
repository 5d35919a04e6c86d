package interp_test

import (
	"context"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/models/value"
)

// mimic is a subject that shows what the model does, except for some fields at one frame.
type mimic struct {
	frame   int
	instead map[string]value.Value
	lacks   []string
	// frames, if it is not zero, cuts the observation short.
	frames int
}

func (m mimic) Replay(_ context.Context, plans []*interp.Plan, _ interp.Setup) ([]interp.Observation, error) {
	observations := make([]interp.Observation, len(plans))
	for i, plan := range plans {
		for frame, state := range plan.States() {
			var changes []interp.Change
			for field, shown := range state {
				if other, ok := m.instead[plan.Trace.Model.Fields[field].Name]; ok && frame == m.frame {
					shown = other
				}
				changes = append(changes, interp.Change{Field: field, Value: shown})
			}
			if m.frames == 0 || frame < m.frames {
				observations[i].Frames = append(observations[i].Frames, changes)
			}
		}
	}
	return observations, nil
}

func (m mimic) Lacks(needs []string) []string {
	return slices.DeleteFunc(slices.Clone(needs), func(need string) bool { return !slices.Contains(m.lacks, need) })
}

func (mimic) Describe() string { return "a mimic" }

func event(kind, buffer string, echo ...bool) value.Value {
	fields := []value.Field{value.Entry("kind", value.Word(kind)), value.Entry("text", value.Text("hi")), value.Entry("buffer", value.Word(buffer))}
	for _, on := range echo {
		fields = append(fields, value.Entry("echo", value.Bool(on)))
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
	gapShape := value.List(event("log", "worker", true))
	tests := []struct {
		name, source string
		subject      mimic
		strict       bool
		status       interp.Status
		causes       []string
	}{
		{name: "a gap's exact shape", source: workerPrints, subject: mimic{frame: 2, instead: fields{"events": gapShape}}, status: interp.Known},
		{name: "a true repair", source: workerPrints, status: interp.Resolved},
		{
			name: "a cue from the worker's buffer", source: workerPrints, status: interp.Failed, causes: []string{"message-events events"},
			subject: mimic{frame: 2, instead: fields{"events": value.List(event("log", "worker", false), event("inline", "worker"))}},
		},
		{
			name: "the gap's shape where the gap is not", source: workerPrints, status: interp.Failed, causes: []string{"message-events events"},
			subject: mimic{frame: 3, instead: fields{"events": gapShape}},
		},
		{
			name: "another fault beside a gap", source: workerPrints, status: interp.Failed, causes: []string{"nothing-left leaks"},
			subject: mimic{frame: 2, instead: fields{"events": gapShape, "leaks": value.Texts("timer")}},
		},
		{
			name: "a gap in a strict run", source: workerPrints, strict: true, status: interp.Failed,
			subject: mimic{frame: 2, instead: fields{"events": gapShape}}, causes: []string{"worker-buffer-message message-events events"},
		},
		{
			name: "every wrong field", source: oneAnswer, status: interp.Failed, causes: []string{"published-state snapshot", "published-state total"},
			subject: mimic{frame: 2, instead: fields{"snapshot": value.List(), "total": value.Int(0)}},
		},
		{
			name: "a text property", source: oneAnswer, status: interp.Failed, causes: []string{"published-state snapshot"},
			subject: mimic{frame: 2, instead: fields{"snapshot": value.List(value.Text("x", value.Entry("face", value.Word("bold"))))}},
		},
		{
			name: "a change at teardown", source: oneAnswer, status: interp.Failed, causes: []string{"inert-after-stop snapshot"},
			subject: mimic{frame: 4, instead: fields{"snapshot": value.Texts("late")}},
		},
		{name: "a subject that stops early", source: oneAnswer, subject: mimic{frames: 3}, status: interp.Failed, causes: []string{"did not follow the trace"}},
		{
			name: "a signal that nothing prepared", source: oneAnswer, status: interp.Failed, causes: []string{"did not follow the trace"},
			subject: mimic{frame: 1, instead: fields{"raised": value.Word("quit")}},
		},
		{name: "a missing seam", source: oneAnswer, subject: mimic{lacks: []string{"fzfa--source-fetch"}}, status: interp.Skipped},
		{name: "a seam that the trace does not need", source: oneAnswer, subject: mimic{lacks: []string{"fzfa-source--restart"}}, status: interp.Passed},
		{name: "a missing seam in a strict run", source: oneAnswer, subject: mimic{lacks: []string{"fzfa--source-fetch"}}, strict: true, status: interp.Failed},
		{
			name: "a missing slot", source: oneAnswer, status: interp.Passed,
			subject: mimic{lacks: []string{"fzfa-source-total"}, frame: 2, instead: fields{"total": value.List()}},
		},
		{name: "an expect on a missing slot", source: oneAnswer + "expect total 1\n", subject: mimic{lacks: []string{"fzfa-source-total"}}, status: interp.Skipped},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			result := emacstest.Run(t, interp.Runner{Subject: test.subject, Strict: test.strict}, test.source)[0]
			var causes []string
			if result.Failure != nil {
				for _, cause := range result.Failure.Causes() {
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

// gapped is a subject that calls a seam that it lacks in its first replay, and ends early in the faulty one.
type gapped struct {
	mimic
	faulty   int
	replayed *int
}

func (g gapped) Replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	observations, err := g.mimic.Replay(ctx, plans, setup)
	for i := range observations {
		switch *g.replayed++; *g.replayed {
		case 1:
			observations[i] = interp.Observation{Crash: &interp.Crash{Kind: interp.LispError, Text: "(void-function " + g.lacks[0] + ")"}}
		case g.faulty:
			observations[i].Frames = observations[i].Frames[:2]
		}
	}
	return observations, err
}

func TestASkippedOrderHidesNoFailure(t *testing.T) {
	for faulty, want := range map[int]interp.Status{0: interp.Skipped, 2: interp.Failed, 120: interp.Failed} {
		subject := gapped{mimic{lacks: []string{"fzfa--source-clear-request"}}, faulty, new(int)}
		result := emacstest.Run(t, interp.Runner{Subject: subject}, manyOrders)[0]
		if result.Status != want || (result.Failure != nil) != (want == interp.Failed) {
			t.Errorf("with a fault in order %d: got %s with failure %v, want %s", faulty, result.Status, result.Failure, want)
		}
	}
}
