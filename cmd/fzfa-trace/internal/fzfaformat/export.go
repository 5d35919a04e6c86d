package fzfaformat

import (
	"fmt"
	"slices"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
)

// header has every key that fzfa's reader demands. A trace has no seed and belongs to no machine.
const header = `(:format 1
 :target %s
 :root-seed 0
 :case-seed 0
 :environment
 (:emacs-version unknown :system-type unknown :system-configuration unknown
  :locale (:language unknown :coding unknown :lang nil :lc-all nil)
  :fzfa-version unknown :fzfa-revision unknown
  :fzf-native-version unknown :fzf-native-revision unknown)
 :initial-state %s
 :actions
 (`

// Export writes one order of a checked trace in format 1.
// The error is an *interp.StepError if one step is at fault.
func Export(trace *dsl.Trace, order []dsl.Step) ([]byte, error) {
	t, err := targetOf(trace.Model)
	if err != nil {
		return nil, err
	}
	if err := t.fits(order); err != nil {
		return nil, err
	}
	plan, err := interp.NewPlanner(trace.Model, nil).Plan(trace, order)
	if err == nil {
		err = checkExpects(plan)
	}
	if err != nil {
		return nil, err
	}
	// The format has no settling, which ends every plan of some models.
	plan.Actions = slices.DeleteFunc(plan.Actions, func(a interp.Action) bool { return a.ID == interp.SettleID })
	initial, actions := t.write(plan)
	out, count := fmt.Appendf(nil, header, t.name, sexp.Append(nil, initial)), 0
	for action := range actions {
		if count++; count > 1 {
			out = append(out, "\n  "...)
		}
		if out = sexp.Append(out, action); len(out)+len("))\n") > MaxSize || count > maxActions {
			return nil, errTooLarge
		}
	}
	if count == 0 {
		return nil, errNoSteps
	}
	return append(out, "))\n"...), nil
}

func (t *target) fits(order []dsl.Step) (err error) {
	at := cursor{ahead: t.shape}
	for i := range order {
		switch step := &order[i]; {
		case step.Trap != nil:
			return t.refuse(step, "It cannot reach inside a call.")
		case step.Verb != nil:
			if at, err = at.after(move{step.Verb.Name, step.Args}); err != nil {
				return t.refuse(step, err.Error())
			}
		}
	}
	if at.missing() > 0 {
		return fmt.Errorf("the trace ends too soon for format 1, whose %s target holds %s", t.name, t.outline)
	}
	return nil
}

func (t *target) refuse(step *dsl.Step, reason string) error {
	return &interp.StepError{Step: step, Reason: fmt.Sprintf("Format 1 cannot say this %s. %s Its %s target holds %s.",
		strings.Fields(step.Text(t.model()))[0], reason, t.name, t.outline)}
}

// checkExpects makes sure that the expect lines only repeat the model, so that nothing is lost with them.
func checkExpects(plan *interp.Plan) error {
	for i, state := range plan.States() {
		for _, step := range plan.Frames[i].Expects {
			if got := state[step.Expect.Field]; !got.Equal(step.Expect.Value) {
				return &interp.StepError{Step: step, Reason: fmt.Sprintf(
					"Format 1 cannot say expect, and this one would fail: the model gives %s.", clip(got.String()))}
			}
		}
	}
	return nil
}
