package lsp

import (
	"regexp"
	"slices"
	"strings"

	"fzfa-trace/grammar"
)

// cursor is a place in a statement that may be half typed, so that the grammar has no tree for it.
type cursor struct {
	// start and end bound the word at the place, which may be empty.
	start, end int
	// before holds the statement's earlier words and values. A list or a record is only its opening bracket.
	before []string
	// blocks holds the statements whose blocks are open, outermost first.
	blocks []openBlock
	// depth counts the open brackets of values.
	depth int
	// inText is true in a string and in a comment.
	inText bool
}

type openBlock struct {
	keyword string
	start   int
}

// piece matches a string, closed or not, a comment, a word, a bracket or a line break.
var piece = regexp.MustCompile(`"(?:[^"\\\n]|\\.?)*("\{?)?|#.*|[\w-]+|[][{}\n]`)

var blockKeywords = []string{"interleave", "sequence", "during", "define"}

func (o *outline) cursorAt(offset int) *cursor {
	c := &cursor{start: offset, end: offset}
	for c.start > 0 && isWordByte(o.source[c.start-1]) {
		c.start--
	}
	for c.end < len(o.source) && isWordByte(o.source[c.end]) {
		c.end++
	}
	// The grammar knows where statements start, also after a bracket that is never closed.
	from, starts := 0, map[int]bool{}
	walk(o.statements(o.path), func(s *grammar.Statement) {
		starts[s.Range.Start.Byte] = true
		if s.Trace != nil && s.Range.Start.Byte <= c.start {
			from = s.Range.Start.Byte
		}
	})
	statement := from
	for _, match := range piece.FindAllSubmatchIndex(o.source[from:c.start], -1) {
		if starts[from+match[0]] {
			statement, c.before, c.depth = from+match[0], nil, 0
		}
		text := string(o.source[from+match[0] : from+match[1]])
		c.inText = text[0] == '#' || text[0] == '"' && match[2] < 0
		c.read(text, statement)
	}
	if starts[c.start] {
		c.before, c.depth = nil, 0
	}
	return c
}

func (c *cursor) read(text string, statement int) {
	switch {
	case text[0] == '#' || text == "\n" && c.depth > 0:
	case text == "\n":
		c.before = nil
	case text == "{" && c.depth == 0 && len(c.before) > 0 && slices.Contains(blockKeywords, c.before[0]):
		c.blocks, c.before = append(c.blocks, openBlock{c.before[0], statement}), nil
	case text == "}" && c.depth == 0:
		c.blocks, c.before = c.blocks[:max(0, len(c.blocks)-1)], []string{text}
	case text == "}" || text == "]":
		c.depth = max(0, c.depth-1)
	default:
		if c.depth == 0 {
			c.before = append(c.before, text)
		}
		if text == "[" || strings.HasSuffix(text, "{") && !c.inText {
			c.depth++
		}
	}
}

// block returns the innermost open block with a keyword, or nil.
func (c *cursor) block(keyword string) *openBlock {
	for i, block := range slices.Backward(c.blocks) {
		if block.keyword == keyword {
			return &c.blocks[i]
		}
	}
	return nil
}

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '-' || c == '_'
}
