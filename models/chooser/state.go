package chooser

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/value"
)

// What the driver gives the picker.
const (
	separator  = "#"
	narrowKey  = "<"
	displayKey = ">"
	downKey    = "C-n"
	upKey      = "C-p"
	quitKey    = "C-g"
	// frontendInput is what a prefilling frontend starts with, if the picker gives it nothing.
	frontendInput = "a"
)

var (
	sharedCategory = value.Word("fzfa-multi")
	startDirectory = value.Text("/start/")
	defaultText    = value.Text("fallback")
)

// inLine is the offset of a cursor that stands between the separators of an empty line.
const inLine = -1

type state struct {
	*models.World
	completion.SourceNames
	declared []*source
	// picker is the innermost one that is open, or else the last that closed. outer has those under it.
	*picker
	outer []*picker
	// rounds counts the pickers that were not inside another.
	rounds int
	// newest is the number of the last request to a producer, or 0.
	newest int

	// showing is the line at point in the user's window, and visited has the files that the user has open.
	showing string
	visited []string
	// away is true while that window is selected although a picker is open.
	away bool

	// recorded has the sources of the picker that closed last.
	recorded                                         []*source
	returned, record                                 value.Value
	menu, inspected, looks, calls, previews, refused models.Log
	remembered, resumed                              models.Log
	departures
}

// picker is one call of the subject.
type picker struct {
	sources  []*source
	frontend value.Value
	settings options
	// internal is true if it was opened with open, which bypasses the public entry points.
	internal bool
	open     bool
	// covered is true once another picker has been inside it.
	covered bool
	// only is the one source on show, or nil if several are.
	only *source
	// filter is the input after the line, and offset is the cursor's place in it.
	filter []rune
	offset int
	// selected is the frontend's index in rows.
	selected int
	// drawn is false until the frontend first asks. pushed is true while it holds a list that it did not ask for.
	drawn, pushed bool
	rows          []row
	// matched counts the matches of the sources on show, those past the limit too.
	matched int
	// untied is rows as they would be if no history broke a tie.
	untied []row
	// compactFromStart is true until the display of a picker that opened compact is cycled.
	compactFromStart bool
	previewing
}

func (s *state) several() bool { return len(s.sources) > 1 }
func (s *state) ivy() bool     { return s.frontend.Is("ivy") }

// polls reports whether the picker has a command, whose results it may draw again a moment after any change.
func (p *picker) polls() bool { return slices.ContainsFunc(p.sources, (*source).isCommand) }

func (p *picker) offers(declared *source) bool {
	return slices.ContainsFunc(p.sources, func(each *source) bool { return each.id == declared.id })
}

// focus is the source that the input belongs to.
func (s *state) focus() *source {
	if s.only != nil {
		return s.only
	}
	return s.sources[0]
}

func (s *state) onShow() []*source {
	if s.only != nil {
		return []*source{s.only}
	}
	return s.sources
}

func (s *state) canNarrow() bool { return s.several() && !s.settings.has("no-narrow-key") }
func (s *state) canCycle() bool  { return s.only != nil && !s.settings.has("no-display-key") }

// mustMatch reports whether the picker refuses text that is no candidate.
func (s *state) mustMatch() bool {
	first := s.sources[0]
	return s.several() || first.has("match") || !first.has("free") && !first.isCommand()
}

func (s *state) loneEmptyList() bool { return !s.several() && s.sources[0].isEmptyList() }

func (s *state) hasDefault() bool { return !s.several() && s.sources[0].has("default") }

// retype makes filter the input, with the cursor at offset.
func (s *state) retype(filter []rune, offset int) {
	s.filter, s.offset, s.pushed = filter, offset, false
}

func (s *state) insert(key string) {
	s.Reach(keyInserted)
	s.retype(slices.Insert(slices.Clone(s.filter), s.offset, []rune(key)...), s.offset+1)
}

func (s *state) cycle() {
	s.Reach(cycled)
	s.compactFromStart = false
	if s.only.display == full {
		s.hideLine()
		return
	}
	if s.several() && !s.only.isCommand() && !s.only.revealed && s.drawn && len(s.filter) == 0 && s.only.candidates.Len() > 0 {
		s.exposed.Add(s.World, value.Text(s.only.name))
	}
	s.only.revealed, s.only.cycledIn = true, s.only.cycledIn || s.only.display == hidden
	s.only.display++
}

func (s *state) hideLine() {
	s.only.display, s.only.hiddenLine, s.offset = hidden, s.only.line(), max(s.offset, 0)
}

// Finished ends a generated trace after a few pickers.
func (s *state) Finished() bool { return s.Opened && !s.open && (s.internal || s.rounds >= 3) }

func (s *state) Teardown() {
	for s.open {
		s.close(nil)
		s.uncover()
	}
}
