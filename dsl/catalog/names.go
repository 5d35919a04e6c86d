package catalog

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/dsl/expr"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
)

var roots = []string{"step", "event", "option", "model", "expected", "actual"}

// name is something that a condition reads, such as actual.total.
type name struct {
	root, member string
}

var stepVerb, stepDepth = name{"step", "verb"}, name{"step", "depth"}

// use is a name and the place where its member is written.
type use struct {
	name
	at hcl.Range
}

// useOf splits a reference. Its member is empty if none is spelled out.
func useOf(reference hcl.Traversal) use {
	u := use{name{reference.RootName(), expr.Member(reference)}, reference.SourceRange()}
	if u.member != "" {
		u.at = reference[1].SourceRange()
		if _, dotted := reference[1].(hcl.TraverseAttr); dotted {
			u.at.Start = u.at.End
			u.at.Start.Byte -= len(u.member)
			u.at.Start.Column -= len([]rune(u.member))
		}
	}
	return u
}

// context says which names an expression can read.
type context struct {
	models []*models.Model
	// history allows events and monitors, in place of the reference model.
	history bool
	// events are those whose parameters can be read.
	events []string
}

const anyName = "*"

func listed(names []string, name string) bool {
	return slices.Contains(names, name) || slices.Contains(names, anyName)
}

func (c *Catalog) monitor(name string) *Monitor {
	for _, m := range c.Monitors {
		if m.Name == name {
			return m
		}
	}
	return nil
}

// members lists what can follow root in any of the models.
func (c *Catalog) members(root string, events []string, among ...*models.Model) []string {
	var names []string
	for _, m := range among {
		c.eachMember(root, events, m, func(name string) { names = append(names, name) })
	}
	return names
}

func (c *Catalog) eachMember(root string, events []string, m *models.Model, visit func(string)) {
	switch root {
	case "step":
		visit(stepVerb.member)
		visit(stepDepth.member)
		for _, verb := range m.Verbs {
			for i := range verb.Params {
				visit(verb.Params[i].Name)
			}
		}
	case "event":
		for _, event := range m.Events {
			if listed(events, event.Name) {
				for _, param := range event.Params {
					visit(param)
				}
			}
		}
	case "option":
		for _, option := range m.Options {
			visit(option.Name)
		}
	case "model", "expected", "actual":
		for i := range m.Fields {
			if !m.Fields[i].Fact || root != "actual" {
				visit(m.Fields[i].Name)
			}
		}
	default:
		if monitor := c.monitor(root); monitor != nil && m.In(monitor.Models) {
			for _, variable := range monitor.State {
				visit(variable.Key)
			}
			if monitor.Per != "" {
				visit(monitor.Per)
			}
		}
	}
}

// has reports whether a model has every one of the names.
func (c *Catalog) has(m *models.Model, events []string, uses []use) bool {
	return !slices.ContainsFunc(uses, func(u use) bool {
		found := false
		c.eachMember(u.root, events, m, func(name string) { found = found || name == u.member })
		return !found
	})
}

// someModel returns the models that have all the names, and reports if none does.
func (r *resolver) someModel(at hcl.Range, in *context, uses []use) []*models.Model {
	found := slices.DeleteFunc(slices.Clone(in.models), func(m *models.Model) bool { return !r.has(m, in.events, uses) })
	if len(found) == 0 && len(in.models) > 0 {
		r.errorf(at, "Names from different models", "No one model has every name used here, so this would never apply.")
	}
	return found
}

// isParam reports whether the name is an argument of the step.
func (n name) isParam() bool { return n.root == "step" && n != stepVerb && n != stepDepth }

// someVerbHas reports whether one verb of the models has every step.PARAM among uses.
func someVerbHas(among []*models.Model, uses []use) bool {
	for _, m := range among {
		for _, verb := range m.Verbs {
			if !slices.ContainsFunc(uses, func(u use) bool { return u.isParam() && verb.ParamIndex(u.member) < 0 }) {
				return true
			}
		}
	}
	return false
}

