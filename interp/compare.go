package interp

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// comparison is the part of a judge that sets a subject's fields beside the reference model's.
// That is only meaningful while both have taken the same steps in the same order.
type comparison struct {
	expected []value.Value
	// compared lists the fields that can still be compared, and wrong those that differ at this frame.
	compared, wrong []int
	// excused lists those that a known gap accepts at this frame.
	excused []int
	// diverged is true once the subject has gone another way than the model.
	diverged bool
	// signalled is true once a trap has signalled, which a subject may pass on or handle.
	signalled bool

	failedExpect *Failure
	// expectIsModels is true if that line states what the contract would give.
	expectIsModels bool
}

// follow moves the model on to the subject's frame, for as long as the two agree on where they are.
func (j *Judge) follow(frame *Frame) {
	j.wrong, j.excused = j.wrong[:0], j.excused[:0]
	if j.frame < len(j.plan.Frames) && j.plan.Frames[j.frame].Line == frame.Line {
		planned := &j.plan.Frames[j.frame]
		Apply(j.expected, planned.Changes)
		j.diverged = j.diverged || planned.unsure || frame.Skipped || len(j.model.Seams) > 0 && j.differs(models.RaisedField) &&
			(j.signalled || j.actual[models.RaisedField].Is("none"))
	} else {
		j.diverged = true
	}
}

func (j *Judge) differs(field int) bool {
	return j.expected[field].Present() && !j.actual[field].Equal(j.expected[field])
}

// compare applies the oracles that compare and assert.
func (j *Judge) compare(frame *Frame) error {
	oracles := j.alone
	if !j.diverged {
		if err := j.findDifferences(frame); err != nil {
			return err
		}
		oracles = j.judging
	}
	for _, oracle := range oracles {
		if !j.heeds(oracle.Oracle) {
			continue
		}
		if applies, err := oracle.Applies(&j.scope); err != nil || !applies {
			if err != nil {
				return err
			}
			continue
		}
		for _, field := range j.wrong {
			if slices.Contains(oracle.Fields, field) {
				j.fail(frame.Line).add(j.difference(field), oracle.Oracle)
			}
		}
		messages, err := oracle.Broken(&j.scope)
		// A field of the wrong type can break a condition. The difference is the news then.
		if err != nil && len(j.wrong) == 0 {
			return err
		}
		for _, message := range messages {
			failure := j.fail(frame.Line)
			failure.Asserts = append(failure.Asserts, BrokenAssert{Oracle: oracle.Oracle, Message: message})
		}
	}
	return nil
}

// readsModel reports whether an oracle's conditions need the model's fields.
func readsModel(oracle *catalog.Oracle) bool {
	reads := func(expr hcl.Expression) bool {
		return expr != nil && slices.ContainsFunc(expr.Variables(), func(name hcl.Traversal) bool {
			return name.RootName() == "model" || name.RootName() == "expected"
		})
	}
	return len(oracle.Asserts) == 0 || reads(oracle.When) ||
		slices.ContainsFunc(oracle.Asserts, func(assert catalog.Assert) bool { return reads(assert.Condition) })
}

func (j *Judge) findDifferences(frame *Frame) error {
	for _, field := range j.compared {
		if j.differs(field) {
			j.wrong = append(j.wrong, field)
		}
	}
	if len(j.wrong) > 0 && j.wrong[0] == models.RaisedField {
		text := fmt.Sprintf("The step should raise %s, but raised %s.", j.expected[models.RaisedField], j.actual[models.RaisedField])
		j.fail(frame.Line).Crash, j.wrong = &Crash{Kind: Strayed, Text: text}, j.wrong[:0]
	}
	// How a subject spends its quiet time is its own affair, so what differs after that is not compared again.
	if frame.settles() {
		j.compared = slices.DeleteFunc(j.compared, func(field int) bool { return slices.Contains(j.wrong, field) })
		j.wrong = j.wrong[:0]
		return nil
	}
	for _, shape := range j.plan.Frames[j.frame].Gaps {
		if err := j.weigh(shape); err != nil {
			return err
		}
	}
	return nil
}

