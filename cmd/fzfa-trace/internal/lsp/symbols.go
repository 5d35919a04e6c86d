package lsp

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"go.lsp.dev/protocol"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/grammar"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

// symbol is a word that can stand at a cursor. Completion lists them; hover and definition look one up.
type symbol struct {
	name        string
	kind        protocol.CompletionItemKind
	usage, help string
	// at is where the word is given its meaning. It is zero for one that no trace declares.
	at hcl.Range
}

var keywordHelp = map[string]struct{ usage, help string }{
	"trace":      {`trace "NAME"`, "starts a trace, which runs to the next one"},
	"model":      {"model NAME", "names the trace's model"},
	"contract":   {"contract ID, ID", "lists the contracts that the trace witnesses"},
	"expect":     {"expect FIELD [VALUE]", "pins a value, for the model and for the subject"},
	"interleave": {"interleave { ... }", "replays the trace once for each order of these lines"},
	"sequence":   {"sequence { ... }", "keeps some lines of an interleave in order"},
	"during":     {"during SEAM [N] { ... }", "runs steps inside a coming call to the seam"},
	"fail":       {"fail SEAM [N] [quit]", "makes a coming call to the seam signal an error, or quit"},
	"define":     {"define NAME PARAMETER... { ... }", "names a run of steps"},
	"include":    {`include "FILE"`, "brings in another file's definitions"},
	"as":         {"as LABEL", "names the requests that the step issues"},
	"quit":       {"quit", "signals quit, as C-g does, in place of an error"},
}

func keywords(names ...string) (symbols []symbol) {
	for _, name := range names {
		symbols = append(symbols, symbol{name: name, kind: protocol.CompletionItemKindKeyword, usage: keywordHelp[name].usage, help: keywordHelp[name].help})
	}
	return symbols
}

// symbols lists what can stand at the cursor. Where two have one name, the first counts.
func (in *scope) symbols() []symbol {
	switch {
	case in.inText:
		return nil
	case in.depth > 0:
		return in.parameters()
	case len(in.before) == 0:
		return in.statementStarts()
	}
	switch head, args := in.before[0], in.before[1:]; {
	case head == "model" && len(args) == 0:
		return in.modelNames()
	case head == "contract":
		return in.contracts()
	case head == "expect" && len(args) == 0:
		return in.fields()
	case (head == "during" || head == "fail") && len(args) == 0:
		return in.seams()
	case head == "fail" && args[len(args)-1] != "quit":
		return append(keywords("quit"), in.parameters()...)
	default:
		return append(in.parameters(), in.arguments(head, args)...)
	}
}

func (in *scope) statementStarts() []symbol {
	var outermost []string
	if len(in.blocks) == 0 {
		outermost = []string{"trace", "define", "include"}
	}
	switch {
	case in.define == nil && len(in.traces) == 0:
		return keywords(outermost...)
	case in.define == nil && in.traces[0].Model == nil:
		return keywords(append([]string{"model", "contract"}, outermost...)...)
	}
	names := []string{"expect", "during", "fail"}
	if in.block("during") == nil {
		names = append(names, "interleave")
	}
	if in.block("interleave") != nil || in.define != nil {
		names = append(names, "sequence")
	}
	if len(in.blocks) == 0 && in.inHeader() {
		names = append(names, "model", "contract")
	}
	return append(in.steps(), keywords(append(names, outermost...)...)...)
}

func (in *scope) inHeader() bool {
	for _, s := range in.traceStatements() {
		if s.Range.Start.Byte < in.start && s.Model == nil && s.Contract == nil {
			return false
		}
	}
	return true
}

// steps lists the verbs and the definitions.
func (in *scope) steps() (symbols []symbol) {
	for _, model := range in.models {
		for _, verb := range model.Verbs {
			if !verb.Outermost || in.block("during") == nil {
				symbols = append(symbols, symbol{name: verb.Name, kind: protocol.CompletionItemKindFunction, usage: verb.Usage(), help: verb.Help})
			}
		}
	}
	for _, s := range in.definitions() {
		usage := s.Define.Name.Value
		for _, param := range s.Define.Params {
			usage += " " + strings.ToUpper(param.Word.Value)
		}
		at := grammar.RangeOf(s.Define.Name)
		symbols = append(symbols, symbol{
			name: s.Define.Name.Value, kind: protocol.CompletionItemKindMethod, usage: report.Clip(usage), at: at,
			help: fmt.Sprintf("defined at %s:%d", filepath.Base(at.Filename), at.Start.Line),
		})
	}
	return symbols
}

func (in *scope) label(name string, at hcl.Range, giver *grammar.Statement) symbol {
	usage, _, _ := strings.Cut(string(giver.Range.SliceBytes(in.source)), "\n")
	return symbol{
		name: name, kind: protocol.CompletionItemKindReference, at: at,
		usage: report.Clip(strings.TrimSpace(usage)), help: fmt.Sprintf("the label given on line %d", at.Start.Line),
	}
}

func (in *scope) modelNames() (symbols []symbol) {
	for _, model := range suite.ModelsOf(in.catalog) {
		symbols = append(symbols, symbol{name: model.Name, kind: protocol.CompletionItemKindModule, usage: "model " + model.Name, help: model.Help})
	}
	return symbols
}

func (in *scope) contracts() (symbols []symbol) {
	if in.catalog != nil {
		for _, c := range in.catalog.Contracts {
			symbols = append(symbols, symbol{name: c.ID, kind: protocol.CompletionItemKindConstant, usage: c.ID + " (" + c.Title + ")", help: c.Promise})
		}
	}
	return symbols
}

func (in *scope) fields() (symbols []symbol) {
	for _, model := range in.models {
		for _, i := range observed(model) {
			field := model.Fields[i]
			symbols = append(symbols, symbol{name: field.Name, kind: protocol.CompletionItemKindField, usage: field.Name, help: field.Help})
		}
	}
	return symbols
}

// observed indexes the fields that an expect can name: the model's own, then the common ones.
func observed(model *models.Model) (fields []int) {
	for i := range model.Fields {
		if i = (i + models.LeaksField + 1) % len(model.Fields); !model.Fields[i].Fact {
			fields = append(fields, i)
		}
	}
	return fields
}

func (in *scope) seams() (symbols []symbol) {
	for _, model := range in.models {
		for _, seam := range model.Seams {
			symbols = append(symbols, symbol{name: string(seam), kind: protocol.CompletionItemKindEvent})
		}
	}
	return symbols
}
