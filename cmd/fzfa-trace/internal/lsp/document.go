package lsp

import (
	"slices"
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// document is one version of an open file.
type document struct {
	uri     uri.URI
	path    string
	version int32
	text
}

// text converts between byte offsets and the protocol's positions, which count UTF-16 units.
type text struct {
	source     []byte
	lineStarts []int
}

func newText(source []byte) text {
	starts := []int{0}
	for i, c := range source {
		if c == '\n' || c == '\r' && (i+1 == len(source) || source[i+1] != '\n') {
			starts = append(starts, i+1)
		}
	}
	return text{source, starts}
}

func (t text) lineOf(offset int) int { return sort.SearchInts(t.lineStarts, offset+1) - 1 }

// line returns the offsets at which a line starts and ends, without its line break.
func (t text) line(index int) (start, end int) {
	if index >= len(t.lineStarts) {
		return len(t.source), len(t.source)
	}
	start = t.lineStarts[index]
	for end = start; end < len(t.source) && t.source[end] != '\n' && t.source[end] != '\r'; {
		end++
	}
	return start, end
}

func (t text) position(offset int) protocol.Position {
	offset = min(offset, len(t.source))
	line, units := t.lineOf(offset), 0
	for _, r := range string(t.source[t.lineStarts[line]:offset]) {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(line), Character: uint32(units)}
}

// offset takes a position past the end of a line, or of the text, for that end.
func (t text) offset(at protocol.Position) int {
	offset, end := t.line(int(at.Line))
	for units := int(at.Character); units > 0 && offset < end; {
		r, size := utf8.DecodeRune(t.source[offset:])
		units, offset = units-utf16.RuneLen(r), offset+size
	}
	return offset
}

func (t text) between(start, end int) protocol.Range {
	return protocol.Range{Start: t.position(start), End: t.position(end)}
}

func (t text) rangeOf(at hcl.Range) protocol.Range { return t.between(at.Start.Byte, at.End.Byte) }

// replace returns the text with other content in a range.
func (t text) replace(at protocol.Range, content string) text {
	start, end := t.offset(at.Start), t.offset(at.End)
	return newText(slices.Concat(t.source[:min(start, end)], []byte(content), t.source[max(start, end):]))
}
