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

// historyReader reads the histories in one reply.
type historyReader struct {
	*sexp.Reader
	*interp.Buffers
	model   *models.Model
	fields  layout
	running []*interp.Line
}

// readObservations reads the reply to a replay: the new candidates, then each plan's history.
func (w *worker) readObservations(reply []byte, plans []*interp.Plan, buffers *interp.Buffers) ([]interp.Observation, error) {
	reader, model := &w.reader, plans[0].Trace.Model
	reader.Reset(reply)
	reader.Enter()
	reader.Vector = nil
	added := reader.Value().Items()
	if len(added) == 0 || added[0].Int() < 0 || added[0].Int() > len(w.candidates) {
		return nil, errors.New("cannot read the reply from Emacs: its table of candidates has a hole")
	}
	w.candidates = append(w.candidates[:added[0].Int()], added[1:]...)
	reader.Vector = w.list
	h := historyReader{Reader: reader, Buffers: buffers, model: model, fields: w.layouts[model.Name]}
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

// list returns the candidates at some positions of the table, or the list that the request gave a negative number.
func (w *worker) list(numbers []value.Value) value.Value {
	if len(numbers) == 1 && numbers[0].Int() < 0 && -numbers[0].Int() <= len(w.given.lists) {
		return w.given.lists[-1-numbers[0].Int()]
	}
	return value.ListOf(numbers, func(index value.Value) value.Value {
		if index.Int() < 0 || index.Int() >= len(w.candidates) {
			w.reader.Fail("no such candidate")
			return index
		}
		return w.candidates[index.Int()]
	})
}

// frames reads one history. An id begins a step, a list that starts with a name is an event, and any other ends a step.
func (h *historyReader) frames(plan *interp.Plan) []interp.Frame {
	first, logged := len(h.Frames), len(h.Entries)
	end := func(line *interp.Line, skipped bool, changes []interp.Change) {
		h.Frames = append(h.Frames, interp.Frame{Line: line, Skipped: skipped, Log: slices.Clip(h.Entries[logged:]), Changes: changes})
		logged = len(h.Entries)
	}
	h.running = append(h.running[:0], plan.Lines[interp.StartID])
	for h.More() {
		if !h.AtList() {
			line := h.line(plan, h.Value())
			h.running, h.Entries = append(h.running, line), append(h.Entries, interp.Entry{Begins: line})
			continue
		}
		var head value.Value
		if h.Enter() && h.More() {
			head = h.Value()
		}
		switch last := len(h.running) - 1; {
		case head.Is("skip"):
			end(h.line(plan, h.Value()), true, nil)
			h.More()
		case head.Kind() == value.WordKind:
			// The drivers share their parts, which record more than some models speak of.
			if record := h.record(head.Text()); record.Event != nil {
				h.Entries = append(h.Entries, interp.Entry{Record: record})
			}
		case last < 0:
			// Only an error in the driver itself ends a step that has not begun.
			end(plan.Lines[interp.TeardownID], false, h.readChanges(head))
		default:
			end(h.running[last], false, h.readChanges(head))
			h.running = h.running[:last]
		}
	}
	return slices.Clip(h.Frames[first:])
}

func (h *historyReader) line(plan *interp.Plan, id value.Value) *interp.Line {
	if id.Kind() != value.IntKind || id.Int() < 0 || id.Int() >= len(plan.Lines) {
		h.Fail("no such step")
		return plan.Lines[interp.StartID]
	}
	return plan.Lines[id.Int()]
}

func (h *historyReader) record(name string) models.Record {
	first := len(h.Args)
	for h.More() {
		h.Args = append(h.Args, h.Value())
	}
	record := models.Record{Event: h.model.Event(name), Args: slices.Clip(h.Args[first:])}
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
	first := len(h.Changes)
	for position.Present() {
		if position.Int() < 0 || position.Int() >= len(h.fields) {
			h.Fail("no such field")
			break
		}
		h.Changes = append(h.Changes, interp.Change{Field: h.fields[position.Int()], Value: h.Value()})
		if position = (value.Value{}); h.More() {
			position = h.Value()
		}
	}
	return slices.Clip(h.Changes[first:])
}