// checkUse reports whether any of the models has the name, and explains if none has.
func (r *resolver) checkUse(u use, in *context) bool {
	if slices.ContainsFunc(in.models, func(m *models.Model) bool { return r.has(m, in.events, []use{u}) }) {
		return true
	}
	valid := r.members(u.root, in.events, in.models...)
	switch {
	case len(in.models) == 0: // A misspelt model has been reported already.
	case u.root == "step" || u.root == "event":
		r.unknown(u.at, "parameter", u.member, valid)
	case u.root == "option":
		r.unknown(u.at, "option", u.member, valid)
	case !slices.Contains(roots, u.root) && len(valid) == 0:
		r.errorf(u.at, "Monitor of another model", "%s watches none of this block's models.", u.root)
	case !slices.Contains(roots, u.root):
		r.unknown(u.at, "variable", u.member, valid)
	case slices.Contains(r.members("model", nil, in.models...), u.member):
		r.errorf(u.at, "Field is never observed",
			"%q describes the trace, not the subject. A condition can read it as model.%s.", u.member, u.member)
	default:
		r.unknown(u.at, "field", u.member, valid)
	}
	return false
}

// checkRoot reports whether a reference starts with a name that can be read here, and explains if not.
func (r *resolver) checkRoot(root hcl.TraverseRoot, in *context) bool {
	switch {
	case !slices.Contains(roots, root.Name) && r.monitor(root.Name) == nil:
		valid := slices.Clone(roots)
		if r.suggesting() {
			valid = append(valid, mapped(r.blocks["monitor"], block.name)...)
		}
		r.errorf(root.SrcRange, "Unknown name", "A name starts with %s or a monitor, and a word goes in double quotes. %s",
			strings.Join(roots, ", "), diag.Suggest(root.Name, valid))
	case in.history && (root.Name == "model" || root.Name == "expected"):
		r.errorf(root.SrcRange, "A rule cannot read the model",
			"A rule knows only what the world knows. Read step, event, actual or a monitor.")
	case root.Name == "event" && len(in.events) == 0:
		r.errorf(root.SrcRange, "No event here", "Only a block that runs on an event can read event.NAME.")
	case !in.history && !slices.Contains(roots, root.Name):
		r.errorf(root.SrcRange, "No monitor here", "Only a rule, a monitor or a gap that names an oracle can read a monitor.")
	default:
		return true
	}
	return false
}

// checkExpression checks the names and calls in an expression, which may be nil, and returns the valid names.
func (r *resolver) checkExpression(written hcl.Expression, in *context) []use {
	if written == nil {
		return nil
	}
	var uses []use
	for _, reference := range written.Variables() {
		switch u := useOf(reference); {
		case !r.checkRoot(reference[0].(hcl.TraverseRoot), in):
		case u.member == "":
			r.errorf(u.at, "Incomplete name", "Say which part to read, as in %s.NAME.", u.root)
		case r.checkUse(u, in):
			uses = append(uses, u)
		}
	}
	r.diags = append(r.diags, expr.Check(written)...)
	_ = hclsyntax.VisitAll(written.(hclsyntax.Node), func(node hclsyntax.Node) hcl.Diagnostics {
		if node, ok := node.(*hclsyntax.BinaryOpExpr); ok && (node.Op == hclsyntax.OpEqual || node.Op == hclsyntax.OpNotEqual) {
			r.checkWord(node.LHS, node.RHS, in.models)
			r.checkWord(node.RHS, node.LHS, in.models)
		}
		return nil
	})
	return uses
}

// checkWord catches a misspelt word beside step.verb or a parameter with a fixed choice,
// which would switch a condition off in silence.
func (r *resolver) checkWord(subject, word hclsyntax.Expression, among []*models.Model) {
	reference, isName := subject.(*hclsyntax.ScopeTraversalExpr)
	literal, isString := word.(*hclsyntax.TemplateExpr)
	if !isName || !isString || !literal.IsStringLiteral() || reference.Traversal.RootName() != "step" {
		return
	}
	written, _ := literal.Value(nil) // A literal cannot fail.
	u := useOf(reference.Traversal)
	if valid := words(u.name, among); valid != nil && written.AsString() != "" && !slices.Contains(valid, written.AsString()) {
		r.unknown(word.Range(), "value of step."+u.member, written.AsString(), valid)
	}
}

// words lists every value that a member of step can take, or nil if the list is open.
func words(n name, among []*models.Model) []string {
	var valid []string
	for _, m := range among {
		if n == stepVerb {
			valid = append(valid, SettlePhase, TeardownPhase)
		}
		for _, verb := range m.Verbs {
			if n == stepVerb {
				valid = append(valid, verb.Name)
			} else if i := verb.ParamIndex(n.member); i >= 0 {
				if verb.Params[i].Type != models.Choice {
					return nil
				}
				valid = append(valid, verb.Params[i].Words...)
			}
		}
	}
	return valid
}
