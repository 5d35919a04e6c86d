package catalog

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"fzfa-trace/models"
)

func (r *resolver) contract(b block) *Contract {
	attributes := r.content(b.Body, []string{"title", "promise"},
		[]string{"witness", "oracles", "reach", "nearby", "evidence", "open"}).Attributes
	c := &Contract{
		ID:       b.name(),
		Title:    r.text(attributes["title"]),
		Promise:  r.text(attributes["promise"]),
		Witness:  r.witness(attributes["witness"], b),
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
	for _, event := range r.texts(r.list(attributes["reach"]), r.oneOf("event", events)) {
		c.Reach = append(c.Reach, models.Ordering(event))
	}
	return c
}

func (r *resolver) oracle(b block) *Oracle {
	before := len(r.diags)
	content := r.content(b.Body, nil, []string{"model", "compare", "when"}, hcl.BlockHeaderSchema{Type: "assert"})
	o := &Oracle{Name: b.name(), Models: r.models(content.Attributes["model"])}
	o.Compare = r.observedFields(content.Attributes["compare"], o.Models)
	if len(o.Compare)+len(content.Blocks) == 0 && len(r.diags) == before {
		r.errorf(b.DefRange, "Oracle cannot fail", "Give it a field to compare or an assert block.")
	}
	if when := content.Attributes["when"]; when != nil {
		o.When = when.Expr
		r.checkExpression(o.When, o.Models)
	}
	for _, assert := range content.Blocks {
		attributes := r.content(assert.Body, []string{"condition", "message"}, nil).Attributes
		message := r.text(attributes["message"])
		if condition := attributes["condition"]; condition != nil {
			uses := r.checkExpression(condition.Expr, o.Models)
			if among := r.someModel(condition.Expr.Range(), o.Models, uses); len(among) > 0 && !someVerbHas(among, uses) {
				r.errorf(condition.Expr.Range(), "Parameters of different verbs", "No one verb has every parameter used here, so this would never apply.")
			}
			o.Asserts = append(o.Asserts, Assert{Condition: condition.Expr, Message: message})
		}
	}
	return o
}

// someModel returns the models that have all the names, and reports if none does.
func (r *resolver) someModel(at hcl.Range, among []*models.Model, uses []use) []*models.Model {
	found := having(among, uses)
	if len(found) == 0 && len(among) > 0 {
		r.errorf(at, "Names from different models", "No one model has every name used here, so this would never apply.")
	}
	return found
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

func (r *resolver) gap(b block) *Gap {
	attributes := r.content(b.Body, []string{"contract", "when", "accept"}, []string{"model", "mend"}).Attributes
	g := &Gap{Name: b.name(), Mend: r.lispFunction(attributes["mend"], "fzfa-trace-mend-")}
	if contract := attributes["contract"]; contract != nil {
		g.Contract = reference(r, contract.Expr, "contract", r.contracts)
	}
	named := attributes["model"]
	candidates := r.models(named)
	if named == nil && g.Contract != nil {
		candidates = watchedBy(g.Contract, r.known)
		if len(candidates) == 0 && !r.diags.HasErrors() {
			r.errorf(b.DefRange, "Gap has no model", "%s has no oracle to take the model from. Name it with model.", g.Contract.ID)
		}
	}
	var uses []use
	if when := attributes["when"]; when != nil {
		g.When = when.Expr
		uses = r.gapExpression(g.When, candidates)
	}
	if accept := attributes["accept"]; accept != nil {
		g.Accept = accept.Expr
		uses = slices.Concat(uses, r.gapExpression(g.Accept, candidates), r.acceptedFields(g.Accept, candidates))
	}
	g.Models = r.someModel(b.DefRange, candidates, uses)
	if named != nil && len(g.Models) > 0 && len(g.Models) < len(candidates) {
		r.errorf(named.Expr.Range(), "Gap does not fit its models", "Each model named here must have every name that the gap uses.")
	}
	return g
}

func watchedBy(c *Contract, known []*models.Model) []*models.Model {
	return slices.DeleteFunc(slices.Clone(known), func(m *models.Model) bool {
		return !slices.ContainsFunc(c.Oracles, func(o *Oracle) bool { return slices.Contains(o.Models, m) })
	})
}

func (r *resolver) gapExpression(expr hcl.Expression, among []*models.Model) []use {
	for _, reference := range expr.Variables() {
		if reference.RootName() == "actual" {
			r.errorf(reference[0].SourceRange(), "A gap cannot read actual",
				"A gap that followed the subject would accept anything. Use step, model or expected.")
		}
	}
	return r.checkExpression(expr, among)
}

func (r *resolver) acceptedFields(accept hcl.Expression, among []*models.Model) []use {
	entries, _ := hcl.ExprMap(accept)
	if len(entries) == 0 {
		r.errorf(accept.Range(), "Shape required", "Write the fields that differ and their values, as in { total = 0 }.")
	}
	var uses []use
	for _, entry := range entries {
		u := use{name{"actual", keyOf(entry)}, entry.Key.Range()}
		switch {
		case u.member == "":
			r.errorf(u.at, "Field name required", "Spell out the name of a field.")
		case slices.ContainsFunc(uses, func(earlier use) bool { return earlier.name == u.name }):
			r.errorf(u.at, "Duplicate field", "Give %q once.", u.member)
		case r.checkUse(u, among):
			uses = append(uses, u)
		}
	}
	return uses
}

// keyOf returns the key of an entry of accept, or "" if it is not a fixed string.
func keyOf(entry hcl.KeyValuePair) string {
	key, diags := entry.Key.Value(nil)
	if diags.HasErrors() || !key.IsKnown() || key.Type() != cty.String {
		return ""
	}
	return key.AsString()
}
