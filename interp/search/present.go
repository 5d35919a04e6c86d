package search

import (
	"slices"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Present returns the steps of a trace as a person would write them: labels numbered in order,
// and expect lines for what any lawful subject shows.
func Present(model *models.Model, steps []dsl.Step) (*dsl.Trace, error) {
	trace := &dsl.Trace{Model: model, Steps: renumber(withoutExpects(steps))}
	plan, err := interp.NewPlanner(model, nil).Plan(trace, trace.Steps)
	if err != nil {
		return nil, err
	}
	// From the first trap on, what is shown depends on which calls a subject makes.
	trap := slices.IndexFunc(trace.Steps, func(step dsl.Step) bool { return step.Trap != nil })
	// Nor does the model know what follows from a step that a catalog has added.
	if added := slices.IndexFunc(trace.Steps, needsSubject); added >= 0 && (trap < 0 || added < trap) {
		trap = added
	}
	expects := map[*dsl.Step][]dsl.Step{}
	for i, state := range plan.States() {
		if step := plan.Frames[i].Step; step != nil && (trap < 0 || i <= trap) {
			for _, field := range pinned(model, &plan.Frames[i]) {
				expects[step] = append(expects[step], dsl.Step{Expect: &dsl.Expect{Field: field, Value: state[field]}})
			}
		}
	}
	trace.Steps = rewrite(trace.Steps, func(original *dsl.Step, step dsl.Step) []dsl.Step {
		return append([]dsl.Step{step}, expects[original]...)
	})
	return trace, nil
}

func needsSubject(step dsl.Step) bool {
	return step.Verb != nil && slices.Contains(step.Verb.Needs, models.SubjectNeed)
}

// pinned lists the fields worth an expect at a frame: those that changed, and for stale work one that did not.
func pinned(model *models.Model, frame *interp.Frame) []int {
	var fields []int
	isStale := slices.ContainsFunc(frame.Orderings, func(e models.Ordering) bool { return strings.HasPrefix(string(e), "stale-") })
	for i, name := range model.Pinned {
		field := model.FieldIndex(name)
		changed := slices.ContainsFunc(frame.Changes, func(c interp.Change) bool {
			return c.Field == field && (i == 0 && frame.Step.Verb.Lane == models.ProducerLane || !c.Value.Equal(value.List()))
		})
		if model.PinSettled && frame.Step.Verb.Name == models.Settle.Name || !model.PinSettled && (changed || isStale && i == 0) {
			fields = append(fields, field)
		}
	}
	return fields
}

// rewrite returns a deep copy of steps in which each has been replaced by what edit returns.
// Edit gets the original, and a copy whose inner steps have been rewritten. An emptied during is dropped.
func rewrite(steps []dsl.Step, edit func(original *dsl.Step, step dsl.Step) []dsl.Step) []dsl.Step {
	rewritten := make([]dsl.Step, 0, len(steps))
	for i, step := range steps {
		if step.Trap != nil {
			trap := *step.Trap
			trap.Steps, step.Trap = rewrite(trap.Steps, edit), &trap
			if len(trap.Steps) == 0 && trap.Signal == models.Returned {
				continue
			}
		}
		rewritten = append(rewritten, edit(&steps[i], step)...)
	}
	return rewritten
}

func withoutExpects(steps []dsl.Step) []dsl.Step {
	return rewrite(steps, func(_ *dsl.Step, step dsl.Step) []dsl.Step {
		if step.Expect != nil {
			return nil
		}
		return []dsl.Step{step}
	})
}

// renumber closes the holes in labels that are a generator's. A person's own are left alone.
func renumber(steps []dsl.Step) []dsl.Step {
	var names labelNames
	renamed, generated := map[string]value.Value{}, true
	interp.Walk(steps, func(step *dsl.Step) {
		if step.Label != "" {
			renamed[step.Label] = names.at(len(renamed))
			generated = generated && step.Origin == nil
		}
	})
	if !generated {
		return steps
	}
	return rewrite(steps, func(_ *dsl.Step, step dsl.Step) []dsl.Step {
		step.Label, step.Args = renamed[step.Label].Text(), slices.Clone(step.Args)
		for i, arg := range step.Args {
			if name, ok := renamed[arg.Text()]; ok && step.Verb.Params[i].Type == models.Label {
				step.Args[i] = name
			}
		}
		return []dsl.Step{step}
	})
}
