package catalog

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/dsl/declared"
	"fzfa-trace/dsl/expr"
	"fzfa-trace/grammar"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	usualWeight = 10
	maxWeight   = 1000
)

var verbBlocks = []hcl.BlockHeaderSchema{
	{Type: "param", LabelNames: []string{"name"}},
	{Type: "require"},
	{Type: string(declared.Set)},
	{Type: string(declared.Call), LabelNames: []string{"seam"}},
	{Type: string(declared.Record), LabelNames: []string{"event"}},
	{Type: string(declared.Log), LabelNames: []string{"field"}},
	{Type: string(declared.Reach), LabelNames: []string{"ordering"}},
}

var lanes = []string{string(models.FrontendLane), string(models.SourceLane), string(models.ProducerLane), string(models.TimerLane)}

func (r *resolver) verb(d *draft, b *hcl.Block) declared.Verb {
	content := r.content(b.Body, nil, []string{"help", "needs", "lane", "weight", "labelled", "outermost"}, verbBlocks...)
	attributes := content.Attributes
	verb := declared.Verb{Verb: models.Verb{
		Name: b.Labels[0], Help: r.text(attributes["help"]), Needs: r.texts(r.list(attributes["needs"]), nil),
		Lane: models.Lane(cmp.Or(r.choice(attributes["lane"], lanes), lanes[0])), Weight: usualWeight, Staple: true,
		Labelled: r.flag(attributes["labelled"]), Outermost: r.flag(attributes["outermost"]),
	}}
	if slices.Contains(grammar.Keywords, verb.Name) || slices.Contains([]string{SettlePhase, TeardownPhase, models.SetVerb}, verb.Name) {
		r.errorf(b.LabelRanges[0], "Reserved name", "%q has a meaning in every trace. Choose another name.", verb.Name)
	}
	if !d.reference || !builtinAt(b.DefRange) && d.builtin {
		verb.Needs = append(verb.Needs, models.SubjectNeed)
	}
	if weight := attributes["weight"]; weight != nil {
		if verb.Weight = r.count(weight); verb.Weight > maxWeight {
			r.errorf(weight.Expr.Range(), "Weight too large", "Write at most %d. Most verbs have about %d.", maxWeight, usualWeight)
		}
	}
	for _, inner := range content.Blocks.OfType("param") {
		if n := (name{"step", inner.Labels[0]}); verb.ParamIndex(n.member) >= 0 || !n.isParam() {
			r.errorf(inner.LabelRanges[0], "Duplicate parameter", "This step already has a step.%s. Choose another name.", n.member)
		}
		verb.Params = append(verb.Params, r.param(inner))
	}
	for _, inner := range content.Blocks {
		switch inner.Type {
		case "param":
		case "require":
			attributes := r.content(inner.Body, []string{"condition", "message"}, nil).Attributes
			required := declared.Requirement{Condition: expression(attributes["condition"]), Refusal: models.Refusal(r.text(attributes["message"]))}
			r.checkDeclared(d, &verb.Verb, required.Condition)
			verb.Requires = append(verb.Requires, required)
		default:
			verb.Effects = append(verb.Effects, r.effect(d, &verb.Verb, inner))
		}
	}
	return verb
}

func (r *resolver) effect(d *draft, verb *models.Verb, b *hcl.Block) declared.Effect {
	effect := declared.Effect{Kind: declared.EffectKind(b.Type)}
	if len(b.Labels) > 0 {
		effect.Name = r.word(b.Labels[0], b.LabelRanges[0])
	}
	written := slices.Collect(maps.Keys(b.Body.(*hclsyntax.Body).Attributes))
	var required, optional []string
	switch effect.Kind {
	case declared.Set:
		optional = mapped(d.State, func(variable value.Field) string { return variable.Key })
	case declared.Call:
		d.Base.Seams = withOnce(d.Base.Seams, models.Seam(effect.Name))
	case declared.Reach:
		d.Base.Orderings = withOnce(d.Base.Orderings, models.Ordering(effect.Name))
	case declared.Log:
		logs := slices.DeleteFunc(slices.Clone(d.Fields), func(f declared.Field) bool { return !f.Log })
		r.oneOf("log field", mapped(logs, func(f declared.Field) string { return f.Name }))(effect.Name, b.LabelRanges[0])
		optional = written
	case declared.Record:
		if optional = written; r.oneOf("event", d.names("event"))(effect.Name, b.LabelRanges[0]) {
			required, optional = d.Base.Event(effect.Name).Params, nil
		}
	}
	attributes := r.content(b.Body, required, withOnce(optional, "when")).Attributes
	for _, attribute := range slices.SortedFunc(maps.Values(attributes), func(a, b *hcl.Attribute) int { return a.Range.Start.Byte - b.Range.Start.Byte }) {
		if r.checkDeclared(d, verb, attribute.Expr); attribute.Name == "when" {
			effect.When = attribute.Expr
		} else {
			effect.Keys, effect.Values = append(effect.Keys, attribute.Name), append(effect.Values, attribute.Expr)
		}
	}
	return effect
}

