package interp

import (
	"context"
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
)

// Runner is what every replay shares: the rules, the subject and how strictly to judge it.
type Runner struct {
	Catalog *catalog.Catalog
	// Subject is nil to replay against the models alone.
	Subject Subject
	// Strict makes known gaps and skips fail.
	Strict bool
	// NoSkip makes a trace fail that would be skipped, whole or in some fields.
	NoSkip bool
	// Jobs is how many replays may run at once.
	Jobs int
}

// Replayer plans and judges the traces of one model, for one goroutine.
type Replayer struct {
	*Planner
	Model *models.Model

	judge   *Judge
	subject Subject
}

// Replayer returns a new replayer for a model.
func (l Runner) Replayer(model *models.Model) *Replayer {
	rules := l.Catalog.Rules(model)
	return &Replayer{Planner: NewPlanner(model, rules), Model: model, judge: NewJudge(model, rules, l.Subject, l.Strict), subject: l.Subject}
}

// Trial is a plan that has been replayed and judged.
type Trial struct {
	Plan *Plan
	Verdict
	// Void names the seam that the subject called and lacks. The trial is then skipped, not failed.
	Void []string
	// Triggered is true if an injected defect changed anything.
	Triggered bool
	// Probes is as in an Observation.
	Probes []int
}

// Failing returns the trial as it is for one of its causes, and whether it has that cause.
func (t Trial) Failing(cause Cause) (Trial, bool) {
	for _, failure := range t.Failures() {
		if !failure.InModel && slices.Contains(failure.Causes(), cause) {
			t.Failure, t.Others = failure, nil
			return t, true
		}
	}
	return t, false
}

// Replay replays and judges plans. It returns fewer trials than plans only if the last one cost the subject its Emacs.
func (b *Replayer) Replay(ctx context.Context, plans []*Plan, setup Setup) ([]Trial, error) {
	var observations []Observation
	if b.subject != nil && len(plans) > 0 {
		var err error
		if observations, err = b.subject.Replay(ctx, plans, setup); err != nil {
			return nil, err
		}
		plans = plans[:len(observations)]
	}
	trials := make([]Trial, len(plans))
	for i, plan := range plans {
		var seen *Observation
		if observations != nil {
			seen = &observations[i]
		}
		verdict, err := b.judge.Verdict(plan, seen)
		if err != nil {
			return nil, err
		}
		trials[i] = Trial{Plan: plan, Verdict: verdict, Triggered: seen != nil && seen.Triggered}
		if seen != nil {
			trials[i].Probes = seen.Probes
		}
		if void := b.missingSeam(verdict.Failure); len(void) > 0 {
			trials[i].Void, trials[i].Verdict = void, Verdict{}
		}
	}
	return trials, nil
}

// Missing lists what the subject lacks for replaying a plan: seams, and the fields of its expect lines.
func (b *Replayer) Missing(plan *Plan) []string {
	needs := slices.Clone(b.Model.Needs)
	for _, verb := range plan.Verbs {
		needs = append(needs, verb.Needs...)
	}
	for i := range plan.Frames {
		for _, step := range plan.Frames[i].Expects {
			needs = append(needs, b.Model.Fields[step.Expect.Field].Needs...)
		}
	}
	return b.Lacks(needs)
}

// Lacks returns, sorted and once each, the needs that the subject does not meet.
func (b *Replayer) Lacks(needs []string) []string {
	if b.subject == nil {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(b.subject.Lacks(needs))))
}

// MissingFields names the fields that the subject cannot show.
func (b *Replayer) MissingFields() []string {
	var names []string
	for i, field := range b.Model.Fields {
		if !field.Fact && !slices.Contains(b.judge.watched, i) {
			names = append(names, field.Name)
		}
	}
	return names
}

// Walk calls visit for each step, and for the steps inside it.
func Walk(steps []dsl.Step, visit func(*dsl.Step)) {
	for i := range steps {
		step := &steps[i]
		visit(step)
		if step.Trap != nil {
			Walk(step.Trap.Steps, visit)
		}
		for _, thread := range step.Interleave {
			Walk(thread, visit)
		}
	}
}
