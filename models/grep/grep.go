// Package grep models the command that fzfa builds for ugrep: it finds ordinary files,
// leaves out those known to hide a NUL byte, and keeps its rows within the line cap.
package grep

import (
	"maps"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	infoFile     models.Ordering = "search-past-info-file"
	infoPart     models.Ordering = "search-past-info-part"
	cacheFile    models.Ordering = "search-past-cache"
	nestedCache  models.Ordering = "search-past-nested-cache"
	rowBelowCap  models.Ordering = "row-below-cap"
	rowAtCap     models.Ordering = "row-at-cap"
	rowAboveCap  models.Ordering = "row-above-cap"
	rowUnbounded models.Ordering = "row-without-cap"
)

// defaultCap is what the adapter sets the subject's option to.
const defaultCap = 256

// Model is the grep model.
var Model = &models.Model{
	Name:  "grep",
	Help:  "The command of fzfa-ugrep, run with real ugrep in a temporary folder.",
	Needs: []string{"program:ugrep", "library:fzfa-ugrep"},
	Verbs: verbs,
	Fields: models.WithCommonFields(
		models.Field{
			Name: "status", Help: "the exit status of the last search, or none",
			Read: models.Read(func(s *state) value.Value { return models.OrNone(s.last.status) }),
		},
		models.Field{
			Name: "found", Help: "the ordinary files in its output, sorted",
			Read: models.Read(func(s *state) value.Value { return value.List(s.last.found...) }),
		},
		models.Field{
			Name: "unwanted", Help: "any other files in its output, sorted",
			Read: func(models.State) value.Value { return value.List() },
		},
		models.Field{
			Name: "flag", Help: "the number that its command gave to --width, or none", Private: true,
			Read: models.Read(func(s *state) value.Value { return models.OrNone(s.last.flag) }),
		},
		models.Field{
			Name: "widths", Help: "the width of the row that it printed for each file in found",
			Read: models.Read(func(s *state) value.Value { return value.List(s.last.widths...) }),
		},
		models.Field{
			Name: "nested-caches", Help: "the emms/cache files that lay in a subfolder at the last search", Fact: true,
			Read: models.Read(func(s *state) value.Value { return value.List(s.last.nestedCaches...) }),
		},
		models.Field{
			Name: "one-past-cap", Help: "the files in found whose whole row is one character wider than the cap", Fact: true,
			Read: models.Read(func(s *state) value.Value { return value.List(s.last.onePastCap...) }),
		},
	),
	Orderings:    []models.Ordering{infoFile, infoPart, cacheFile, nestedCache, rowBelowCap, rowAtCap, rowAboveCap, rowUnbounded},
	Pinned:       []string{"found", "widths"},
	OptIn:        true,
	TypicalSteps: 8,
	New: func(world *models.World) models.State {
		return &state{World: world, rows: map[string]int{}, cap: value.Int(defaultCap)}
	},
}

type state struct {
	*models.World
	// rows has each file's path, and for an ordinary one the width of its row without a cap.
	rows map[string]int
	// cap is an integer, or a word that turns the cap off.
	cap value.Value
	// searched is true while nothing has changed since the last search.
	searched bool
	last     outcome
}

type outcome struct {
	status, flag                            value.Value
	found, widths, nestedCaches, onePastCap []value.Value
}

func (s *state) search(models.Args) {
	s.searched, s.last = true, outcome{status: value.Int(0)}
	if s.cap.Kind() == value.IntKind {
		s.last.flag = s.cap
	}
	for _, path := range slices.Sorted(maps.Keys(s.rows)) {
		switch reason := exclusion(path); reason {
		case "":
			s.last.found = append(s.last.found, value.Text(path))
			s.last.widths = append(s.last.widths, value.Int(s.printed(path)))
		case nestedCache:
			s.last.nestedCaches = append(s.last.nestedCaches, value.Text(path))
			fallthrough
		default:
			s.Reach(reason)
		}
	}
}

// printed returns how much of a file's row is printed. Ugrep cuts a long row short, where other tools drop it.
func (s *state) printed(path string) int {
	width := s.rows[path]
	if s.cap.Kind() != value.IntKind {
		if width > defaultCap {
			s.Reach(rowUnbounded)
		}
		return width
	}
	switch width - s.cap.Int() {
	case -1:
		s.Reach(rowBelowCap)
	case 0:
		s.Reach(rowAtCap)
	case 1:
		s.Reach(rowAboveCap)
		s.last.onePastCap = append(s.last.onePastCap, value.Text(path))
	}
	return min(width, s.cap.Int())
}

func (*state) Teardown()      {}
func (*state) Finished() bool { return false }
