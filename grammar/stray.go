package grammar

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const curlyQuotes = "“”„‘’«»"

// stray reports a character that starts no token, by its likely cause.
func (s *scanner) stray() {
	r, size := utf8.DecodeRuneInString(s.rest)
	switch {
	case r == utf8.RuneError && size == 1:
		s.notUTF8(len(s.line()))
	case strings.ContainsRune(curlyQuotes, r):
		s.curly(s.misquoted(size, curlyQuotes+`"`))
	case r == '(' || r == ')' || strings.HasPrefix(s.rest, "'("):
		s.errorf(s.emit(Invalid, size), "Lisp syntax",
			`A trace has no parentheses. Write a step as: fetch "a" as old, and a list as: ["a", "b"]. For a file of fzfa's own fuzzer, use fzfa-trace import.`)
	case r == '\'':
		s.errorf(s.emit(Invalid, s.misquoted(size, "'")), "single quotes", `Write a string in double quotes: "like this".`)
	case r == '\u00a0' || r == '\u202f' || r == '\u2007':
		s.errorf(s.take(0, size), "non-breaking space", "Replace this character (%U) with an ordinary space.", r)
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
		s.errorf(s.take(0, size), "invisible character", "Remove this character (%U), or replace it with a space.", r)
	case r == ';' || strings.HasPrefix(s.rest, "//"):
		s.errorf(s.emit(Invalid, len(s.line())), "unexpected character "+strconv.QuoteRune(r),
			"Each statement has its own line, and a comment starts with #.")
	default:
		s.errorf(s.emit(Invalid, size), "unexpected character "+strconv.QuoteRune(r),
			"A word holds only ASCII letters, digits, - and _, and starts with a letter. Put anything else in double quotes.")
	}
}

// misquoted returns the length of a string in the wrong quotes.
func (s *scanner) misquoted(start int, closers string) int {
	end := strings.IndexAny(s.rest[start:], closers+"\r\n")
	if end < 0 {
		return len(s.rest)
	}
	if r, size := utf8.DecodeRuneInString(s.rest[start+end:]); r != '\r' && r != '\n' {
		end += size
	}
	return start + end
}

func (s *scanner) curly(length int) {
	s.errorf(s.emit(Invalid, length), "curly quotes", `Replace these typographic quotes with straight double quotes (").`)
}

func (s *scanner) notUTF8(length int) {
	s.errorf(s.emit(Invalid, length), "text is not UTF-8", `Save the file as UTF-8. In a string, write a raw byte as \xff.`)
}
