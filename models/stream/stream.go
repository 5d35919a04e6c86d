// Package stream models the way from a real command's bytes, through the real fzf-native, to the
// rows that a frontend gets. A trace says what the command writes and how it ends, never what it is.
package stream

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	splitCharacter models.Ordering = "split-character"
	splitEscape    models.Ordering = "split-escape"
	splitLineEnd   models.Ordering = "split-crlf"
	invalidRow     models.Ordering = "row-not-utf-8"
	emptyRow       models.Ordering = "empty-row"
	unfinishedRow  models.Ordering = "unfinished-row"
	nulRow         models.Ordering = "row-with-nul"
	failingExit    models.Ordering = "failing-exit"
	droppedRow     models.Ordering = "row-dropped-by-cap"
	cutRow         models.Ordering = "row-cut-by-cap"
	uncappedRow    models.Ordering = "long-row-kept"
	otherKind      models.Ordering = "same-rows-from-lisp"
	replaced       models.Ordering = "command-replaced"
	searched       models.Ordering = "ugrep-rows"
)

// Model is the stream model.
var Model = &models.Model{
	Name:  "stream",
	Help:  "The bytes of a real command, through the real fzf-native, to the rows that the frontend gets.",
	Needs: []string{models.Module, "fzfa-completing-read"},
	Verbs: verbs,
	Fields: models.WithCommonFields(
		models.Field{
			Name: "rows", Help: "the last list that the open picker gave its frontend; sorted after a search",
			Read: models.Read(func(s *state) value.Value { return value.List(s.offered...) }),
		},
		models.Field{
			Name: "reports", Help: "how many messages this step logged, other than errors",
			Read: models.Count(func(s *state) int { return len(s.reported.Entries(s.World)) }),
		},
		models.Field{
			Name: "errors", Help: "the errors in hooks and timers that this step logged",
			Read: func(models.State) value.Value { return value.List() },
		},
		models.Field{
			Name: "commands", Help: "how many commands have been started and not stopped",
			Read: models.Count(func(s *state) int {
				if s.kind == command || s.kind == ugrep {
					return 1
				}
				return 0
			}),
		},
		models.Field{
			Name: "kind", Help: "the open picker's source: command, list, function, sync, async, ugrep or none", Fact: true,
			Read: models.Read(func(s *state) value.Value { return value.Word(s.kind) }),
		},
		models.Field{
			Name: "long", Help: "whether the command has written a row as long as the cap, or as its default of 256", Fact: true,
			Read: models.Read(func(s *state) value.Value { return value.Bool(s.kind == command && s.long) }),
		},
		models.Field{
			Name: "waiting", Help: "whether the command has replaced another and given nothing yet, so that the old rows may stay", Fact: true,
			Read: models.Read(func(s *state) value.Value { return value.Bool(s.waiting) }),
		},
	),
	Orderings: []models.Ordering{
		splitCharacter, splitEscape, splitLineEnd, invalidRow, emptyRow, unfinishedRow, nulRow, failingExit,
		droppedRow, cutRow, uncappedRow, otherKind, replaced, searched,
	},
	Pinned: []string{"rows", "reports"},
	OptIn:  true, Live: true, TypicalSteps: 10,
	New: func(world *models.World) models.State { return &state{World: world, kind: closed, cap: defaultCap} },
}

const (
	closed  = "none"
	command = "command"
	ugrep   = "ugrep"
)

type state struct {
	*models.World
	kind string
	// cap is fzfa-max-line-length: a longer row is dropped, or cut if it is negative. Zero is no cap.
	cap int
	// reader is that of the newest command, and outlasts its picker.
	reader
	offered  []value.Value
	waiting  bool
	reported models.Log
}

func (s *state) Teardown()    { s.kind, s.offered, s.waiting = closed, nil, false }
func (*state) Finished() bool { return false }
