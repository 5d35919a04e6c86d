package lsp

import (
	"bytes"
	"context"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"fzfa-trace/dsl"
)

func (s *server) Completion(ctx context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	doc, err := s.detach(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	offset := doc.offset(params.Position)
	in := s.scopeAt(doc, offset)
	items, offered, typed := protocol.CompletionItemSlice{}, map[string]bool{}, doc.between(in.start, offset)
	for _, symbol := range in.symbols() {
		if offered[symbol.name] {
			continue
		}
		offered[symbol.name] = true
		item := protocol.CompletionItem{Label: symbol.name, Kind: symbol.kind, TextEdit: &protocol.TextEdit{Range: typed, NewText: symbol.name}}
		if symbol.usage != "" && symbol.usage != symbol.name {
			item.Detail = protocol.NewOptional(oneLine(symbol.usage))
		}
		if symbol.help != "" {
			item.Documentation = &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: oneLine(symbol.help)}
		}
		items = append(items, item)
	}
	return items, nil
}

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	doc, err := s.detach(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	offset := doc.offset(params.Position)
	in := s.scopeAt(doc, offset)
	if statement := in.statementAt(offset); statement != nil && statement.Include != nil {
		if path := includedPath(statement); stampOf(path) != (stamp{path: path}) {
			return protocol.LocationSlice{{URI: uri.File(path)}}, nil
		}
	}
	if symbol := named(in.symbols(), in.word()); symbol.at.Filename != "" {
		return protocol.LocationSlice{in.location(symbol.at)}, nil
	}
	return protocol.LocationSlice{}, nil
}

// named returns the first symbol with a name, or the zero symbol.
func named(symbols []symbol, name string) symbol {
	for _, symbol := range symbols {
		if symbol.name == name {
			return symbol
		}
	}
	return symbol{}
}

func (s *server) Formatting(ctx context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	doc, err := s.detach(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	formatted, diags := dsl.Format(doc.path, doc.source)
	switch {
	case diags.HasErrors():
		reason := fmt.Sprintf("cannot format: line %d: %s", diags[0].Subject.Start.Line, diags[0].Summary)
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), oneLine(reason))
	case bytes.Equal(formatted, doc.source):
		return []protocol.TextEdit{}, nil
	default:
		return []protocol.TextEdit{{Range: doc.between(0, len(doc.source)), NewText: string(formatted)}}, nil
	}
}
