package dsl

import (
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// maxLocalStem clips the name of a local label, which is copied at every use.
const maxLocalStem = 64

// label is a label as written and as the trace knows it. They differ if it is local to a definition.
type label struct {
	written, name string
	at            hcl.Range
}

func (l label) local() bool { return l.written != l.name }

type labelUse struct {
	label
	param *models.Param
	use   *hcl.Range
}

// resolve names a word that stands for a label in the given scope.
func (b *builder) resolve(word string, at hcl.Range, in *scope) label {
	l := label{written: word, name: word, at: at}
	if in == nil || !in.labels[word] {
		return l
	}
	if in.renamed == nil {
		in.renamed = map[string]string{}
	}
	for in.renamed[word] == "" || b.written[in.renamed[word]] {
		b.locals++
		in.renamed[word] = word[:min(len(word), maxLocalStem)] + "-" + strconv.Itoa(b.locals)
	}
	l.name = in.renamed[word]
	return l
}

// makeLabel declares the label after "as", if the step has one.
func (b *builder) makeLabel(s *grammar.Step, verb *models.Verb, in context) (string, bool) {
	word, at, owner := s.Label.Value, grammar.RangeOf(s.Label), in.scope
	if word == "" {
		return "", true
	}
	if arg, ok := owner.param(word); ok {
		word, at, owner = arg.written.Word, arg.written.Range(), arg.owner
	}
	l := b.resolve(word, at, owner)
	first, taken := b.labels[l.name]
	switch {
	case !verb.Labelled:
		b.errorf(grammar.RangeOf(s.Label), verb.Name+" takes no label", "Only a step that issues a request can have one. Write %s.", verb.Usage())
		b.excuse(word)
	case word == "":
		b.errorf(at, "invalid label", "This argument becomes a label. Write a bare word, without quotes.")
	case word == value.All.Text():
		b.errorf(at, `label "all" is reserved`, "It stands for every request. Choose another.")
	case taken:
		b.errorf(at, "duplicate label "+strconv.Quote(word), "It is already given at %s. Choose another.", place(first.at))
	default:
		b.labels[l.name] = l
		if !l.local() {
			b.offered = append(b.offered, word)
		}
		return l.name, true
	}
	return "", false
}

func (b *builder) useLabel(arg argument, param *models.Param, in context) (value.Value, bool) {
	use := labelUse{b.resolve(arg.value.Text(), arg.written.Range(), arg.owner), param, b.use}
	ok := b.isMade(use.label)
	switch {
	case ok:
	case in.inDuring || in.inInterleave:
		// These steps do not run in written order, so the label may come further down.
		b.pending, ok = append(b.pending, use), true
	case b.excused[use.written]:
	case use.local() || b.written[use.name]:
		b.errorf(use.at, "label "+strconv.Quote(use.written)+" is used before it is given", "Move this step below the one with as %s.", use.written)
	default:
		b.unknownLabel(use, arg.owner)
	}
	return value.Word(use.name), ok
}

// isMade keeps a trace from reaching a local label by guessing its new name.
func (b *builder) isMade(l label) bool {
	made, ok := b.labels[l.name]
	return ok && made.local() == l.local()
}

func (b *builder) resolvePending() {
	for _, use := range b.pending {
		if !b.isMade(use.label) && !b.excused[use.written] && !b.exhausted {
			b.use = use.use
			b.unknownLabel(use, nil)
		}
	}
	b.use = nil
}

func (b *builder) unknownLabel(use labelUse, in *scope) {
	names := slices.Concat(b.latest(b.offered), use.param.Words)
	if in != nil && len(in.labels) <= maxSuggestedFrom {
		names = append(names, b.latest(slices.Sorted(maps.Keys(in.labels)))...)
	}
	advice := "Give it to an earlier step with as. A label made inside a definition is local to it."
	if len(names) > 0 {
		advice = suggest(use.written, names) + " " + advice
	}
	if diag.Nearest(use.written, names) != "" {
		advice = suggest(use.written, names)
	}
	b.errorf(use.at, "unknown label "+strconv.Quote(use.written), "%s", advice)
}

// excuse breaks the trace, whose error is already reported, and silences follow-on errors about words.
func (b *builder) excuse(words ...string) {
	b.trace.Broken = true
	if b.use != nil {
		b.countFaults(len(words))
	}
	if b.excused == nil {
		b.excused = map[string]bool{}
	}
	for _, word := range words {
		b.excused[word] = true
	}
}

// excuseStep excuses a step's label and, if it may be a use of a definition, its arguments.
func (b *builder) excuseStep(s *grammar.Step, in *scope, isUse bool) {
	words := []string{s.Label.Value}
	if isUse {
		words = append(words, namesOf(s.Args, func(v *grammar.Value) string { return v.Word })...)
	}
	for _, word := range words {
		if arg, ok := in.param(word); ok {
			word = arg.written.Word
		}
		b.excuse(word)
	}
}
