package emacs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hinshun/vt10x"

	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// The terminal has room for every candidate that a live trace may offer, and for its longest input and message.
const (
	screenRows    = 90
	screenColumns = 132
)

// modeLine is what fzfa-trace-live.el puts below each window, and heading starts a row that names a group of candidates.
// No candidate has a capital.
const (
	modeLine = "==== MODE LINE ===="
	heading  = "HEADING "
)

// screenFields names the fields of a live model that are read off the screen, not asked of Emacs.
var screenFields = [...]string{"shown", "notice"}

func readOffScreen(model *models.Model, field models.Field) bool {
	return model.Live && slices.Contains(screenFields[:], field.Name)
}

// sight has a value for each of screenFields.
type sight [len(screenFields)]value.Value

// screen is what Emacs has drawn.
type screen struct {
	vt10x.Terminal
	// notice is how a message has appeared since the last look, if it has.
	notice value.Value
}

func newScreen() screen {
	return screen{Terminal: vt10x.New(vt10x.WithSize(screenColumns, screenRows))}
}

func (s *screen) rows() []string {
	var rows []string
	for row := range strings.Lines(s.String()) {
		rows = append(rows, strings.TrimRight(row, " \n"))
	}
	return rows
}

// picker returns the line of the prompt or the echo area, and the other rows below the main window that can be candidates.
// Those are in the mini-window, or in a window of the frontend's own.
func (s *screen) picker() (prompt string, rest []string) {
	rows := s.rows()
	for i := slices.Index(rows, modeLine) + 1; i < len(rows); i++ {
		switch row := rows[i]; {
		case i > 0 && rows[i-1] == modeLine && !slices.Contains(rows[i:], modeLine):
			prompt = row
		case row != "" && row != modeLine && !strings.HasPrefix(row, heading):
			rest = append(rest, row)
		}
	}
	return prompt, rest
}

// lookFor notes how a message appears, unless it has been seen already.
func (s *screen) lookFor(text string) {
	switch first, rest := s.picker(); {
	case s.notice.Present():
	case strings.Contains(first+strings.Join(rest, "\n"), " ["+text+"]"):
		s.notice = value.Word("inline")
	case first == text:
		s.notice = value.Word("echoed")
	}
}

// look reads the screen at the end of a step. Order and repeats are the scorer's and the frontend's business.
func (s *screen) look() sight {
	_, rows := s.picker()
	slices.Sort(rows)
	seen := sight{value.Texts(slices.Compact(rows)...), models.OrNone(s.notice)}
	s.notice = value.Value{}
	return seen
}

// picture returns the rows that are not blank, for a report.
func (s *screen) picture() string {
	var picture strings.Builder
	for _, row := range s.rows() {
		if row != "" {
			picture.WriteString("| " + row + "\n")
		}
	}
	return picture.String()
}

// addSights completes the frames of the one plan that has been replayed.
func (t *terminal) addSights(model *models.Model, observations []interp.Observation) error {
	frames := observations[0].Frames
	if len(frames) != len(t.sights) {
		return fmt.Errorf("the live Emacs reports %d frames, but drew %d", len(frames), len(t.sights))
	}
	for i, seen := range t.sights {
		frames[i].Changes = slices.Clip(frames[i].Changes)
		for at, name := range screenFields {
			if field := model.FieldIndex(name); model.Live && field >= 0 {
				frames[i].Changes = append(frames[i].Changes, interp.Change{Field: field, Value: seen[at]})
			}
		}
	}
	return nil
}
