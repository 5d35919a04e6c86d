package grammar

import (
	"errors"
	"slices"
	"strconv"

	"github.com/alecthomas/participle/v2"

	"fzfa-trace/grammar/diag"
)

// forms shows how to write each statement, by its keyword.
var forms = map[string]string{
	"trace":      `trace "NAME"`,
	"model":      `model NAME`,
	"contract":   `contract ID, ID`,
	"expect":     `expect FIELD VALUE`,
	"interleave": `interleave { ... }, with the { on this line`,
	"sequence":   `sequence { ... }, with the { on this line`,
	"during":     `during SEAM [N] { ... }, with the { on this line`,
	"fail":       `fail SEAM [N] [quit]`,
	"define":     `define NAME PARAMETER... { ... }, with the { on this line`,
	"include":    `include "FILE.trace"`,
}

// explain takes only the position from participle's error, whose words name Go types.
func (r *reader) explain(tokens []Token, err error) {
	at := -1
	if failure, ok := errors.AsType[participle.Error](err); ok {
		at = slices.IndexFunc(tokens, func(t Token) bool { return int(t.Offset) == failure.Position().Offset })
	}
	form, ok := forms[tokens[0].Text]
	if !ok {
		form = "VERB ARGUMENT... [as LABEL], with no commas between arguments"
	}
	if at < 0 || tokens[at].Offset < 0 {
		last := tokens[len(tokens)-1]
		if last.Offset < 0 {
			last = tokens[len(tokens)-2]
		}
		r.errorf(last, "incomplete statement", "Write %s.", form)
		return
	}
	switch enclosing(tokens[:at]) {
	case "[":
		form = "a list as [VALUE, VALUE]"
	case "{":
		form = "a record, or text properties, as {KEY: VALUE, KEY: VALUE}, where each key is a bare word"
	}
	r.errorf(tokens[at], "unexpected "+describe(tokens[at]), "Write %s.", form)
}

// enclosing returns the innermost bracket that is still open after tokens.
func enclosing(tokens []Token) string {
	depth := 0
	for _, token := range slices.Backward(tokens) {
		switch {
		case token.Kind == Close:
			depth++
		case token.Kind == Open && depth == 0:
			return token.Text
		case token.Kind == Open:
			depth--
		}
	}
	return ""
}

func describe(token Token) string {
	switch token.Kind {
	case String:
		return "string"
	case NoSpace:
		return "text properties"
	default:
		return strconv.Quote(token.Text)
	}
}

func (r *reader) strayBlock(tokens []Token) {
	if nearest := diag.Nearest(tokens[0].Text, blockKeywords); nearest != "" {
		r.errorf(tokens[0], "unknown block "+strconv.Quote(tokens[0].Text), "Did you mean %q?", nearest)
		return
	}
	r.errorf(tokens[len(tokens)-1], "unexpected block",
		"Only interleave, sequence, during and define take a block, with the { on the same line. A record is written {KEY: VALUE}.")
}

// checkValues reports two mistakes that the grammar allows.
func (r *reader) checkValues(tokens []Token) bool {
	type key struct {
		record int32
		name   string
	}
	seen := map[key]bool{}
	open := make([]int32, 0, MaxNesting)
	for i, token := range tokens {
		switch {
		case token.Kind == Open:
			// Among a step's arguments, a record may well follow a string.
			inValue := len(open) > 0 || tokens[0].Text == "expect"
			if inValue && token.Text == "{" && tokens[i-1].Kind == String && tokens[i-1].Line == token.Line {
				r.errorf(token, "space before text properties",
					`Put the { directly after the closing quote, as in "alpha"{key: 1}. If this is a separate record, put a comma before it.`)
				return false
			}
			open = append(open, token.Offset)
		case token.Kind == Close && len(open) > 0:
			open = open[:len(open)-1]
		case token.Kind == Colon && len(open) > 0 && tokens[i-1].Kind == Word:
			k := key{open[len(open)-1], tokens[i-1].Text}
			if seen[k] {
				r.errorf(tokens[i-1], "duplicate key "+strconv.Quote(k.name), "Give each key once.")
				return false
			}
			seen[k] = true
		}
	}
	return true
}
