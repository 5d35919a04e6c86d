package lsp

import (
	"slices"
	"strconv"

	"go.lsp.dev/protocol"

	"fzfa-trace/dsl"
	"fzfa-trace/grammar"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// arguments lists the words that can follow a step's name and the arguments that are written.
func (in *scope) arguments(name string, written []string) (symbols []symbol) {
	if slices.ContainsFunc(in.definitions(), func(s *grammar.Statement) bool { return s.Define.Name.Value == name }) {
		return in.labels()
	}
	for _, model := range in.models {
		// There is a set verb for each option of a catalog's.
		for _, verb := range model.Verbs {
			if verb.Name == name && !slices.Contains(written, "as") {
				symbols = append(symbols, in.verbArguments(verb, written)...)
			}
		}
	}
	return symbols
}

func (in *scope) verbArguments(verb *models.Verb, written []string) (symbols []symbol) {
	due := slices.Clone(verb.Params)
	for ; len(written) > 0; written = written[1:] {
		i := slices.IndexFunc(due, func(p models.Param) bool { return p.Keyword == written[0] })
		switch {
		case i < 0:
			due = afterPositional(due, written[0])
		case len(written) == 1:
			return in.values(&due[i])
		default:
			due, written = slices.Delete(due, i, i+1), written[1:]
		}
	}
	for _, param := range due {
		if param.Keyword != "" {
			symbols = append(symbols, symbol{name: param.Keyword, kind: protocol.CompletionItemKindKeyword, usage: param.Usage()})
		} else if symbols = append(symbols, in.values(&param)...); !param.Optional {
			return symbols
		}
	}
	if verb.Labelled && !slices.ContainsFunc(due, func(p models.Param) bool { return !p.Optional }) {
		symbols = append(symbols, keywords("as")...)
	}
	return symbols
}

// afterPositional drops the parameter that takes an argument, and the optional ones that it passes over.
func afterPositional(due []models.Param, written string) []models.Param {
	taken := false
	return slices.DeleteFunc(due, func(p models.Param) bool {
		if taken || p.Keyword != "" {
			return false
		}
		taken = !p.Optional || p.Accepts(likeness(written)) == nil
		return true
	})
}

// likeness returns a value of the same type as a piece of a statement.
func likeness(written string) value.Value {
	switch n, err := strconv.Atoi(written); {
	case err == nil:
		return value.Int(n)
	case written[0] == '"':
		return value.Text("")
	case written == "[":
		return value.List()
	default:
		return value.Word(written)
	}
}

func (in *scope) values(param *models.Param) (symbols []symbol) {
	words := param.Words
	switch param.Type {
	case models.Label:
		symbols = in.labels()
	case models.Name:
		words = slices.Concat(words, in.namesInUse())
	default:
	}
	for _, word := range words {
		symbols = append(symbols, symbol{name: word, kind: protocol.CompletionItemKindEnumMember})
	}
	return symbols
}

// namesInUse lists the words, such as handles, that other steps give for free names.
func (in *scope) namesInUse() (names []string) {
	for _, trace := range in.traces {
		interp.Walk(trace.Steps, func(step *dsl.Step) {
			for i, arg := range step.Args {
				if step.Verb.Params[i].Type == models.Name && arg.Present() && !step.Origin.Range.ContainsOffset(in.start) {
					names = append(names, arg.Text())
				}
			}
		})
	}
	return names
}
