package catalog

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/dsl/declared"
	"fzfa-trace/dsl/expr"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// partTypes are the blocks that make up a model, each after those that it can refer to.
// One stands inside a model block, or outside with a model attribute.
var partTypes = []string{"option", "event", "field", "verb"}

// draft is a model that is being declared or added to.
type draft struct {
	declared.Spec
	parts  []*hcl.Block
	expect *hcl.Attribute
	// reference means that the effects of the verbs are those of a lawful subject.
	reference bool
	builtin   bool
}

// declareModels replaces the known models with those that the catalog describes.
func (r *resolver) declareModels() {
	var drafts []*draft
	for _, m := range r.known {
		drafts = append(drafts, &draft{Spec: declared.Spec{Base: *m}})
	}
	for _, b := range r.blocks["model"] {
		if slices.ContainsFunc(drafts, func(d *draft) bool { return d.Base.Name == b.name() && d.Base.New != nil }) {
			r.errorf(b.LabelRanges[0], "Model is built in", "Choose another name, or add to it with a verb or field block that has model = %q.", b.name())
			continue
		}
		drafts = append(drafts, r.model(b))
		r.known = append(slices.Clip(r.known), &drafts[len(drafts)-1].Base)
	}
	for _, kind := range partTypes {
		for _, b := range r.blocks[kind] {
			part, named := withoutModel(b)
			if named == nil {
				r.errorf(b.DefRange, "No model", "Say which models have this %s, as in model = \"NAME\".", kind)
				continue
			}
			for _, m := range r.models(named) {
				d := drafts[slices.Index(r.known, m)]
				d.parts = append(d.parts, part)
			}
		}
	}
	for i, d := range drafts {
		if len(d.parts) > 0 || d.Base.New == nil {
			r.Models = append(r.Models, r.complete(d))
		} else {
			r.Models = append(r.Models, r.known[i])
		}
	}
	r.known = r.Models
}

func withoutModel(b block) (*hcl.Block, *hcl.Attribute) {
	part, body := *b.Block, *b.Body.(*hclsyntax.Body)
	if part.Body = &body; !b.has("model") {
		return nil, nil
	}
	named := body.Attributes["model"].AsHCLAttribute()
	body.Attributes = maps.Clone(body.Attributes)
	delete(body.Attributes, "model")
	return &part, named
}

const typicalSteps = 12

func (r *resolver) model(b block) *draft {
	var parts []hcl.BlockHeaderSchema
	for _, kind := range partTypes {
		parts = append(parts, hcl.BlockHeaderSchema{Type: kind, LabelNames: []string{"name"}})
	}
	content := r.content(b.Body, nil, []string{"help", "needs", "state", "finished", "include", "steps", "expect", "live", "reference"}, parts...)
	attributes := content.Attributes
	d := &draft{parts: content.Blocks, builtin: b.dir == ""}
	d.Base = models.Model{
		Name: r.word(b.name(), b.LabelRanges[0]), Help: r.text(attributes["help"]), Needs: r.texts(r.list(attributes["needs"]), nil),
		Fields: models.WithCommonFields(), Events: models.WithCommonEvents(),
		TypicalSteps: cmp.Or(r.count(attributes["steps"]), typicalSteps), Live: r.flag(attributes["live"]),
	}
	d.Base.OptIn, d.Finished, d.expect = d.Base.Live, expression(attributes["finished"]), attributes["expect"]
	if d.reference = r.flag(attributes["reference"]); !d.reference {
		d.Base.Needs = append(d.Base.Needs, models.SubjectNeed)
	}
	d.State = r.variables(attributes["state"], "when")
	includable := clockVerbs
	if d.Base.Live {
		includable = []*models.Verb{models.Settle}
	}
	names := mapped(includable, func(verb *models.Verb) string { return verb.Name })
	for _, name := range r.texts(r.list(attributes["include"]), r.oneOf("verb to include", names)) {
		// The model does not know the subject's timers, so no such step is idle.
		verb := *includable[slices.Index(names, name)]
		verb.Check = nil
		verb.Help = cmp.Or(includedHelp[name], verb.Help)
		d.Base.Verbs = append(d.Base.Verbs, &verb)
	}
	if len(d.Base.Verbs) == 0 && !slices.ContainsFunc(d.parts, func(part *hcl.Block) bool { return part.Type == "verb" }) && len(r.blocks["verb"]) == 0 {
		r.errorf(b.DefRange, "Model has no verb", "Give it a verb block for each kind of step.")
	}
	return d
}

var clockVerbs = []*models.Verb{models.Wait, models.Settle, models.Input}

var includedHelp = map[string]string{
	models.Wait.Name:   "Emacs is idle for MS milliseconds, and timers fire",
	models.Settle.Name: "the user pauses for two seconds, and timers fire",
}

// variables reads the names and first values of some state.
func (r *resolver) variables(attribute *hcl.Attribute, reserved ...string) []value.Field {
	var variables []value.Field
	for _, variable := range r.entries(attribute, "variable") {
		if slices.Contains(reserved, variable.key) {
			r.errorf(variable.at, "Reserved name", "%q has another meaning here. Choose another name.", variable.key)
		}
		first, diags := expr.Constant(variable.value)
		r.diags = append(r.diags, diags...)
		variables = append(variables, value.Entry(variable.key, first))
	}
	return variables
}

