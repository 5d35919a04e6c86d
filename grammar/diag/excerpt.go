package diag

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"
	"github.com/hashicorp/hcl/v2"
	"github.com/mattn/go-runewidth"
)

// An excerpt shows at most this many bytes before and after the start of its range.
const (
	maxBefore = 100
	maxAfter  = 160
)

// Excerpt returns the numbered line on which a range starts and a line of carets
// under the range, each ending in a newline. It is empty if source lacks the range.
func Excerpt(source []byte, at hcl.Range) string {
	start := at.Start.Byte
	if len(source) == 0 || at.Start.Line < 1 || start < 0 || start > len(source) {
		return ""
	}
	before := display(lineBefore(source, start))
	rest, ellipsis := lineAfter(source, start)
	marked := min(max(at.End.Byte-start, 0), len(rest))
	carets := strings.Repeat("^", max(1, runewidth.StringWidth(display(rest[:marked]))))
	number := fmt.Sprintf("%4d", at.Start.Line)
	return fmt.Sprintf("%s | %s%s%s\n%*s | %*s%s\n", number, before, display(rest), ellipsis,
		len(number), "", runewidth.StringWidth(before), "", color.RedString("%s", carets))
}

// Harmless replaces what could steer a terminal or reorder a line, and invalid UTF-8, with U+FFFD.
func Harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return utf8.RuneError
		}
		return r
	}, text)
}

func display(text string) string { return Harmless(strings.ReplaceAll(text, "\t", "    ")) }

func lineBefore(source []byte, start int) string {
	from := max(0, start-maxBefore)
	if i := bytes.LastIndexByte(source[from:start], '\n'); i >= 0 {
		return string(source[from+i+1 : start])
	}
	if from == 0 {
		return strings.TrimPrefix(string(source[:start]), "\ufeff")
	}
	for from < start && !utf8.RuneStart(source[from]) {
		from++
	}
	return "..." + string(source[from:start])
}

func lineAfter(source []byte, start int) (text, ellipsis string) {
	to := min(len(source), start+maxAfter)
	line, _, ended := bytes.Cut(source[start:to], []byte("\n"))
	if ended || to == len(source) {
		return strings.TrimSuffix(string(line), "\r"), ""
	}
	for to > start && !utf8.RuneStart(source[to]) {
		to--
	}
	return string(source[start:to]), "..."
}
