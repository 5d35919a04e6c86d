package emacs

import (
	"strconv"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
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
