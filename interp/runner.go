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
	// Strict makes known gaps fail.
	Strict bool
	// Only, if set, is the one oracle that can fail a trace.
	Only *catalog.Oracle
	Live LiveMode
	// Jobs is how many replays may run at once.
	Jobs int
}

// Replayer plans and judges the traces of one model, for one goroutine.
type Replayer struct {
	*Planner
	Model *models.Model

	judge   *Judge
	subject Subject
	// pins is true if the rules read a private field.
	pins bool
	live LiveMode
	// shown has the gaps with a mend that the subject has shown in their exact shape.
	shown map[*catalog.Gap]bool
}

// Replayer returns a new replayer for a model.
func (l Runner) Replayer(model *models.Model) *Replayer {
	rules := l.Catalog.Rules(model)
	r := &Replayer{Planner: NewPlanner(model, rules), Model: model, subject: l.Subject, live: l.Live, shown: map[*catalog.Gap]bool{}}
	r.judge = newJudge(model, rules, func(needs ...string) bool { return len(r.Lacks(needs)) > 0 }, l.Strict)
	r.judge.only, r.recording = l.Only, l.Subject == nil
	if l.Subject == nil {
		// The model keeps every contract, so it has no gap to show or to resolve.
		r.gaps = nil
	}
	r.pins = slices.ContainsFunc(rules.Reads(), func(field int) bool { return model.Fields[field].Private })
	return r
}

// Close ends the use of a replayer, which makes the next one quicker to set up. It is optional.
func (b *Replayer) Close() { b.judge.rules.Release() }

// Trim leaves out of later plans those of the model's fields that judging them cannot need. It is for generated traces.
func (b *Replayer) Trim() {
	b.read = slices.DeleteFunc(b.read, func(field int) bool {
		// A gap is weighed against any field that the subject is asked to show.
		weighed := len(b.gaps) > 0 && (b.pins || !b.Model.Fields[field].Private)
		return !b.recording && !weighed && field != models.RaisedField && !b.judge.rules.Foresees(field)
	})
}

// Applied returns the oracles that have judged anything so far.
func (b *Replayer) Applied() map[*catalog.Oracle]bool {
	applied := map[*catalog.Oracle]bool{}
	for _, oracle := range b.judge.rules.Oracles {
		if b.judge.rules.Applied(oracle.Oracle) {
			applied[oracle.Oracle] = true
		}
	}
	return applied
}

// Trial is a plan that has been replayed and judged.
type Trial struct {
	Plan *Plan
	Verdict
	// Triggered is true if an injected defect changed anything.
	Triggered bool
	// Probes is as in an Observation.
	Probes []int
	// WentLive is true if the plan has also been replayed in a terminal.
	WentLive bool
	// StayedScripted says why it has not, although that was asked for.
	StayedScripted string
}

// Failing returns the trial as it is for one of its causes, and whether it has that cause.
func (t Trial) Failing(cause Cause) (Trial, bool) {
	for _, failure := range t.Failures() {
		if slices.Contains(failure.Causes(), cause) {
			t.Failure, t.Others = failure, nil
			return t, true
		}
	}
	return t, false
}

// Replay replays and judges plans. It returns fewer trials than plans only if the last one cost the subject its Emacs.
func (b *Replayer) Replay(ctx context.Context, plans []*Plan, setup Setup) ([]Trial, error) {
	if len(plans) == 0 {
		return nil, nil
	}
	trials, err := b.replayForeseeing(ctx, plans, setup)
	if err != nil || !b.goesLive() {
		return trials, err
	}
	return b.goLive(ctx, trials, setup)
}

func (b *Replayer) replayOnce(ctx context.Context, plans []*Plan, setup Setup) ([]Trial, error) {
	setup.Pins = b.pins || slices.ContainsFunc(plans, func(plan *Plan) bool { return plan.pins })
	observations, err := b.observe(ctx, plans, setup)
	if err != nil {
		return nil, err
	}
	trials := make([]Trial, len(observations))
	for i := range trials {
		seen := &observations[i]
		verdict, err := b.judge.Verdict(plans[i], seen, setup.Pins)
		if err != nil {
			return nil, err
		}
		if b.subject == nil && verdict.Failure != nil {
			verdict.Failure.InModel = true
		}
		trials[i] = Trial{Plan: plans[i], Verdict: verdict, Triggered: seen.Triggered, Probes: seen.Probes}
		for _, hit := range verdict.Gaps {
			if !hit.Resolved && hit.Gap.Accept != nil && hit.Gap.Mend != "" {
				b.shown[hit.Gap] = true
			}
		}
	}
	return trials, nil
}

// observe returns the subject's histories of plans, or the model's if there is no subject.
func (b *Replayer) observe(ctx context.Context, plans []*Plan, setup Setup) ([]Observation, error) {
	if b.subject != nil {
		return b.subject.Replay(ctx, plans, setup)
	}
	observations := make([]Observation, len(plans))
	for i, plan := range plans {
		observations[i].Frames = plan.Frames
	}
	return observations, nil
}

// Missing lists what the subject lacks for replaying a plan: seams, and the fields of its expect lines.
func (b *Replayer) Missing(plan *Plan) []string {
	needs := slices.Clone(b.Model.Needs)
	for _, verb := range plan.Verbs {
		if !verb.Private || plan.Trace.File != nil {
			needs = append(needs, verb.Needs...)
		}
	}
	for _, line := range plan.Lines {
		for _, step := range line.Expects {
			needs = append(needs, b.Model.Fields[step.Expect.Field].Needs...)
		}
	}
	if b.goesLive() && plan.Terminal.Obstacle == "" {
		needs = append(needs, plan.Terminal.Needs...)
	}
	return b.Lacks(needs)
}

// Lacks returns, sorted and once each, the needs that the subject does not meet.
func (b *Replayer) Lacks(needs []string) []string {
	switch {
	case b.subject == nil && slices.Contains(needs, models.SubjectNeed):
		return []string{models.SubjectNeed}
	case b.subject == nil:
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(b.subject.Lacks(needs))))
}

// MissingFields names the fields that the rules read and the subject cannot show.
func (b *Replayer) MissingFields() []string {
	var names []string
	for _, i := range b.judge.rules.Reads() {
		if field := b.Model.Fields[i]; len(b.Lacks(field.Needs)) > 0 {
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
