package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/grammar"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

// scope is all that decides what a word at a cursor can mean.
type scope struct {
	*outline
	*cursor
	catalog *catalog.Catalog
	// define is the definition around the cursor, or nil.
	define *grammar.Statement
	// traces holds the trace around the cursor, or those that use define.
	traces []*dsl.Trace
	// models holds the models of those traces, or every model while that is unknown.
	models []*models.Model
}

func (s *server) scopeAt(doc *document, offset int) *scope {
	cat := s.catalogs.catalogFor(doc.path)
	o := readOutline(doc, cat)
	in := &scope{outline: o, cursor: o.cursorAt(offset), catalog: cat}
	block := in.block("define")
	if block != nil {
		in.define = o.statementAt(block.start)
	}
	for _, trace := range o.file.Traces {
		switch {
		case in.define == nil && trace.Range.Start.Byte <= offset:
			in.traces = []*dsl.Trace{trace}
		case in.define != nil && firstStep(trace.Steps, func(step *dsl.Step) bool { return comesFrom(step, extent(in.define)) }) != nil:
			in.traces = append(in.traces, trace)
		}
	}
	for _, trace := range in.traces {
		if trace.Model != nil && !slices.Contains(in.models, trace.Model) {
			in.models = append(in.models, trace.Model)
		}
	}
	if len(in.models) == 0 {
		in.models = suite.ModelsOf(cat)
	}
	return in
}

// word returns the word at the cursor.
func (in *scope) word() string { return string(in.source[in.start:in.end]) }

// parameters lists those of the definition around the cursor.
func (in *scope) parameters() (symbols []symbol) {
	if in.define != nil && in.define.Define != nil {
		for _, param := range in.define.Define.Params {
			symbols = append(symbols, symbol{
				name: param.Word.Value, kind: protocol.CompletionItemKindVariable, at: grammar.RangeOf(param.Word),
			})
		}
	}
	return symbols
}

// labels lists those that a step at the cursor can use.
func (in *scope) labels() (symbols []symbol) {
	anywhere := in.define != nil || in.block("during") != nil || in.block("interleave") != nil
	add := func(s *grammar.Statement) {
		if s.Step != nil && s.Step.Label.Value != "" {
			symbols = append(symbols, in.label(s.Step.Label.Value, grammar.RangeOf(s.Step.Label), s))
		}
	}
	if in.define != nil {
		walk([]*grammar.Statement{in.define}, add)
	}
	// A definition may turn an argument into a label, and then the argument is where it is given.
	given := map[givenLabel]bool{}
	for _, trace := range in.traces {
		interp.Walk(trace.Steps, func(step *dsl.Step) {
			if use := step.Origin.Use; use != nil && step.Label != "" {
				given[givenLabel{use.Start.Byte, step.Label}] = true
			}
		})
	}
	walk(in.traceStatements(), func(s *grammar.Statement) {
		if s.Step == nil || !anywhere && s.Range.End.Byte > in.end {
			return
		}
		add(s)
		for _, arg := range s.Step.Args {
			if given[givenLabel{s.Range.Start.Byte, arg.Word}] {
				symbols = append(symbols, in.label(arg.Word, arg.Range(), s))
			}
		}
	})
	return symbols
}

type givenLabel struct {
	use  int
	name string
}

// traceStatements returns the statements of in.traces, without the definitions that stand among them.
func (in *scope) traceStatements() (statements []*grammar.Statement) {
	wanted := map[int]bool{}
	for _, trace := range in.file.Traces {
		wanted[trace.Range.Start.Byte] = false
	}
	for _, trace := range in.traces {
		wanted[trace.Range.Start.Byte] = true
	}
	inside := false
	for _, s := range in.statements(in.path) {
		if want, isHeader := wanted[s.Range.Start.Byte]; isHeader {
			inside = want
		} else if inside && s.Define == nil {
			statements = append(statements, s)
		}
	}
	return statements
}
