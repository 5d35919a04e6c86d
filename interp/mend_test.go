package interp_test

import (
	"context"
	"slices"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models/value"
)

// mendCounter notes how many mends each replay has.
type mendCounter struct {
	mimic
	mends []int
}

func (s *mendCounter) Replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	s.mends = append(s.mends, len(plans[0].Mends))
	return s.mimic.Replay(ctx, plans, setup)
}

func TestAVerdictRestsOnlyOnMendsOfGapsThatShowed(t *testing.T) {
	const text = "trace \"t\"\nmodel chooser\nsource \"s\" [\"alpha\", \"bald\"] with [\"preview\"]\ncall under ivy with [\"instant-preview\", \"undecorated\"]\ntype \"b\"\n"
	trace := suite.NewLoader().Check("t.trace", []byte(text)).File.Traces[0]
	subject := &mendCounter{}
	replayer := interp.Runner{Catalog: suite.BuiltIn(), Subject: subject}.Replayer(trace.Model)
	late := mimic{frame: 3, instead: map[string]value.Value{"previews": value.List()}}
	for i, round := range []struct {
		subject mimic
		mends   []int
		status  interp.Status
	}{{late, []int{0, 1}, interp.Known}, {late, []int{1}, interp.Known}, {mimic{}, []int{1, 0}, interp.Resolved}} {
		subject.mimic, subject.mends = round.subject, nil
		plan, err := replayer.Plan(trace, trace.Steps)
		if err != nil {
			t.Fatal(err)
		}
		trials, err := replayer.Replay(t.Context(), []*interp.Plan{plan}, interp.Setup{})
		if err != nil || trials[0].Status() != round.status || !slices.Equal(subject.mends, round.mends) {
			t.Errorf("round %d: %v, %s with the mends %v", i, err, trials[0].Status(), subject.mends)
		}
	}
}
