package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
)

func (r *resolver) oracle(b block) *Oracle {
	before := len(r.diags)
	content := r.content(b.Body, nil, []string{"model", "compare", "when", "harm", "pin"}, hcl.BlockHeaderSchema{Type: "assert"},
		hcl.BlockHeaderSchema{Type: string(Never)}, hcl.BlockHeaderSchema{Type: string(AtMost)}, hcl.BlockHeaderSchema{Type: string(Eventually)})
	attributes := content.Attributes
	o := &Oracle{Name: b.name(), Models: r.models(attributes["model"]), Harm: r.text(attributes["harm"]), Pin: r.flag(attributes["pin"])}
	o.Compare = r.observedFields(attributes["compare"], o.Models)
	if len(o.Compare)+len(content.Blocks) == 0 && len(r.diags) == before {
		r.errorf(b.DefRange, "Oracle cannot fail", "Give it a field to compare, or a never, at_most, eventually or assert block.")
	}
	o.When = expression(attributes["when"])
	r.checkExpression(o.When, &context{models: o.Models})
	for _, inner := range content.Blocks {
		if inner.Type == "assert" {
			o.Asserts = append(o.Asserts, r.assert(o, inner))
		} else {
			o.Rules = append(o.Rules, r.rule(o, inner))
		}
	}
	if o.When != nil && len(o.Compare)+len(o.Asserts) == 0 && len(r.diags) == before {
		r.errorf(attributes["when"].NameRange, "Misplaced when", "An oracle's when picks the steps for compare and assert. Move it into the rule.")
	}
	return o
}

func expression(attribute *hcl.Attribute) hcl.Expression {
	if attribute == nil {
		return nil
	}
	return attribute.Expr
}

func (r *resolver) message(attribute *hcl.Attribute, o *Oracle, b *hcl.Block) string {
	return cmp.Or(r.text(attribute), o.Harm, fmt.Sprintf("The %s block on line %d does not hold.", b.Type, b.DefRange.Start.Line))
}

func (r *resolver) assert(o *Oracle, b *hcl.Block) Assert {
	attributes := r.content(b.Body, []string{"condition"}, []string{"message"}).Attributes
	assert := Assert{Condition: expression(attributes["condition"]), Message: r.message(attributes["message"], o, b)}
	if assert.Condition != nil {
		in, at := &context{models: o.Models}, assert.Condition.Range()
		uses := r.checkExpression(assert.Condition, in)
		if among := r.someModel(at, in, uses); len(among) > 0 && !someVerbHas(among, uses) {
			r.errorf(at, "Parameters of different verbs", "No one verb has every parameter used here, so this would never apply.")
		}
	}
	return assert
}

var triggerNames = []string{"on", "before", "after"}

func (r *resolver) rule(o *Oracle, b *hcl.Block) *Rule {
	rule := &Rule{Kind: RuleKind(b.Type)}
	required, optional := []string{"condition"}, []string{"when", "message", "show"}
	if rule.Kind == AtMost {
		required, optional = []string{"count"}, append(optional, "per")
	}
	if rule.Kind != Eventually {
		optional = append(optional, triggerNames...)
	}
	before := len(r.diags)
	attributes := r.content(b.Body, required, optional).Attributes
	for _, kind := range triggerNames {
		for _, item := range r.oneOrMore(attributes[kind], "name") {
			if written, ok := r.stringOf(item); ok {
				r.addTrigger(&rule.trigger, kind, written, item.Range(), o.Models)
			}
		}
	}
	if len(r.diags) > before { // Without its events, every parameter would be blamed too.
		return rule
	}
	if rule.Kind != Eventually && len(slices.Concat(rule.On, rule.Before, rule.After)) == 0 {
		r.errorf(b.DefRange, "Rule has no trigger", "Say when to check it: on an event, or before or after a step.")
		return rule
	}
	settles := func(m *models.Model) bool { return m.Verb(SettlePhase) != nil }
	if rule.Kind == Eventually && len(o.Models) > 0 && !slices.ContainsFunc(o.Models, settles) {
		r.errorf(b.DefRange, "Nothing settles", "None of these models has a settle step, so this would never be checked. A model of yours gets one with include.")
	}
	rule.Message, rule.count = r.message(attributes["message"], o, b), r.count(attributes["count"])
	rule.when, rule.condition = expression(attributes["when"]), expression(attributes["condition"])
	rule.per, rule.show = r.oneOrMore(attributes["per"], "key"), r.entries(attributes["show"], "value")
	r.checkTrigger(&rule.trigger, b.DefRange, o.Models, append(slices.Concat(rule.per, valuesOf(rule.show)), rule.condition))
	return rule
}

func valuesOf(entries []entry) []hcl.Expression {
	return mapped(entries, func(e entry) hcl.Expression { return e.value })
}
