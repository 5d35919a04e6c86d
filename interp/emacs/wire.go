package emacs

import (
	"fmt"
	"strconv"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// appendReplay writes the request that acts out plans.
func appendReplay(out []byte, plans []*interp.Plan, setup interp.Setup) []byte {
	out = append(append(out, "(replay "...), plans[0].Trace.Model.Name...)
	out = sexp.AppendString(append(out, ' '), setup.Defect)
	out = sexp.AppendString(out, setup.Definition)
	for _, plan := range plans {
		out = append(appendActions(append(out, '('), plan.Actions), ')')
	}
	return append(out, ")\n"...)
}

func appendActions(out []byte, actions []interp.Action) []byte {
	for _, action := range actions {
		switch {
		case action.Verb != nil:
			args := action.Args
			for len(args) > 0 && !args[len(args)-1].Present() {
				args = args[:len(args)-1]
			}
			out = append(append(out, '('), action.Verb.Name...)
			if len(args) > 0 {
				out = sexp.AppendAll(append(out, ' '), args)
			}
		case action.Trap != nil:
			trap := action.Trap
			out = strconv.AppendInt(append(out, "(:trap "...), int64(trap.Call), 10)
			out = append(append(append(out, ' '), trap.Seam...), " ("...)
			out = append(append(appendActions(out, trap.Actions), ')'), trap.Signal...)
		default:
			out = append(append(out, "(:mend "...), action.Mend...)
		}
		out = append(out, ')')
	}
	return out
}

// layout maps the positions of a driver's fields to those of the model's.
type layout []int

func layoutOf(model *models.Model, driverFields value.Value) (layout, error) {
	var positions layout
	for _, name := range driverFields.Items() {
		positions = append(positions, model.FieldIndex(name.Text()))
	}
	observed := 0
	for _, field := range model.Fields {
		if !field.Fact && !readOffScreen(model, field) {
			observed++
		}
	}
	for _, position := range positions {
		if position < 0 {
			observed = -1
		}
	}
	if observed != len(positions) {
		return nil, fmt.Errorf("the driver of the %s model observes %s, which are not the model's fields", model.Name, driverFields)
	}
	return positions, nil
}

// readObservations reads the reply to a replay: a table of candidates, then each plan's frames.
func readObservations(reader *sexp.Reader, reply []byte, fields layout, plans []*interp.Plan) ([]interp.Observation, error) {
	reader.Reset(reply)
	reader.Enter()
	reader.Vector = nil
	table := reader.Value().Items()
	reader.Vector = func(index value.Value) value.Value {
		if index.Int() < 0 || index.Int() >= len(table) {
			reader.Fail("no such candidate")
			return index
		}
		return table[index.Int()]
	}
	observations := make([]interp.Observation, len(plans))
	var changes []interp.Change
	for i := range observations {
		seen := &observations[i]
		reader.Enter()
		triggered := reader.Value()
		seen.Triggered = triggered.Is("t")
		for _, probe := range triggered.Items() {
			seen.Probes = append(seen.Probes, probe.Int())
		}
		seen.Frames = make([][]interp.Change, 0, len(plans[i].Frames))
		for reader.More() {
			if cap(changes) < len(fields) {
				changes = make([]interp.Change, 0, 1024)
			}
			for open := reader.Enter(); open && reader.More(); {
				field := reader.Value().Int()
				if field < 0 || field >= len(fields) {
					reader.Fail("no such field")
					break
				}
				changes = append(changes, interp.Change{Field: fields[field], Value: reader.Value()})
			}
			seen.Frames, changes = append(seen.Frames, changes), changes[len(changes):]
		}
	}
	if err := reader.Err(); err != nil {
		return nil, fmt.Errorf("cannot read the reply from Emacs: %w", err)
	}
	return observations, nil
}
