package dsl

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

func (b *builder) verb(s *grammar.Statement, in context) (Step, bool) {
	verb := b.trace.Model.Verb(s.Step.Name.Value)
	if verb == nil {
		b.unknownVerb(s.Step, in.scope)
		return Step{}, false
	}
	if verb.Name == models.SetVerb && len(s.Step.Args) > 0 {
		if verb = b.formOfSet(s.Step.Args[0], in); verb == nil {
			return Step{}, false
		}
	}
	args, ok := b.args(s, verb, in)
	if verb.Outermost && in.inDuring {
		b.errorf(s.Range, verb.Name+" inside during", "This step cannot happen inside a call. Move it out of the block.")
		ok = false
	}
	label, labelOK := b.makeLabel(s.Step, verb, in)
	return Step{Verb: verb, Args: args, Label: label}, ok && labelOK
}

// formOfSet returns the one of the model's set verbs that has the written option, or nil after an error.
func (b *builder) formOfSet(written *grammar.Value, in context) *models.Verb {
	option, ok := b.argument(written, in.scope)
	if !ok {
		return nil
	}
	all := models.Param{Name: "option"}
	for _, verb := range b.trace.Model.Verbs {
		if verb.Name == models.SetVerb {
			if verb.Params[0].Accepts(option.value) == nil {
				return verb
			}
			all.Words = append(all.Words, verb.Params[0].Words...)
		}
	}
	b.accept(&models.Verb{Name: models.SetVerb, Params: []models.Param{all, {Name: "value", Type: models.Scalar}}}, &all, option, in)
	return nil
}

func (b *builder) unknownVerb(s *grammar.Step, in *scope) {
	name, names := s.Name.Value, b.stepNames(b.trace.Model)
	b.excuseStep(s, in, b.incomplete || b.definitions[diag.Nearest(name, names)] != nil)
	if other := b.modelWithVerb(name); other != nil {
		b.errorf(grammar.RangeOf(s.Name), "unknown verb "+strconv.Quote(name), "It belongs to the %s model, and this trace uses %s. %s",
			other.Name, b.trace.Model.Name, suggest(name, names))
	} else if !b.incomplete {
		b.add(unknownStep(s, names))
	}
}

// stepNames lists the words that can start a statement under any of some models.
func (c *checker) stepNames(among ...*models.Model) []string {
	var names []string
	for _, model := range among {
		for _, verb := range model.Verbs {
			if !slices.Contains(names, verb.Name) {
				names = append(names, verb.Name)
			}
		}
	}
	return slices.Concat(names, c.latest(c.defined), grammar.Keywords)
}

func unknownStep(s *grammar.Step, names []string) *hcl.Diagnostic {
	return diag.Errorf(grammar.RangeOf(s.Name), "unknown verb "+strconv.Quote(s.Name.Value), "%s", suggest(s.Name.Value, names))
}

// args matches what is written to the verb's parameters: by keyword, or else in order.
func (b *builder) args(s *grammar.Statement, verb *models.Verb, in context) (models.Args, bool) {
	args, params, valid := make(models.Args, len(verb.Params)), verb.Params, true
	next := positionalFrom(params, 0)
	for written := s.Step.Args; len(written) > 0; written = written[1:] {
		i := keywordParam(params, args, next, written[0].Word)
		if i >= 0 && len(written) == 1 {
			b.errorf(written[0].Range(), "missing argument after "+strconv.Quote(params[i].Keyword), "Write %s.", verb.Usage())
			return nil, false
		} else if i >= 0 {
			written = written[1:]
		}
		arg, ok := b.argument(written[0], in.scope)
		if !ok {
			return nil, false
		}
		if i < 0 {
			if i = positionalParam(params, next, arg.value); i == len(params) {
				b.errorf(written[0].Range(), "unexpected argument", "Write %s.%s", verb.Usage(), hint(arg.value, keywordsOf(verb)))
				return nil, false
			}
			next = positionalFrom(params, i+1)
		}
		args[i], ok = b.accept(verb, &params[i], arg, in)
		valid = valid && ok
	}
	for i := range params {
		if valid && !args[i].Present() && !params[i].Optional {
			b.errorf(s.Range, "missing argument "+params[i].Usage(), "Write %s.", verb.Usage())
			return nil, false
		}
	}
	return args, valid
}

func positionalFrom(params []models.Param, i int) int {
	for i < len(params) && params[i].Keyword != "" {
		i++
	}
	return i
}

// positionalParam passes over optional parameters that refuse v, while there is another to try.
func positionalParam(params []models.Param, i int, v value.Value) int {
	for i < len(params) && params[i].Optional && params[i].Accepts(v) != nil && positionalFrom(params, i+1) < len(params) {
		i = positionalFrom(params, i+1)
	}
	return i
}

// keywordParam returns the parameter that word introduces, or -1. Where a required argument is still due, word is that.
func keywordParam(params []models.Param, args models.Args, next int, word string) int {
	for i := range params {
		if word != "" && params[i].Keyword == word && !args[i].Present() {
			return i
		}
		if i >= next && params[i].Keyword == "" && !params[i].Optional {
			break
		}
	}
	return -1
}

func (b *builder) accept(verb *models.Verb, param *models.Param, arg argument, in context) (value.Value, bool) {
	if err := param.Accepts(arg.value); err != nil {
		b.errorf(arg.written.Range(), fmt.Sprintf("invalid %s for %s", param.Name, verb.Name),
			"%v%s The step is: %s.", err, hint(arg.value, slices.Concat(param.Words, keywordsOf(verb))), verb.Usage())
		return arg.value, false
	}
	if param.Type == models.Label && !slices.Contains(param.Words, arg.value.Text()) {
		return b.useLabel(arg, param, in)
	}
	return arg.value, true
}

func keywordsOf(verb *models.Verb) []string {
	return namesOf(verb.Params, func(p models.Param) string { return p.Keyword })
}

// hint offers the word nearest to v, if v is a word and one is near.
func hint(v value.Value, words []string) string {
	if nearest := diag.Nearest(v.Text(), words); v.Kind() != value.WordKind || nearest == "" || nearest == v.Text() {
		return ""
	}
	return " " + suggest(v.Text(), words)
}
