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
	if setup.Pins {
		out = append(out, " t"...)
	} else {
		out = append(out, " nil"...)
	}
	out = sexp.AppendString(append(out, ' '), setup.Defect)
	out = sexp.AppendString(out, setup.Definition)
	for _, plan := range plans {
		out = append(appendActions(append(out, '('), plan.Actions, plan.Mends), ')')
	}
	return append(out, ")\n"...)
}

func appendActions(out []byte, actions []interp.Action, mends []interp.Mend) []byte {
	for _, action := range actions {
		if trap := action.Trap; trap != nil {
			out = strconv.AppendInt(append(out, "(:trap "...), int64(trap.Call), 10)
			out = append(append(append(out, ' '), trap.Seam...), " ("...)
			out = append(append(append(appendActions(out, trap.Actions, mends), ')'), trap.Signal...), ')')
			continue
		}
		args := action.Args
		for len(args) > 0 && !args[len(args)-1].Present() {
			args = args[:len(args)-1]
		}
		out = append(append(strconv.AppendInt(append(out, '('), int64(action.ID), 10), ' '), action.Verb.Name...)
		if len(args) > 0 {
			out = sexp.AppendAll(append(out, ' '), args)
		}
		out = append(out, ')')
		for _, mend := range mends {
			if mend.After == action.ID {
				out = append(append(append(out, "(:mend "...), mend.Function...), ')')
			}
		}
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
