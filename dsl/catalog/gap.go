package catalog

import (
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
)

var requirement = regexp.MustCompile(`^(program:[^:]+|(library|module):[^:<>=]+((<|>=)\d+(\.\d+)*)?)$`)

func (r *resolver) gap(b block) *Gap {
	attributes := r.content(b.Body, []string{"contract", "when"},
		[]string{"accept", "oracle", "model", "mend", "harm", "ends", "witness", "requires", "severity"}).Attributes
	g := &Gap{
		Name:     b.name(),
		When:     expression(attributes["when"]),
		Accept:   expression(attributes["accept"]),
		Mend:     r.lispFunction(attributes["mend"], "fzfa-trace-mend-"),
		Harm:     r.text(attributes["harm"]),
		Severity: r.severity(attributes["severity"]),
		Ends:     r.flag(attributes["ends"]),
		Witness:  r.witness(attributes["witness"], b),
		Requires: r.text(attributes["requires"]),
	}
	if g.Requires != "" {
		if !requirement.MatchString(g.Requires) {
			r.errorf(attributes["requires"].Expr.Range(), "Invalid requirement", `Write "library:NAME", perhaps with <VERSION or >=VERSION, or "program:NAME".`)
		}
		r.Subject.Probes = withOnce(r.Subject.Probes, g.Requires)
	}
	if contract := attributes["contract"]; contract != nil {
		g.Contract = reference(r, contract.Expr, "contract", r.contracts)
	}
	named := attributes["model"]
	in := &context{models: r.models(named)}
	switch {
	case (g.Accept == nil) == (attributes["oracle"] == nil):
		r.errorf(b.DefRange, "Gap needs one shape", "Give it either the oracle whose rule is broken, or the values to accept.")
		return g
	case g.Accept == nil:
		r.ruleGap(g, attributes, in)
	default:
		if named == nil && g.Contract != nil {
			if in.models = watchedBy(g.Contract.Oracles, r.known); len(in.models) == 0 && !r.diags.HasErrors() {
				r.errorf(b.DefRange, "Gap has no model", "%s has no oracle to take the model from. Name it with model.", g.Contract.ID)
			}
		}
		r.fieldGap(g, attributes, in)
	}
	g.Models = r.someModel(b.DefRange, in, g.uses)
	if named != nil && len(g.Models) > 0 && len(g.Models) < len(in.models) {
		r.errorf(named.Expr.Range(), "Gap does not fit its models", "Each model named here must have every name that the gap uses.")
	}
	return g
}

func watchedBy(oracles []*Oracle, known []*models.Model) []*models.Model {
	return slices.DeleteFunc(slices.Clone(known), func(m *models.Model) bool {
		return !slices.ContainsFunc(oracles, func(o *Oracle) bool { return slices.Contains(o.Models, m) })
	})
}

func (r *resolver) ruleGap(g *Gap, attributes hcl.Attributes, in *context) {
	for _, item := range r.oneOrMore(attributes["oracle"], "oracle") {
		if o := reference(r, item, "oracle", r.Oracles); o != nil {
			g.Oracles = append(g.Oracles, o)
			// A user's oracle may have replaced the one that a built-in gap was written for.
			if len(o.Rules) == 0 && !builtinAt(item.Range()) {
				r.errorf(item.Range(), "Oracle has no rule", "%s has no never, at_most or eventually block. Use accept for a field that differs.", o.Name)
			}
		}
	}
	if attributes["model"] == nil {
		in.models = watchedBy(g.Oracles, r.known)
	}
	in.history, in.events = true, []string{anyName}
	g.uses = slices.DeleteFunc(r.checkExpression(g.When, in), func(u use) bool { return u.root == "step" })
	g.key = r.keyOf("", g.uses)
}

func (r *resolver) fieldGap(g *Gap, attributes hcl.Attributes, in *context) {
	for _, written := range []hcl.Expression{g.When, g.Accept} {
		if written == nil {
			continue
		}
		for _, reference := range written.Variables() {
			switch reference.RootName() {
			case "actual":
				r.errorf(reference[0].SourceRange(), "A gap cannot read actual",
					"A gap that followed the subject would accept anything. Use step, model or expected.")
			case "option":
				r.errorf(reference[0].SourceRange(), "No option here", "A gap that accepts values cannot read an option. Name an oracle instead.")
			}
		}
		g.uses = append(g.uses, r.checkExpression(written, in)...)
	}
	for _, accepted := range r.entries(attributes["accept"], "field") {
		if u := (use{name{"actual", accepted.key}, accepted.at}); r.checkUse(u, in) {
			g.uses = append(g.uses, u)
		}
	}
}
