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
	screenRows    = 64
	screenColumns = 132
)

// modeLine is what fzfa-trace-live.el puts between the main window and the mini-window.
const modeLine = "==== mini-window ===="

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

// miniWindow returns the line of the prompt or the echo area, and the rows below it that are not blank.
func (s *screen) miniWindow() (first string, rest []string) {
	rows := s.rows()
	if rows = rows[slices.Index(rows, modeLine)+1:]; len(rows) == 0 {
		return "", nil
	}
	return rows[0], slices.DeleteFunc(rows[1:], func(row string) bool { return row == "" })
}

// lookFor notes how a message appears, unless it has been seen already.
func (s *screen) lookFor(text string) {
	switch first, rest := s.miniWindow(); {
	case s.notice.Present():
	case strings.Contains(first+strings.Join(rest, "\n"), " ["+text+"]"):
		s.notice = value.Word("inline")
	case first == text:
		s.notice = value.Word("echoed")
	}
}

// look reads the screen at the end of a step. Order and repeats are the scorer's and the frontend's business.
func (s *screen) look() sight {
	_, rows := s.miniWindow()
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
		frames[i] = slices.Clip(frames[i])
		for at, name := range screenFields {
			frames[i] = append(frames[i], interp.Change{Field: model.FieldIndex(name), Value: seen[at]})
		}
	}
	return nil
}
