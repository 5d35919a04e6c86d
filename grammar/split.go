package grammar

import (
	"strconv"
	"strings"
)

// span is the tokens of one statement, up to and including the opening brace of its block.
type span struct {
	from, to int
	body     []span
	hasBlock bool
}

// split finds the statements among tokens[from:to], and marks keywords and the braces of blocks.
func (r *reader) split(from, to int) []span {
	var spans []span
	for i := from; i < to && !r.refused; {
		if r.tokens[i].isLayout() {
			i++
			continue
		}
		var s span
		s, i = r.statement(i, to)
		spans = append(spans, s)
		if r.statements++; r.statements > MaxStatements {
			r.refuse(r.tokens[s.from], "too many steps", "A file may hold at most 1,000,000 statements. Split it.")
		} else if s.to-s.from > MaxStatements {
			r.refuse(r.tokens[s.from], "statement too long", "A statement may hold at most 1,000,000 words, strings and marks.")
		}
	}
	return spans
}

// statement returns the statement that starts at from, and the index just past it.
func (r *reader) statement(from, limit int) (span, int) {
	head := &r.tokens[from]
	r.markKeyword(head, Keywords...)
	i := from
	for ; i < limit && !r.tokens[i].isLayout(); i++ {
		token := &r.tokens[i]
		switch {
		case token.Kind == Open && r.opensBlock(*head, i):
			return r.block(from, i, limit)
		case token.Kind == Open && token.partner == 0:
			r.errorf(*token, "unclosed "+token.Text, "Add the bracket that closes it.")
			end := r.nextStatement(i, limit)
			return span{from: from, to: end}, end
		case token.Kind == Open:
			i = int(token.partner)
		case i == from:
		case head.Kind == Word && (token.Text == "as" || r.endsAt(i+2, limit)):
			r.markKeyword(token, "as")
		case head.Text == "fail" && i > from+1:
			r.markKeyword(token, "quit")
		}
	}
	return span{from: from, to: i}, i
}

func (r *reader) block(from, brace, limit int) (span, int) {
	opening := &r.tokens[brace]
	opening.Kind = OpenBlock
	s := span{from: from, to: brace + 1, hasBlock: true}
	if opening.partner == 0 {
		r.errorf(*opening, "unclosed {", "Add the } that ends this block.")
		return s, s.to
	}
	end := int(opening.partner)
	r.tokens[end].Kind = CloseBlock
	s.body = r.split(brace+1, end)
	for end++; !r.endsAt(end, limit); end++ {
		r.errorf(r.tokens[end], "text after a block", "Start a new line after the }.")
		if partner := int(r.tokens[end].partner); partner > 0 {
			end = partner
		}
	}
	return s, end
}

func (r *reader) endsAt(i, limit int) bool { return i >= limit || r.tokens[i].isLayout() }

// opensBlock also spots a block after a mistyped keyword, so that its lines are not read as a record.
func (r *reader) opensBlock(head Token, i int) bool {
	switch {
	case r.tokens[i].Text != "{" || i > 0 && r.tokens[i-1].Kind == NoSpace || head.Text == "expect":
		return false
	case head.takesBlock():
		return true
	}
	for i++; i < len(r.tokens) && r.tokens[i].isLayout(); {
		i++
	}
	return r.looksLikeStatement(i)
}

func (r *reader) looksLikeStatement(i int) bool {
	if i >= len(r.tokens) || r.tokens[i].Kind != Word {
		return false
	}
	for i++; i < len(r.tokens) && r.tokens[i].isLayout(); {
		i++
	}
	return i == len(r.tokens) || r.tokens[i].Kind != Colon && r.tokens[i].Kind != Comma
}

// nextStatement guesses where a value that is never closed was meant to end.
func (r *reader) nextStatement(i, limit int) int {
	for ; i < limit; i++ {
		if r.tokens[i].Kind == Newline && r.looksLikeStatement(i+1) {
			break
		}
		i = max(i, int(r.tokens[i].partner))
	}
	return i
}

// markKeyword reports a keyword in the wrong case, and then reads it as meant.
func (r *reader) markKeyword(token *Token, keywords ...string) {
	for _, keyword := range keywords {
		if len(token.Text) == len(keyword) && token.Kind == Word && strings.EqualFold(token.Text, keyword) {
			if token.Text != keyword {
				r.errorf(*token, "wrong letter case in "+strconv.Quote(token.Text), "Keywords are lower-case. Write %q.", keyword)
			}
			token.Kind, token.Text = Keyword, keyword
		}
	}
}
