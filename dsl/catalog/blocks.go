package catalog

import (
	"slices"

	"fzfa-trace/models"
)

func (r *resolver) contract(b block) *Contract {
	attributes := r.content(b.Body, []string{"title", "promise"},
		[]string{"witness", "oracles", "reach", "nearby", "evidence", "open", "severity"}).Attributes
	c := &Contract{
		ID:       b.name(),
		Title:    r.text(attributes["title"]),
		Promise:  r.text(attributes["promise"]),
		Witness:  r.witness(attributes["witness"], b),
		Severity: r.severity(attributes["severity"]),
		Nearby:   r.texts(r.list(attributes["nearby"]), nil),
		Evidence: r.texts(r.list(attributes["evidence"]), nil),
		Open:     r.texts(r.list(attributes["open"]), nil),
	}
	for _, item := range r.list(attributes["oracles"]) {
		if o := reference(r, item, "oracle", r.Oracles); o != nil && !slices.Contains(c.Oracles, o) {
			c.Oracles = append(c.Oracles, o)
		}
	}
	var events []string
	for _, m := range r.known {
		for _, event := range m.Orderings {
			events = append(events, string(event))
		}
	}
	for _, event := range r.texts(r.list(attributes["reach"]), r.oneOf("ordering", events)) {
		c.Reach = append(c.Reach, models.Ordering(event))
	}
	return c
}

func (r *resolver) defect(b block) *Defect {
	attributes := r.content(b.Body, []string{"inject", "caught_by"}, []string{"fields", "witness"}).Attributes
	d := &Defect{
		Name:    b.name(),
		Inject:  r.lispFunction(attributes["inject"], "fzfa-trace-defect-"),
		Witness: r.witness(attributes["witness"], b),
	}
	if caughtBy := attributes["caught_by"]; caughtBy != nil {
		d.CaughtBy = reference(r, caughtBy.Expr, "oracle", r.Oracles)
	}
	watched := r.known
	if d.CaughtBy != nil {
		watched = d.CaughtBy.Models
	}
	d.Fields = r.observedFields(attributes["fields"], watched)
	for _, c := range r.ContractsOf(d.CaughtBy) {
		if d.Witness.Path == "" {
			d.Witness = c.Witness
		}
	}
	return d
}

func (r *resolver) variant(b block) *Variant {
	attributes := r.content(b.Body, []string{"inject"}, []string{"model"}).Attributes
	return &Variant{
		Name:   b.name(),
		Inject: r.lispFunction(attributes["inject"], "fzfa-trace-variant-"),
		Models: r.models(attributes["model"]),
	}
}
