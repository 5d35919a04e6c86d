package lsp

import (
	"context"
	"regexp"
	"strings"

	"go.lsp.dev/protocol"
)

// paragraph is a part of a hover: prose, or lines whose layout matters.
type paragraph struct {
	text     string
	verbatim bool
}

// Hover puts first what the word itself means, as an echo area shows only one line.
func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	markup := s.markup
	doc, err := s.detach(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	offset := doc.offset(params.Position)
	in := s.scopeAt(doc, offset)
	paragraphs := describe(named(in.symbols(), in.word()))
	if statement := in.statementAt(offset); statement != nil {
		paragraphs = append(paragraphs, in.stateAfter(ctx, statement)...)
		if statement.Step != nil && statement.Range.Start.Byte != in.start {
			paragraphs = append(paragraphs, describe(named(in.steps(), statement.Step.Name.Value))...)
		}
	}
	if ctx.Err() != nil {
		return nil, protocol.ErrRequestCancelled
	}
	if len(paragraphs) == 0 {
		return nil, nil
	}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: markup, Value: render(paragraphs, markup)}}, nil
}

func describe(s symbol) []paragraph {
	if s.help == "" {
		return nil
	}
	return []paragraph{{text: s.usage + ": " + s.help}}
}

var punctuation = regexp.MustCompile(`[[:punct:]]`)

// render keeps text from turning into Markdown: prose is escaped, and no line of a table can close its fence.
func render(paragraphs []paragraph, markup protocol.MarkupKind) string {
	parts := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		if parts[i] = p.text; !p.verbatim {
			parts[i] = strings.TrimSpace(oneLine(p.text))
		}
		switch {
		case markup != protocol.MarkupKindMarkdown:
		case p.verbatim:
			parts[i] = "```text\n" + parts[i] + "\n```"
		default:
			parts[i] = punctuation.ReplaceAllString(parts[i], `\$0`)
		}
	}
	return strings.Join(parts, "\n\n")
}
