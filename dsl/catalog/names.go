package catalog

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
)

var roots = []string{"step", "model", "expected", "actual"}

// name is something that a condition reads, such as actual.total.
type name struct {
	root, member string
}

var stepVerb = name{"step", "verb"}

// use is a name and the place where its member is written.
type use struct {
	name
	at hcl.Range
}

// useOf splits a reference. Its member is empty if none is spelled out.
func useOf(reference hcl.Traversal) use {
	if len(reference) > 1 {
		switch step := reference[1].(type) {
		case hcl.TraverseAttr:
			at := step.SrcRange
			at.Start = at.End
			at.Start.Byte -= len(step.Name)
			at.Start.Column -= len([]rune(step.Name))
			return use{name{reference.RootName(), step.Name}, at}
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String {
				return use{name{reference.RootName(), step.Key.AsString()}, step.SrcRange}
			}
		}
	}
	return use{name{root: reference.RootName()}, reference.SourceRange()}
}

// members lists what can follow root in any of the models.
func members(root string, among ...*models.Model) []string {
	var names []string
	for _, m := range among {
		if root == "step" {
			names = append(names, stepVerb.member)
			for _, verb := range m.Verbs {
				for _, param := range verb.Params {
					names = append(names, param.Name)
				}
			}
			continue
		}
		for _, field := range m.Fields {
			if !field.Fact || root != "actual" {
				names = append(names, field.Name)
			}
		}
	}
	return names
}

// having returns the models that have every one of the names.
func having(among []*models.Model, uses []use) []*models.Model {
	return slices.DeleteFunc(slices.Clone(among), func(m *models.Model) bool {
		return slices.ContainsFunc(uses, func(u use) bool { return !slices.Contains(members(u.root, m), u.member) })
	})
}

// someVerbHas reports whether one verb of the models has every step.PARAM among uses.
func someVerbHas(among []*models.Model, uses []use) bool {
	for _, m := range among {
		for _, verb := range m.Verbs {
			lacks := func(u use) bool {
				return u.root == "step" && u.member != "verb" && !slices.ContainsFunc(verb.Params, func(p models.Param) bool { return p.Name == u.member })
			}
			if !slices.ContainsFunc(uses, lacks) {
				return true
			}
		}
	}
	return false
}

// checkUse reports whether any of the models has the name, and explains if none has.
func (r *resolver) checkUse(u use, among []*models.Model) bool {
	valid := members(u.root, among...)
	switch {
	case slices.Contains(valid, u.member):
		return true
	case len(among) == 0: // A misspelt model has been reported already.
	case u.root == "step":
		r.unknown(u.at, "parameter", u.member, valid)
	case slices.Contains(members("model", among...), u.member):
		r.errorf(u.at, "Field is never observed",
			"%q describes the trace, not the subject. A condition can read it as model.%s.", u.member, u.member)
	default:
		r.unknown(u.at, "field", u.member, valid)
	}
	return false
}

// checkExpression checks the names and calls in a condition or a shape, and returns the valid names.
func (r *resolver) checkExpression(expr hcl.Expression, among []*models.Model) []use {
	var uses []use
	for _, reference := range expr.Variables() {
		switch u := useOf(reference); {
		case !slices.Contains(roots, u.root):
			r.errorf(reference[0].SourceRange(), "Unknown name",
				"A name starts with step, model, expected or actual, and a word goes in double quotes. %s",
				diag.Suggest(u.root, roots))
		case u.member == "":
			r.errorf(u.at, "Incomplete name", "Say which part to read, as in %s.NAME.", u.root)
		case r.checkUse(u, among):
			uses = append(uses, u)
		}
	}
	r.diags = append(r.diags, hclsyntax.VisitAll(expr.(hclsyntax.Node), func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			r.checkCall(node)
		case *hclsyntax.BinaryOpExpr:
			if node.Op == hclsyntax.OpEqual || node.Op == hclsyntax.OpNotEqual {
				r.checkWord(node.LHS, node.RHS, among)
				r.checkWord(node.RHS, node.LHS, among)
			}
		}
		return nil
	})...)
	return uses
}

func (r *resolver) checkCall(call *hclsyntax.FunctionCallExpr) {
	called, ok := functions[call.Name]
	switch {
	case !ok:
		r.unknown(call.NameRange, "function", call.Name, slices.Sorted(maps.Keys(functions)))
	case called.VarParam() == nil && !call.ExpandFinal && len(call.Args) != len(called.Params()):
		r.errorf(call.Range(), "Wrong number of arguments", "%s takes %d, not %d.", call.Name, len(called.Params()), len(call.Args))
	}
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
			valid = append(valid, teardownVerb)
		}
		for _, verb := range m.Verbs {
			if n == stepVerb {
				valid = append(valid, verb.Name)
			} else if i := paramIndex(verb, n.member); i >= 0 {
				if verb.Params[i].Type != models.Choice {
					return nil
				}
				valid = append(valid, verb.Params[i].Words...)
			}
		}
	}
	return valid
}

// paramIndex returns the position of a parameter, or -1 if there is no verb or it lacks the parameter.
func paramIndex(verb *models.Verb, param string) int {
	if verb != nil {
		for i := range verb.Params {
			if verb.Params[i].Name == param {
				return i
			}
		}
	}
	return -1
}