func (r *resolver) complete(d *draft) *models.Model {
	d.Base.Events, d.Base.Seams, d.Base.Orderings = slices.Clip(d.Base.Events), slices.Clip(d.Base.Seams), slices.Clip(d.Base.Orderings)
	for _, kind := range partTypes {
		for _, part := range d.parts {
			if part.Type != kind {
				continue
			}
			name := r.word(part.Labels[0], part.LabelRanges[0])
			if slices.Contains(d.names(kind), name) {
				r.errorf(part.LabelRanges[0], "Duplicate "+kind, "The %s model already has a %s %q. Choose another name.", d.Base.Name, kind, name)
			}
			switch kind {
			case "option":
				d.Options = append(d.Options, r.option(part))
			case "event":
				attributes := r.content(part.Body, nil, []string{"help", "params"}).Attributes
				d.Base.Events = append(d.Base.Events, &models.Event{Name: name, Help: r.text(attributes["help"]), Params: r.words(attributes["params"])})
			case "field":
				d.Fields = append(d.Fields, r.field(d, part))
			default:
				d.Verbs = append(d.Verbs, r.verb(d, part))
			}
		}
	}
	r.checkDeclared(d, nil, d.Finished)
	if d.expect != nil {
		known := slices.DeleteFunc(slices.Clone(d.Fields), func(f declared.Field) bool { return f.Fact || f.Value == nil && !f.Log })
		d.Base.Pinned = r.texts(r.list(d.expect), r.oneOf("field with a value", mapped(known, func(f declared.Field) string { return f.Name })))
	}
	return declared.Build(&d.Spec)
}

// names lists the parts of one kind that the model has so far.
func (d *draft) names(kind string) []string {
	switch kind {
	case "option":
		names := mapped(d.Options, func(o *models.Option) string { return o.Name })
		if own := d.Base.Verb(models.SetVerb); own != nil {
			names = append(names, own.Params[0].Words...)
		}
		return names
	case "event":
		return mapped(d.Base.Events, func(e *models.Event) string { return e.Name })
	case "field":
		return append(mapped(d.Base.Fields, func(f models.Field) string { return f.Name }),
			mapped(d.Fields, func(f declared.Field) string { return f.Name })...)
	default:
		return append(mapped(d.Base.Verbs, func(v *models.Verb) string { return v.Name }),
			mapped(d.Verbs, func(v declared.Verb) string { return v.Name })...)
	}
}

func (r *resolver) field(d *draft, b *hcl.Block) declared.Field {
	attributes := r.content(b.Body, nil, []string{"help", "needs", "value", "log", "fact", "private"}).Attributes
	field := declared.Field{
		Field: models.Field{
			Name: b.Labels[0], Help: r.text(attributes["help"]), Needs: r.texts(r.list(attributes["needs"]), nil),
			Fact: r.flag(attributes["fact"]), Private: r.flag(attributes["private"]),
		},
		Value: expression(attributes["value"]), Log: r.flag(attributes["log"]),
	}
	switch {
	case field.Log && field.Value != nil:
		r.errorf(b.DefRange, "Log with a value", "A log holds what the verbs add to it. Remove value or log.")
	case field.Fact && !field.Log && field.Value == nil:
		r.errorf(b.DefRange, "Fact without a value", "A fact is never observed, so give it a value.")
	}
	if !field.Log && field.Value == nil {
		field.Needs = append(field.Needs, models.SubjectNeed)
	}
	r.checkDeclared(d, nil, field.Value)
	return field
}

func (r *resolver) option(b *hcl.Block) *models.Option {
	before := len(r.diags)
	attributes := r.content(b.Body, []string{"variable"}, []string{"values", "words"}).Attributes
	option := &models.Option{Name: b.Labels[0], Variable: r.symbol(attributes["variable"])}
	option.Values = append(r.arguments(attributes["values"], &models.Param{Type: models.Scalar}), value.ListOf(r.words(attributes["words"]), value.Word).Items()...)
	if len(option.Values) < 2 && len(r.diags) == before {
		r.errorf(b.DefRange, "Option cannot change", "Give it at least two values or words. Every trace starts with the first.")
	}
	return option
}

// checkDeclared checks an expression of a model, which may be nil. verb is nil outside a verb's block.
func (r *resolver) checkDeclared(d *draft, verb *models.Verb, written hcl.Expression) {
	if written == nil {
		return
	}
	members := map[string][]string{
		"state":  mapped(d.State, func(variable value.Field) string { return variable.Key }),
		"option": mapped(d.Options, func(o *models.Option) string { return o.Name }),
		"model":  d.names("field"),
	}
	if verb != nil {
		members["step"] = mapped(verb.Params, func(p models.Param) string { return p.Name })
	}
	kinds := map[string]string{"state": "variable", "option": "option", "model": "field", "step": "parameter"}
	for _, reference := range written.Variables() {
		if u := useOf(reference); r.oneOf("name", slices.Collect(maps.Keys(members)))(u.root, reference[0].SourceRange()) {
			r.oneOf(kinds[u.root], members[u.root])(u.member, u.at)
		}
	}
	r.diags = append(r.diags, expr.Check(written)...)
}
