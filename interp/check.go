package interp

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/grammar/diag"
)

// Check finds the errors that only the catalog and the models can see: unknown contracts,
// and steps that are impossible or idle. A bare expect is an error unless it is about to be filled in.
func Check(file *dsl.File, cat *catalog.Catalog, allowBare bool) hcl.Diagnostics {
	var diags hcl.Diagnostics
	for _, trace := range file.Traces {
		diags = append(diags, checkContracts(trace, cat)...)
		if !allowBare {
			diags = append(diags, checkBareExpects(trace)...)
		}
		if !trace.Broken {
			diags = append(diags, checkSteps(trace)...)
		}
	}
	return diags
}

func checkContracts(trace *dsl.Trace, cat *catalog.Catalog) (diags hcl.Diagnostics) {
	for _, mention := range trace.Contracts {
		if cat.Contract(mention.Name) == nil {
			diags = append(diags, diag.Errorf(mention.Range, "unknown contract "+mention.Name, "%s", diag.Suggest(mention.Name, ContractIDs(cat))))
		}
	}
	return diags
}

// ContractIDs lists the ids of a catalog's contracts.
func ContractIDs(cat *catalog.Catalog) []string {
	ids := make([]string, len(cat.Contracts))
	for i, contract := range cat.Contracts {
		ids[i] = contract.ID
	}
	return ids
}

func checkBareExpects(trace *dsl.Trace) (diags hcl.Diagnostics) {
	Walk(trace.Steps, func(step *dsl.Step) {
		if step.Expect != nil && !step.Expect.Value.Present() {
			diags = append(diags, diag.Errorf(step.Origin.Range, "expect has no value", `Write one, or let "run --update" fill it in.`))
		}
	})
	return diags
}

// checkSteps reports the first order of the trace that cannot be played. After an impossible
// step the model is in no state to say more, so a trace has at most one such error.
func checkSteps(trace *dsl.Trace) hcl.Diagnostics {
	planner := NewPlanner(trace.Model, nil)
	for order := range trace.Orders() {
		var refused *StepError
		if _, err := planner.Plan(trace, order); !errors.As(err, &refused) {
			continue
		}
		detail := refused.Reason
		if use := refused.Step.Origin.Use; use != nil {
			detail += fmt.Sprintf(" The step comes from the definition used at %s:%d.", use.Filename, use.Start.Line)
		}
		if lines := OrderLines(trace, order); lines != nil {
			detail += " The order is: " + SpellOrder(trace, lines) + `. Use "sequence { ... }" to keep lines in order.`
		}
		summary := "this step can do nothing"
		if refused.TooLarge {
			summary = "this trace does too much"
		}
		return hcl.Diagnostics{diag.Errorf(refused.Step.Origin.Range, summary, "%s", detail)}
	}
	return nil
}

// OrderLines returns the steps of an order that came from interleave blocks. It is nil for a trace without any.
func OrderLines(trace *dsl.Trace, order []dsl.Step) []*dsl.Step {
	interleaved := map[*dsl.Origin]bool{}
	for i := range trace.Steps {
		for _, thread := range trace.Steps[i].Interleave {
			Walk(thread, func(step *dsl.Step) { interleaved[step.Origin] = true })
		}
	}
	var lines []*dsl.Step
	for i := range order {
		if interleaved[order[i].Origin] && order[i].Expect == nil {
			lines = append(lines, &order[i])
		}
	}
	return lines
}

// SpellOrder puts the lines of an order in one sentence.
func SpellOrder(trace *dsl.Trace, lines []*dsl.Step) string {
	texts := make([]string, len(lines))
	for i, step := range lines {
		texts[i] = step.Text(trace.Model)
	}
	return strings.Join(texts, ", then ")
}
