package interp

import (
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
)

func (p *Planner) begin(line *Line) {
	if p.recording {
		p.coming.Log = append(p.coming.Log, Entry{Begins: line})
	}
}

// observe ends a step of the model's history with a frame.
func (p *Planner) observe(line *Line) {
	coming := &p.coming
	for _, i := range p.read {
		if now := p.model.Fields[i].Read(p.state); now != p.fields[i] {
			if !now.Equal(p.fields[i]) {
				coming.Changes = append(coming.Changes, Change{i, now})
				p.world.Work += now.Len()
			}
			// Keeping an equal value too makes the next comparison one of pointers.
			p.fields[i] = now
		}
	}
	frame := Frame{
		Line: line, Skipped: coming.Skipped, unsure: p.world.Unsure, Log: p.kept.Entries.Keep(coming.Log),
		Changes: p.kept.Changes.Keep(coming.Changes), Orderings: p.kept.orderings.Keep(coming.Orderings),
	}
	coming.Skipped, coming.Log, coming.Changes, coming.Orderings = false, coming.Log[:0], coming.Changes[:0], coming.Orderings[:0]
	if len(p.gaps) > 0 && !frame.unsure && !frame.Skipped {
		frame.Gaps = p.foresee(line)
	}
	p.plan.Frames = append(p.plan.Frames, frame)
	p.world.Observed++
	p.world.Raised = models.Returned
}

// foresee returns the shapes that known gaps would give the fields at this step.
func (p *Planner) foresee(line *Line) []GapShape {
	var shapes []GapShape
	p.scope.Expected = p.fields
	line.describe(&p.scope, p.depth)
	for _, gap := range p.gaps {
		var accept []catalog.Accepted
		applies, err := gap.Applies(&p.scope)
		if applies && err == nil {
			accept, err = gap.Shape(&p.scope)
		}
		switch {
		case err != nil && p.err == nil:
			p.err = err
		case applies:
			shapes = append(shapes, GapShape{gap.Gap, accept})
		}
	}
	return shapes
}