func withOnce[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

var paramTypes = map[string]models.Type{
	"text": models.Text, "number": models.Number, "word": models.Name, "label": models.Label,
	"candidates": models.Candidates, "lines": models.Lines, "scalar": models.Scalar,
}

// explored is how many of a parameter's values explore tries.
const explored = 2

func (r *resolver) param(b *hcl.Block) models.Param {
	before := len(r.diags)
	attributes := r.content(b.Body, nil, []string{"type", "words", "values", "small", "keyword", "optional"}).Attributes
	param := models.Param{
		Name: r.word(b.Labels[0], b.LabelRanges[0]), Type: paramTypes[r.choice(attributes["type"], slices.Collect(maps.Keys(paramTypes)))],
		Words: r.words(attributes["words"]), Optional: r.flag(attributes["optional"]),
	}
	if keyword := attributes["keyword"]; keyword != nil {
		param.Keyword = r.word(r.text(keyword), keyword.Expr.Range())
	}
	if len(r.diags) > before || param.Type == models.Label {
		return param
	}
	values := r.arguments(attributes["values"], &param)
	if attributes["values"] == nil && (param.Type == models.Candidates || param.Type == models.Lines) {
		draw := map[models.Type]func(*rand.Rand, int, int) value.Value{models.Candidates: models.DrawCandidates, models.Lines: models.DrawLines}[param.Type]
		param.Small = []value.Value{value.Texts("alpha", "beta")}
		param.Draw = func(_ models.State, random *rand.Rand) value.Value { return draw(random, 0, 4) }
		return param
	}
	param.Small = slices.Concat(values[:min(explored, len(values))], value.ListOf(param.Words, value.Word).Items())
	if values = slices.Concat(values, value.ListOf(param.Words, value.Word).Items()); len(values) == 0 && len(r.diags) == before {
		r.errorf(b.DefRange, "Parameter has no values", "Give it words, or a type and the values that a generator draws from.")
	}
	if small := attributes["small"]; small != nil {
		param.Small = r.arguments(small, &param)
	}
	if param.Optional {
		param.Small, values = append(param.Small, value.Value{}), append(values, value.Value{})
	}
	param.Draw = models.From(values)
	return param
}

// arguments reads a list of values that a trace could give for the parameter.
func (r *resolver) arguments(attribute *hcl.Attribute, param *models.Param) []value.Value {
	var values []value.Value
	for _, item := range r.list(attribute) {
		v, diags := expr.Constant(item)
		if r.diags = append(r.diags, diags...); diags.HasErrors() {
			continue
		}
		if v.Kind() == value.WordKind || v.Kind() == value.TextKind && param.Type == models.Name {
			v = value.Word(r.word(v.Text(), item.Range()))
		}
		if err := param.Accepts(v); err != nil {
			r.errorf(item.Range(), "Invalid value", "%v", err)
		}
		values = append(values, v)
	}
	return values
}

// word checks a name that traces and Lisp will spell without quotes.
func (r *resolver) word(written string, at hcl.Range) string {
	if !expr.BareWord.MatchString(written) {
		r.errorf(at, "Invalid word", "Start a word with a letter, and use at most 64 ASCII letters, digits, hyphens and underscores.")
	}
	return written
}

func (r *resolver) words(attribute *hcl.Attribute) []string {
	return r.texts(r.list(attribute), func(written string, at hcl.Range) bool { return r.word(written, at) != "" })
}

// choice reads one of some strings, or returns "" if the attribute was left out.
func (r *resolver) choice(attribute *hcl.Attribute, valid []string) string {
	written := r.text(attribute)
	if written != "" {
		r.oneOf(attribute.Name, valid)(written, attribute.Expr.Range())
	}
	return written
}