// weigh gives a gap that accepts values one of three outcomes. In its exact shape it excuses its fields.
// In the contract's shape it is resolved. In any other, it excuses nothing, and the oracles take over.
func (j *Judge) weigh(shape GapShape) error {
	var differing []int
	exact, visible := true, false
	for _, accepted := range shape.Accept {
		field := accepted.Field
		fits := catalog.Matches(accepted.Value, j.actual[field])
		// A field that no oracle reads is no part of the shape, but an expect on it is excused with the rest.
		if slices.Contains(j.compared, field) && (fits || slices.Contains(j.rules.Reads(), field)) {
			visible, exact = visible || !catalog.Matches(accepted.Value, j.expected[field]), exact && fits
			if j.differs(field) {
				differing = append(differing, field)
			}
		}
	}
	hit := GapHit{Gap: shape.Gap, Frame: j.frame, Resolved: len(differing) == 0}
	switch {
	case !visible || j.lacks(shape.Gap.Requires):
	case hit.Resolved:
		j.verdict.Gaps = append(j.verdict.Gaps, hit)
	case exact:
		for _, field := range differing {
			difference := j.difference(field)
			for _, oracle := range j.judging {
				applies, err := oracle.Applies(&j.scope)
				if err != nil {
					return err
				}
				if applies && slices.Contains(oracle.Fields, field) {
					difference.Oracles = append(difference.Oracles, oracle.Oracle)
				}
			}
			hit.Differences = append(hit.Differences, difference)
		}
		j.wrong = slices.DeleteFunc(j.wrong, func(field int) bool { return slices.Contains(differing, field) })
		j.excused = append(j.excused, differing...)
		j.show(hit)
	}
	return nil
}

func (j *Judge) difference(field int) Difference {
	return Difference{Field: j.model.Fields[field].Name, Expected: j.expected[field], Actual: j.actual[field]}
}

// add notes that an oracle rejects a field.
func (f *Failure) add(difference Difference, oracle *catalog.Oracle) {
	at := slices.IndexFunc(f.Differences, func(d Difference) bool { return d.Field == difference.Field })
	if at < 0 {
		at, f.Differences = len(f.Differences), append(f.Differences, difference)
	}
	f.Differences[at].Oracles = append(f.Differences[at].Oracles, oracle)
}

// checkExpects keeps the first expect line that does not hold for the subject.
// One that states the contract's value is excused where a known gap has kept the subject from giving it.
func (j *Judge) checkExpects(frame *Frame) {
	for _, step := range frame.Expects {
		field, want := step.Expect.Field, step.Expect.Value
		if j.failedExpect != nil || j.only != nil || !want.Present() || want.Equal(j.actual[field]) {
			continue
		}
		isModels := want.Equal(j.planned(frame.Line, field))
		afterGap := slices.ContainsFunc(j.verdict.Gaps, func(hit GapHit) bool { return len(hit.Asserts) > 0 })
		if !isModels || !afterGap && !slices.Contains(j.excused, field) {
			difference := Difference{Field: j.model.Fields[field].Name, Expected: want, Actual: j.actual[field]}
			j.failedExpect, j.expectIsModels = &Failure{Frame: j.frame, Step: step, Differences: []Difference{difference}}, isModels
		}
	}
}

// planned returns a field of the model as it is after a step.
func (j *Judge) planned(line *Line, field int) value.Value {
	if !j.diverged {
		return j.expected[field]
	}
	var v value.Value
	for i := range j.plan.Frames {
		for _, change := range j.plan.Frames[i].Changes {
			if change.Field == field {
				v = change.Value
			}
		}
		if j.plan.Frames[i].Line == line {
			return v
		}
	}
	return value.Value{}
}
