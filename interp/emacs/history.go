package emacs

import (
	"errors"
	"fmt"
	"slices"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// historyReader reads the histories in one reply. They share its slices, to spare an allocation for each frame.
type historyReader struct {
	*sexp.Reader
	model   *models.Model
	fields  layout
	entries []interp.Entry
	changes []interp.Change
	args    []value.Value
	running []*interp.Line
}

// readObservations reads the reply to a replay: the new candidates, then each plan's history.
func (w *worker) readObservations(reply []byte, plans []*interp.Plan) ([]interp.Observation, error) {
	reader, model := &w.reader, plans[0].Trace.Model
	reader.Reset(reply)
	reader.Enter()
	reader.Vector = nil
	added := reader.Value().Items()
	if len(added) == 0 || added[0].Int() < 0 || added[0].Int() > len(w.candidates) {
		return nil, errors.New("cannot read the reply from Emacs: its table of candidates has a hole")
	}
	w.candidates = append(w.candidates[:added[0].Int()], added[1:]...)
	table := w.candidates
	reader.Vector = func(index value.Value) value.Value {
		if index.Int() < 0 || index.Int() >= len(table) {
			reader.Fail("no such candidate")
			return index
		}
		return table[index.Int()]
	}
	h := historyReader{Reader: reader, model: model, fields: w.layouts[model.Name]}
	observations := make([]interp.Observation, len(plans))
	for i, plan := range plans {
		seen := &observations[i]
		reader.Enter()
		triggered := reader.Value()
		seen.Triggered = triggered.Is("t")
		for _, probe := range triggered.Items() {
			seen.Probes = append(seen.Probes, probe.Int())
		}
		seen.Frames = h.frames(plan)
	}
	if err := reader.Err(); err != nil {
		return nil, fmt.Errorf("cannot read the reply from Emacs: %w", err)
	}
	return observations, nil
}

// frames reads one history. An id begins a step, a list that starts with a name is an event, and any other ends a step.
func (h *historyReader) frames(plan *interp.Plan) []interp.Frame {
	frames := make([]interp.Frame, 0, len(plan.Frames))
	h.running = append(h.running[:0], plan.Lines[interp.StartID])
	for h.More() {
		if !h.AtList() {
			line := h.line(plan, h.Value())
			h.running, h.entries = append(h.running, line), push(h.entries, interp.Entry{Begins: line})
			continue
		}
		var head value.Value
		if h.Enter() && h.More() {
			head = h.Value()
		}
		switch {
		case head.Is("skip"):
			frames = append(frames, interp.Frame{Line: h.line(plan, h.Value()), Skipped: true, Log: take(&h.entries)})
			h.More()
		case head.Kind() == value.WordKind:
			// The drivers share their parts, which record more than some models speak of.
			if record := h.record(head.Text()); record.Event != nil {
				h.entries = push(h.entries, interp.Entry{Record: record})
			}
		default:
			// Only an error in the driver itself ends a step that has not begun.
			frame := interp.Frame{Line: plan.Lines[interp.TeardownID], Log: take(&h.entries), Changes: h.readChanges(head)}
			if last := len(h.running) - 1; last >= 0 {
				frame.Line, h.running = h.running[last], h.running[:last]
			}
			frames = append(frames, frame)
		}
	}
	take(&h.entries)
	return frames
}

func (h *historyReader) line(plan *interp.Plan, id value.Value) *interp.Line {
	if id.Kind() != value.IntKind || id.Int() < 0 || id.Int() >= len(plan.Lines) {
		h.Fail("no such step")
		return plan.Lines[interp.StartID]
	}
	return plan.Lines[id.Int()]
}

func (h *historyReader) record(name string) models.Record {
	for h.More() {
		h.args = push(h.args, h.Value())
	}
	record := models.Record{Event: h.model.Event(name), Args: take(&h.args)}
	if record.Event == nil && slices.Contains(h.model.Needs, models.SubjectNeed) {
		var declared []string
		for _, event := range h.model.Events {
			declared = append(declared, event.Name)
		}
		h.Fail(fmt.Sprintf("the driver recorded %s, which is no event of the %s model. %s", name, h.model.Name, diag.Suggest(name, declared)))
	}
	if record.Event != nil && len(record.Args) != len(record.Event.Params) {
		h.Fail(fmt.Sprintf("the driver gave the event %s %d values, but it has the parameters %v", name, len(record.Args), record.Event.Params))
	}
	return record
}

// readChanges reads the rest of a frame, whose first position, if it has any, has been read.
func (h *historyReader) readChanges(position value.Value) []interp.Change {
	for position.Present() {
		if position.Int() < 0 || position.Int() >= len(h.fields) {
			h.Fail("no such field")
			break
		}
		h.changes = push(h.changes, interp.Change{Field: h.fields[position.Int()], Value: h.Value()})
		if position = (value.Value{}); h.More() {
			position = h.Value()
		}
	}
	return take(&h.changes)
}

// push appends to a run of items, making room for many later runs whenever it is full.
func push[T any](run []T, item T) []T {
	if len(run) == cap(run) {
		run = slices.Grow(run, 256)
	}
	return append(run, item)
}

// take returns a run of items, and starts the next one after it.
func take[T any](run *[]T) []T {
	items := slices.Clip(*run)
	*run = (*run)[len(items):]
	return items
}
