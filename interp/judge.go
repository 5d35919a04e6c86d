package interp

import (
	"fmt"
	"slices"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Judge compares plans with observations under one model's oracles. It serves one goroutine.
type Judge struct {
	model  *models.Model
	rules  *catalog.Rules
	strict bool
	// watched lists the fields that the subject shows.
	watched    []int
	hasAsserts bool

	expected, actual []value.Value
	// wrong lists the fields that differ at this frame, less those that a known gap accepts.
	wrong []int
}

// NewJudge returns a judge for a subject, or for the model alone if subject is nil.
// A strict one fails on known gaps.
func NewJudge(model *models.Model, rules *catalog.Rules, subject Subject, strict bool) *Judge {
	j := &Judge{
		model: model, rules: rules, strict: strict,
		expected: make([]value.Value, len(model.Fields)), actual: make([]value.Value, len(model.Fields)),
		hasAsserts: slices.ContainsFunc(rules.Oracles, func(o *catalog.BoundOracle) bool { return len(o.Asserts) > 0 }),
	}
	for i, field := range model.Fields {
		if !field.Fact && (subject == nil || len(subject.Lacks(field.Needs)) == 0) {
			j.watched = append(j.watched, i)
		}
	}
	return j
}

// Verdict judges a plan. Without an observation, the model stands in for the subject.
// An error comes from a condition in the catalog.
func (j *Judge) Verdict(plan *Plan, seen *Observation) (Verdict, error) {
	var verdict Verdict
	clear(j.actual)
	for _, field := range j.watched {
		j.actual[field] = value.List()
	}
	for i := range plan.Frames {
		frame := &plan.Frames[i]
		Apply(j.expected, frame.Changes)
		failure := Failure{Frame: i, Step: frame.Step}
		if failure.Crash = j.look(plan, i, seen); failure.Crash == nil {
			if seen != nil && len(frame.Gaps) > 0 {
				if err := j.weighGaps(frame, i, &verdict); err != nil {
					return verdict, err
				}
			}
			if len(j.wrong) > 0 || j.hasAsserts {
				if err := j.applyOracles(&failure); err != nil {
					return verdict, err
				}
			}
			if !failure.found() && len(frame.Expects) > 0 {
				j.checkExpects(frame, &failure)
			}
		}
		if failure.found() {
			found := failure
			verdict.Failure = &found
			break
		}
	}
	if verdict.Failure == nil && len(verdict.Others) > 0 {
		verdict.Failure, verdict.Others = verdict.Others[0], verdict.Others[1:]
	}
	return verdict, nil
}

func (f *Failure) found() bool {
	return f.Crash != nil || len(f.Differences) > 0 || len(f.Asserts) > 0
}

// look takes in one observation and finds the fields that differ.
func (j *Judge) look(plan *Plan, frame int, seen *Observation) *Crash {
	j.wrong = j.wrong[:0]
	switch {
	case seen == nil:
		copy(j.actual, j.expected)
		return nil
	case frame >= len(seen.Frames) && seen.Crash != nil:
		return seen.Crash
	case frame >= len(seen.Frames):
		return &Crash{Kind: Strayed, Text: "It ended before this step."}
	}
	for _, change := range seen.Frames[frame] {
		if j.actual[change.Field].Present() {
			j.actual[change.Field] = change.Value
		}
	}
	if crash := crashIn(j.actual[models.RaisedField]); crash != nil {
		return crash
	}
	for _, field := range j.watched {
		if j.actual[field] == j.expected[field] {
			continue
		}
		if !j.actual[field].Equal(j.expected[field]) {
			j.wrong = append(j.wrong, field)
			continue
		}
		// Sharing the model's value makes the next comparison one of pointers.
		j.actual[field] = j.expected[field]
	}
	if frame == len(plan.Frames)-1 && len(j.wrong) == 0 {
		if seen.Crash == nil && len(seen.Frames) > len(plan.Frames) {
			return &Crash{Kind: Strayed, Text: "It took more steps than the trace has."}
		}
		return seen.Crash
	}
	return j.strayed()
}

// strayed checks the fields that say where the subject is, which no oracle may overlook.
func (j *Judge) strayed() *Crash {
	if len(j.wrong) == 0 || j.wrong[0] > models.InsideField {
		return nil
	}
	text := fmt.Sprintf("The step should raise %s, but raised %s.", j.expected[models.RaisedField], j.actual[models.RaisedField])
	if slices.Contains(j.wrong, models.InsideField) {
		text = fmt.Sprintf("It did not call %s when the contract does.", j.expected[models.InsideField])
		if j.expected[models.InsideField].Is("none") {
			text = fmt.Sprintf("It called %s before the contract does.", j.actual[models.InsideField])
		}
	}
	return &Crash{Kind: Strayed, Text: text}
}

// difference describes a field, with those of the oracles that compare it.
func (j *Judge) difference(field int, oracles []*catalog.BoundOracle) Difference {
	difference := Difference{Field: j.model.Fields[field].Name, Expected: j.expected[field], Actual: j.actual[field]}
	for _, oracle := range oracles {
		if slices.Contains(oracle.Fields, field) {
			difference.Oracles = append(difference.Oracles, oracle.Oracle)
		}
	}
	return difference
}

// applying returns the oracles that watch a frame.
func (j *Judge) applying(scope *catalog.Scope) ([]*catalog.BoundOracle, error) {
	var oracles []*catalog.BoundOracle
	for _, oracle := range j.rules.Oracles {
		applies, err := oracle.Applies(scope)
		if err != nil {
			return nil, err
		}
		if applies {
			oracles = append(oracles, oracle)
		}
	}
	return oracles, nil
}

func (j *Judge) applyOracles(failure *Failure) error {
	scope := scopeOf(failure.Step, failure.Frame, j.expected, j.actual)
	applying, err := j.applying(&scope)
	if err != nil {
		return err
	}
	for _, field := range j.wrong {
		if difference := j.difference(field, applying); len(difference.Oracles) > 0 {
			failure.Differences = append(failure.Differences, difference)
		}
	}
	for _, oracle := range applying {
		messages, err := oracle.Broken(&scope)
		// A field of the wrong type can break a condition. The difference is the news then.
		if err != nil && len(failure.Differences) == 0 {
			return err
		}
		for _, message := range messages {
			failure.Asserts = append(failure.Asserts, BrokenAssert{oracle.Oracle, message})
		}
	}
	return nil
}

func (j *Judge) checkExpects(frame *Frame, failure *Failure) {
	for _, step := range frame.Expects {
		field, want := step.Expect.Field, step.Expect.Value
		if !want.Present() {
			continue
		}
		difference := j.difference(field, nil)
		if failure.InModel = !want.Equal(j.expected[field]); failure.InModel {
			difference.Expected, difference.Actual = want, j.expected[field]
		} else if !slices.Contains(j.wrong, field) {
			continue
		}
		failure.Step, failure.Differences = step, []Difference{difference}
		return
	}
}
