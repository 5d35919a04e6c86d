package stream

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// The adapter sets the subject's options to these.
const (
	defaultCap = 256
	maxRows    = 100
)

// maxRow bounds a piece, and a row with the piece that follows it. That much fits in a pipe.
const maxRow = 16 << 10

// colour matches an escape sequence that sets a colour, or the start of one at the end of a row.
var colour = regexp.MustCompile(`\x1b\[[0-9;]*(m|$)`)

// reader is the contract of a command's output: it does not depend on where the pieces end.
type reader struct {
	rows []value.Value
	// partial is what has come since the last line feed.
	partial string
	// exited is true once the trace has ended the command, and failed once a NUL or a bad ending has.
	exited, failed bool
	long           bool
}

func (r *reader) check(piece string) error {
	if len(r.partial)+len(piece) > maxRow {
		return models.Refusal("A piece, with the unfinished row before it, can have at most 16 KiB.")
	}
	for line := range strings.SplitSeq(r.partial+piece, "\n") {
		if strings.Contains(colour.ReplaceAllString(strings.TrimRight(line, "\r"), ""), "\x1b[") {
			return models.Refusal("The contract covers only the escape sequences that set a colour, which end in m.")
		}
	}
	return cmp.Or(models.Unless(piece != "", "Write at least one byte."),
		models.Unless(len(r.rows)+strings.Count(piece, "\n") < maxRows, "A command can write fewer than 100 rows."))
}

func (s *state) read(piece string) {
	if s.failed {
		return
	}
	switch {
	case s.partial == "":
	case !utf8.RuneStart(piece[0]):
		s.Reach(splitCharacter)
	case strings.LastIndexByte(s.partial, '\x1b') > strings.LastIndexByte(s.partial, 'm'):
		s.Reach(splitEscape)
	case strings.HasSuffix(s.partial, "\r") && piece[0] == '\n':
		s.Reach(splitLineEnd)
	}
	lines := strings.Split(s.partial+piece, "\n")
	s.partial = lines[len(lines)-1]
	for _, line := range lines[:len(lines)-1] {
		s.addRow(line)
	}
}

func (s *state) end(well bool) {
	if s.exited = true; s.partial != "" {
		s.Reach(unfinishedRow)
		s.addRow(s.partial)
	}
	if !well {
		s.fail(failingExit)
	}
}

func (s *state) fail(how models.Ordering) {
	if !s.failed {
		s.Reach(how)
		s.failed = true
		s.reported.Add(s.World, value.Word(string(how)))
	}
}

func (s *state) addRow(line string) {
	if strings.Contains(line, "\x00") {
		s.fail(nulRow)
	}
	if s.failed {
		return
	}
	row := colour.ReplaceAllString(strings.TrimRight(line, "\r"), "")
	// A byte that is not UTF-8 counts as one character.
	length, limit := utf8.RuneCountInString(row), max(s.cap, -s.cap)
	s.long = s.long || length >= min(cmp.Or(limit, defaultCap), defaultCap)
	switch {
	case s.cap > 0 && length > limit:
		s.Reach(droppedRow)
		return
	case s.cap < 0 && length > limit:
		s.Reach(cutRow)
		row = strings.Join(strings.Split(row, "")[:limit], "")
	case length > defaultCap:
		s.Reach(uncappedRow)
	case row == "":
		s.Reach(emptyRow)
	case !utf8.ValidString(row):
		s.Reach(invalidRow)
	}
	s.rows = append(s.rows, value.Text(row))
}
