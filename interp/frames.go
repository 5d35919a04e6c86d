package interp

import (
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// observe ends a step with a frame.
func (p *Planner) observe(step *dsl.Step) {
	plan, first := p.plan, len(p.plan.changes)
	for i := range p.fields {
		if now := p.model.Fields[i].Read(p.state); now != p.fields[i] {
			if !now.Equal(p.fields[i]) {
				plan.changes = append(plan.changes, Change{i, now})
			}
			// Keeping an equal value too makes the next comparison one of pointers.
			p.fields[i] = now
		}
	}
	frame := Frame{Step: step, Changes: slices.Clip(plan.changes[first:]), Orderings: slices.Clip(plan.events[p.reached:])}
	p.reached = len(plan.events)
	if len(p.rules.Gaps) > 0 {
		frame.Gaps = p.gaps(step)
	}
	plan.Frames = append(plan.Frames, frame)
	p.world.Observed++
	p.world.Raised = models.Returned
}

func (p *Planner) gaps(step *dsl.Step) []GapShape {
	var shapes []GapShape
	scope := scopeOf(step, len(p.plan.Frames), p.fields, nil)
	for _, gap := range p.rules.Gaps {
		var accept []catalog.Accepted
		applies, err := gap.Applies(&scope)
		if applies && err == nil {
			accept, err = gap.Shape(&scope)
		}
		switch {
		case err != nil && p.err == nil:
			p.err = err
		case applies:
			shapes = append(shapes, GapShape{gap.Gap, accept})
			if gap.Mend != "" {
				*p.actions = append(*p.actions, Action{Mend: gap.Mend})
			}
		}
	}
	return shapes
}

func scopeOf(step *dsl.Step, frame int, expected, actual []value.Value) catalog.Scope {
	if step == nil {
		return catalog.Scope{Teardown: frame > 0, Expected: expected, Actual: actual}
	}
	return catalog.Scope{Verb: step.Verb, Args: step.Args, Expected: expected, Actual: actual}
}
