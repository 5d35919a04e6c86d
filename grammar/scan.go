package grammar

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// scanner is written by hand for speed, and so that it can name the cause of a bad character.
type scanner struct {
	*reader
	// rest is the text not yet read, and at is where it starts.
	rest string
	at   Token
	// open indexes the brackets that are not yet closed.
	open []int32
}

func (r *reader) scan(source []byte) {
	s := scanner{reader: r, at: Token{Line: 1, Column: 1}}
	if len(source) > MaxFileSize {
		r.refuse(s.at, "file too large", "A trace file may hold at most 16 MiB. Split it into several.")
		return
	}
	s.rest = strings.TrimPrefix(string(source), "\ufeff")
	s.at.Offset = int32(len(source) - len(s.rest))
	if strings.Contains(s.rest, "\x00") {
		r.refuse(s.at, "file is UTF-16 or binary", `It holds NUL bytes. Save it as UTF-8, and write a NUL in a string as \x00.`)
		return
	}
	r.tokens = make([]Token, 0, min(len(source)/3, 1<<16))
	for s.rest != "" && !r.refused {
		s.next()
	}
}

func (s *scanner) next() {
	switch c := s.rest[0]; {
	case c == ' ' || c == '\t' || strings.HasPrefix(s.rest, "\r\n"):
		s.take(0, 1)
	case c == '\n':
		s.newline()
	case c == '\r':
		s.refuse(s.take(0, 1), "carriage return without a line feed", "Save the file with LF or CRLF line endings.")
	case isLetter(c):
		s.word()
	case isDigit(c) || c == '-' && len(s.rest) > 1 && isDigit(s.rest[1]):
		s.integer()
	case c == '"':
		s.quoted()
	case c == '#':
		s.emit(Comment, len(strings.TrimRight(s.line(), " \t")))
	case c == ',':
		s.emit(Comma, 1)
	case c == ':':
		s.emit(Colon, 1)
	case c == '[' || c == '{':
		s.opening()
	case c == ']' || c == '}':
		s.closing()
	default:
		s.stray()
	}
}

func (s *scanner) take(kind Kind, length int) Token {
	token := s.at
	token.Kind, token.Text, s.rest = kind, s.rest[:length], s.rest[length:]
	s.at.Offset += int32(length)
	s.at.Column += int32(utf8.RuneCountInString(token.Text))
	return token
}

func (s *scanner) emit(kind Kind, length int) Token {
	s.tokens = append(s.tokens, s.take(kind, length))
	return s.tokens[len(s.tokens)-1]
}

func (s *scanner) line() string {
	return s.rest[:lengthWhile(s.rest, func(c byte) bool { return c != '\n' && c != '\r' })]
}

func (s *scanner) newline() {
	if n := len(s.tokens); n > 0 && s.tokens[n-1].Kind != Newline {
		s.emit(Newline, 1)
	} else {
		s.take(0, 1)
	}
	s.at.Line++
	s.at.Column = 1
	// A bracket left open must not swallow the next trace.
	if strings.HasPrefix(s.rest, `trace "`) {
		s.open = s.open[:0]
	}
}

func (s *scanner) word() {
	if length := lengthWhile(s.rest, isWordByte); length > MaxWordLength {
		s.errorf(s.emit(Invalid, length), "word too long", "A word may have at most %d characters.", MaxWordLength)
	} else {
		s.emit(Word, length)
	}
}

func (s *scanner) integer() {
	length := lengthWhile(s.rest, func(c byte) bool { return isWordByte(c) || c == '.' })
	text := s.rest[:length]
	if 1+lengthWhile(text[1:], isDigit) < length {
		s.errorf(s.emit(Invalid, length), "invalid number",
			"A number is a whole decimal one, and a word starts with a letter. Put anything else in double quotes.")
	} else if n, err := strconv.ParseInt(text, 10, 64); err != nil || n > MaxInteger || n < -MaxInteger {
		s.errorf(s.emit(Invalid, length), "integer out of range", "An integer must be within ±2^53 (%d).", MaxInteger)
	} else {
		s.emit(Integer, length)
	}
}

func (s *scanner) quoted() {
	end := 1
	for escaped := false; end < len(s.rest) && s.rest[end] != '\n' && s.rest[end] != '\r'; end++ {
		if s.rest[end] == '"' && !escaped {
			s.closedString(end + 1)
			return
		}
		escaped = !escaped && s.rest[end] == '\\'
	}
	if strings.ContainsAny(s.rest[:end], curlyQuotes) {
		s.curly(end)
		return
	}
	s.errorf(s.emit(Invalid, end), "string is not closed", `End it with " on the same line. Write a line break as \n.`)
}

func (s *scanner) closedString(length int) {
	if !utf8.ValidString(s.rest[:length]) {
		s.notUTF8(length)
	} else if _, err := strconv.Unquote(s.rest[:length]); err != nil {
		s.errorf(s.emit(Invalid, length), "invalid escape in string",
			`The escapes are Go's, such as \n, \t, \", \xff and \u00e9. Write a backslash as \\.`)
	} else {
		s.emit(String, length)
		if strings.HasPrefix(s.rest, "{") {
			s.emit(NoSpace, 0)
		}
	}
}

func (s *scanner) opening() {
	s.open = append(s.open, int32(len(s.tokens)))
	if token := s.emit(Open, 1); len(s.open) > MaxNesting {
		s.refuse(token, "nesting too deep", "Lists, records and blocks may nest at most %d deep.", MaxNesting)
	}
}

// closing pairs with the nearest bracket of its shape, and leaves any in between unclosed.
func (s *scanner) closing() {
	want := "["
	if s.rest[0] == '}' {
		want = "{"
	}
	for i := len(s.open) - 1; i >= 0; i-- {
		if opening := &s.tokens[s.open[i]]; opening.Text == want {
			opening.partner, s.open = int32(len(s.tokens)), s.open[:i]
			s.emit(Close, 1)
			return
		}
	}
	token := s.emit(Invalid, 1)
	s.errorf(token, "unmatched "+token.Text, "No %s is open here.", want)
}

func lengthWhile(text string, accept func(byte) bool) int {
	n := 0
	for n < len(text) && accept(text[n]) {
		n++
	}
	return n
}

func isLetter(c byte) bool   { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '-' || c == '_' }
