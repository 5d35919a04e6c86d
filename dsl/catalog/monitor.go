package catalog

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/models/value"
)

// monitorState decodes all of a monitor but its updates, which may read monitors that are declared later.
func (r *resolver) monitorState(b block) *Monitor {
	// An update has any number of labels, which no schema can say.
	body := *b.Body.(*hclsyntax.Body)
	body.Blocks = nil
	attributes := r.content(&body, []string{"state"}, []string{"model", "per"}).Attributes
	m := &Monitor{Name: b.name(), Models: r.models(attributes["model"]), Per: r.text(attributes["per"])}
	if slices.Contains(roots, m.Name) {
		r.errorf(b.LabelRanges[0], "Reserved name", "Conditions already read %s.NAME. Choose another name.", m.Name)
	}
	if m.Per != "" {
		r.checkUse(use{name{"event", m.Per}, attributes["per"].Expr.Range()}, &context{models: m.Models, events: []string{anyName}})
	}
	m.State = r.variables(attributes["state"], "when", m.Per)
	return m
}

func (m *Monitor) variable(name string) int {
	return slices.IndexFunc(m.State, func(variable value.Field) bool { return variable.Key == name })
}

func (r *resolver) updates(m *Monitor, b block) {
	valid := []string{"when"}
	for _, variable := range m.State {
		valid = append(valid, variable.Key)
	}
	for _, inner := range b.Body.(*hclsyntax.Body).Blocks {
		before := len(r.diags)
		u := update{trigger: trigger{key: m.Per}}
		if r.oneOf("block", triggerNames)(inner.Type, inner.TypeRange) {
			if len(inner.Labels) == 0 {
				r.errorf(inner.DefRange(), "No name", "Name at least one event or verb, as in %s \"NAME\".", inner.Type)
			}
			for i, label := range inner.Labels {
				r.addTrigger(&u.trigger, inner.Type, label, inner.LabelRanges[i], m.Models)
			}
		}
		if len(r.diags) > before {
			continue
		}
		attributes := r.content(inner.Body, nil, valid).Attributes
		u.when = expression(attributes["when"])
		for _, key := range slices.Sorted(maps.Keys(attributes)) {
			if key != "when" {
				u.assigns = append(u.assigns, entry{key, attributes[key].NameRange, attributes[key].Expr})
			}
		}
		r.checkTrigger(&u.trigger, inner.DefRange(), m.Models, valuesOf(u.assigns))
		m.updates = append(m.updates, u)
	}
}
