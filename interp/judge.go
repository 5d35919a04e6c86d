package interp

import (
	"slices"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Judge holds histories to one model's oracles. It serves one goroutine.
type Judge struct {
	model  *models.Model
	rules  *catalog.Rules
	strict bool
	// only, if set, is the one oracle that is heard, so that no other can speak before it.
	only *catalog.Oracle
	// lacks reports whether the subject is without something.
	lacks func(needs ...string) bool
	// public and private list the fields that the subject can show.
	public, private []int
	// judging has the oracles that compare or assert.
	judging []*catalog.BoundOracle
	// alone has those of them that need nothing of the model's.
	alone []*catalog.BoundOracle

	plan    *Plan
	verdict *Verdict
	// frame is the position of the one being judged, and running has the steps that have begun and not ended.
	frame   int
	running []*Line
	// scope describes the line that was entered last.
	scope   catalog.Scope
	entered *Line
	actual  []value.Value
	// ended is true once a known gap has left nothing to judge.
	ended bool
	// unreal is the first step that the real surroundings could not have taken, and unrealGap is true once a strict run meets a gap after it.
	unreal    *Line
	unrealGap bool
	// overlap is the first step at which two known gaps meet.
	overlap *Line
	comparison
}

func newJudge(model *models.Model, rules *catalog.Rules, lacks func(...string) bool, strict bool) *Judge {
	j := &Judge{model: model, rules: rules, strict: strict, lacks: lacks, actual: make([]value.Value, len(model.Fields))}
	j.expected = make([]value.Value, len(model.Fields))
	j.scope = catalog.Scope{Expected: j.expected, Actual: j.actual}
	for _, oracle := range rules.Oracles {
		if len(oracle.Fields)+len(oracle.Asserts) > 0 {
			if j.judging = append(j.judging, oracle); !readsModel(oracle.Oracle) {
				j.alone = append(j.alone, oracle)
			}
		}
	}
	for i, field := range model.Fields {
		switch {
		case field.Fact || lacks(field.Needs...):
		case field.Private:
			j.private = append(j.private, i)
		default:
			j.public = append(j.public, i)
		}
	}
	return j
}

// Verdict judges a subject's history of a plan. Pins says whether that has the private fields.
// An error comes from a condition in the catalog.
func (j *Judge) Verdict(plan *Plan, seen *Observation, pins bool) (Verdict, error) {
	verdict := Verdict{Frames: seen.Frames}
	j.start(plan, &verdict, pins)
	for j.frame = 0; j.frame < len(seen.Frames) && !j.ended && verdict.Failure == nil && verdict.mend == nil; j.frame++ {
		if err := j.judge(&seen.Frames[j.frame]); err != nil {
			return verdict, err
		}
	}
	if !j.ended && verdict.Failure == nil && verdict.mend == nil {
		j.judgeEnding(seen.Crash)
	}
	j.conclude()
	return verdict, nil
}

func (j *Judge) start(plan *Plan, verdict *Verdict, pins bool) {
	j.plan, j.verdict, j.running, j.entered, j.ended = plan, verdict, j.running[:0], nil, false
	j.unreal, j.unrealGap, j.overlap = nil, false, nil
	j.comparison = comparison{expected: j.expected, compared: append(j.compared[:0], j.public...)}
	if pins {
		j.compared = append(j.compared, j.private...)
	}
	clear(j.actual)
	clear(j.expected)
	for _, field := range j.compared {
		j.actual[field] = value.List()
	}
	j.rules.Start()
}

// judge takes one frame: its events, the end of its step, the fields, and the expect lines.
func (j *Judge) judge(frame *Frame) error {
	for i := range frame.Log {
		if err := j.judgeEntry(&frame.Log[i]); err != nil || j.ended || j.verdict.Failure != nil {
			return err
		}
	}
	for _, change := range frame.Changes {
		if j.actual[change.Field].Present() {
			j.actual[change.Field] = change.Value
		}
	}
	if crash := crashIn(j.actual[models.RaisedField]); crash != nil {
		j.fail(frame.Line).Crash = crash
		return nil
	}
	j.follow(frame)
	if !frame.Skipped {
		if err := j.judgeEnd(frame); err != nil || j.ended {
			return err
		}
	}
	j.checkExpects(frame)
	return nil
}

func (j *Judge) judgeEntry(entry *Entry) error {
	if entry.Begins != nil {
		if j.unreal == nil && entry.Begins.Unreal != "" {
			j.unreal = entry.Begins
		}
		if j.overlap == nil && entry.Begins.Overlap != "" {
			j.overlap = entry.Begins
		}
		j.running = append(j.running, entry.Begins)
		return j.hear(j.rules.Before(j.enter()))
	}
	j.signalled = j.signalled || entry.Event == models.Raise
	return j.hear(j.rules.On(j.enter(), entry.Record))
}

func (j *Judge) judgeEnd(frame *Frame) error {
	err := j.hear(j.rules.After(j.enter()))
	if err == nil && frame.settles() {
		err = j.hear(j.rules.Settled(&j.scope))
	}
	if err == nil && !j.ended {
		err = j.compare(frame)
	}
	j.running = j.running[:max(0, len(j.running)-1)]
	return err
}

// innermost returns the step that is running.
func (j *Judge) innermost() *Line {
	if len(j.running) == 0 {
		return j.plan.Lines[StartID]
	}
	return j.running[len(j.running)-1]
}

func (j *Judge) enter() *catalog.Scope {
	if line, depth := j.innermost(), max(0, len(j.running)-1); line != j.entered || depth != j.scope.Depth {
		j.entered = line
		line.describe(&j.scope, depth)
	}
	return &j.scope
}

// hear takes the rules that have been broken. One in the exact shape of a known gap is noted, and does not fail.
func (j *Judge) hear(violations []catalog.Violation, err error) error {
	for _, v := range violations {
		broken := BrokenAssert{v.Oracle, v.Message, slices.Clone(v.Shown)}
		switch {
		case j.ended:
		case v.Gap != nil && !j.lacks(v.Gap.Requires):
			j.show(GapHit{Gap: v.Gap, Frame: j.frame, Asserts: []BrokenAssert{broken}})
		case j.heeds(v.Oracle):
			failure := j.fail(j.innermost())
			if !slices.ContainsFunc(failure.Asserts, func(a BrokenAssert) bool { return a.Oracle == v.Oracle }) {
				failure.Asserts = append(failure.Asserts, broken)
			}
		}
	}
	return err
}

func (j *Judge) heeds(oracle *catalog.Oracle) bool { return j.only == nil || j.only == oracle }

// show notes a known gap that the subject has shown.
func (j *Judge) show(hit GapHit) {
	v := j.verdict
	v.Gaps, j.ended = append(v.Gaps, hit), j.ended || hit.Gap.Ends
	if j.strict && j.unreal != nil {
		j.unrealGap = true
	} else if j.strict && !slices.ContainsFunc(v.Others, func(f *Failure) bool { return f.Gap == hit.Gap }) {
		v.Others = append(v.Others, &Failure{Frame: j.frame, Step: j.innermost().Step, Differences: hit.Differences, Asserts: hit.Asserts, Gap: hit.Gap})
	}
	if mend := (Mend{j.innermost().ID, hit.Gap.Mend}); mend.Function != "" && j.innermost().Step != nil && !slices.Contains(j.plan.Mends, mend) {
		v.mend = append(v.mend, mend)
	}
}

// fail returns the failure at this frame, for the caller to fill in.
func (j *Judge) fail(at *Line) *Failure {
	if j.verdict.Failure == nil {
		j.verdict.Failure = &Failure{Frame: j.frame, Step: at.Step}
	}
	return j.verdict.Failure
}

// judgeEnding fails a history that a crash has cut short, or that has one beside it.
func (j *Judge) judgeEnding(crash *Crash) {
	v := j.verdict
	if last := len(v.Frames) - 1; last >= 0 && v.Frames[last].Phase == Teardown {
		if j.frame = last; crash != nil {
			j.fail(teardownLine).Crash = crash
		}
		return
	}
	if crash == nil {
		crash = &Crash{Kind: Strayed, Text: "It ended before this step."}
	}
	line := j.plan.Frames[min(j.frame, len(j.plan.Frames)-1)].Line
	v.Frames = append(slices.Clip(v.Frames), Frame{Line: line})
	j.fail(line).Crash = crash
}

// conclude chooses the failure that leads. A broken oracle comes before an expect, and a known gap last.
func (j *Judge) conclude() {
	v := j.verdict
	switch {
	case j.unreal != nil && (v.Failure != nil || j.unrealGap):
		v.Failure, v.Untested = nil, &Untested{AfterUnreal, "the trace fails only after the step " + j.unreal.Heading(j.model) + ", but " + j.unreal.Unreal}
	case j.overlap != nil && v.Failure != nil && v.Failure.Crash == nil:
		v.Failure, v.Untested = nil, &Untested{AfterOverlap,
			"the trace fails only after the step " + j.overlap.Heading(j.model) + ", where the known gaps " + j.overlap.Overlap + " meet"}
	case v.Failure == nil && v.mend == nil && !j.ended:
		v.Untested = j.untested()
	}
	if expect := j.failedExpect; expect != nil && v.Failure == nil && v.Untested == nil && (!j.ended || !j.expectIsModels) {
		if wanted, fuzzy := j.plan.Fuzzy[expect.Step]; fuzzy {
			v.Untested = &Untested{NeedsFuzzy, "an expect wants " + wanted + ", but the scripted scorer keeps only the rows that contain the filter"}
		} else {
			v.Failure = expect
		}
	}
	if v.Failure == nil && len(v.Others) > 0 {
		v.Failure, v.Others = v.Others[0], v.Others[1:]
	}
}
