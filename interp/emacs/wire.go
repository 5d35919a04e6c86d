package emacs

import (
	"slices"
	"strconv"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models/value"
)

// given is what one request has said of its lists of candidates, which are most of its length and of its reply's.
type given struct {
	// lists has them in order. The reply calls the first -1.
	lists []value.Value
	// labels has the reader's label for each candidate that has been written.
	labels map[value.Value]int
}

// appendReplay writes the request that acts out plans.
func (g *given) appendReplay(out []byte, plans []*interp.Plan, setup interp.Setup) []byte {
	g.lists, g.labels = g.lists[:0], map[value.Value]int{}
	out = append(append(out, "(replay "...), plans[0].Trace.Model.Name...)
	if setup.Pins {
		out = append(out, " t"...)
	} else {
		out = append(out, " nil"...)
	}
	out = sexp.AppendString(append(out, ' '), setup.Defect)
	out = sexp.AppendString(out, setup.Definition)
	for _, plan := range plans {
		if out = append(out, '('); setup.Live && plan.Terminal.Stub {
			out = append(out, "(:call fzfa-trace-live-use-stub)"...)
		}
		out = append(g.appendActions(out, plan.Actions, plan.Mends), ')')
	}
	return append(out, ")\n"...)
}

func (g *given) appendActions(out []byte, actions []interp.Action, mends []interp.Mend) []byte {
	for _, action := range actions {
		if trap := action.Trap; trap != nil {
			out = strconv.AppendInt(append(out, "(:trap "...), int64(trap.Call), 10)
			out = append(append(append(out, ' '), trap.Seam...), " ("...)
			out = append(append(append(g.appendActions(out, trap.Actions, mends), ')'), trap.Signal...), ')')
			continue
		}
		args := action.Args
		for len(args) > 0 && !args[len(args)-1].Present() {
			args = args[:len(args)-1]
		}
		out = append(append(strconv.AppendInt(append(out, '('), int64(action.ID), 10), ' '), action.Verb.Name...)
		for _, arg := range args {
			out = g.appendArg(append(out, ' '), arg)
		}
		out = append(out, ')')
		for _, mend := range mends {
			if mend.After == action.ID {
				out = append(append(append(out, "(:call "...), mend.Function...), ')')
			}
		}
	}
	return out
}

// appendArg writes a list of candidates as ([NUMBER] CANDIDATE...), in which each is spelled only the first time.
func (g *given) appendArg(out []byte, arg value.Value) []byte {
	if arg.Len() == 0 || slices.ContainsFunc(arg.Items(), isIrregular) {
		return sexp.Append(out, arg)
	}
	g.lists = append(g.lists, arg)
	out = append(strconv.AppendInt(append(out, "(["...), -int64(len(g.lists)), 10), ']')
	for _, candidate := range arg.Items() {
		if label, written := g.labels[candidate]; written {
			out = append(strconv.AppendInt(append(out, '#'), int64(label), 10), '#')
			continue
		}
		label := len(g.labels)
		g.labels[candidate] = label
		out = sexp.Append(append(strconv.AppendInt(append(out, '#'), int64(label), 10), '='), candidate)
	}
	return append(out, ')')
}

// isIrregular reports whether a value is no string, or one that would not come back from Emacs as it went,
// or whose copies would share something that can be changed.
func isIrregular(v value.Value) bool {
	return v.Kind() != value.TextKind || slices.ContainsFunc(v.Fields(), func(property value.Field) bool {
		return v.Text() == "" || property.Value.Kind() != value.IntKind && property.Value.Kind() != value.WordKind
	})
}
