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
	sources []*source

	frontend value.Value
	settings options
	open     bool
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

	returned, record                      value.Value
	menu, inspected, calls                models.Log
	remembered, tagged, exposed, unseeded models.Log
}

func (s *state) several() bool { return len(s.sources) > 1 }
func (s *state) ivy() bool     { return s.frontend.Is("ivy") }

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

func (s *state) loneEmptyList() bool {
	return !s.several() && !s.sources[0].isCommand() && s.sources[0].candidates.Len() == 0
}

func (s *state) hasDefault() bool { return !s.several() && s.sources[0].has("default") }

func (s *state) start(narrowed, frontend value.Value, settings options) {
	s.Opened, s.open, s.frontend, s.settings = true, true, frontend, settings
	if narrowed.Present() || !s.several() {
		s.only = s.sources[max(s.Index(narrowed), 0)]
	}
	focus := s.focus()
	s.filter = []rune(focus.input.Text())
	switch {
	case settings.has("prefilled"):
		s.Reach(prefilled)
		if s.filter = []rune(frontendInput); !settings.has("cursor-first") {
			s.offset = len(s.filter)
		}
	case focus.offset.Present():
		s.offset = focus.offset.Int() - 1
	case !focus.input.Present() && !focus.isCommand() && focus.display != hidden:
		s.offset = inLine
		if s.loneEmptyList() {
			s.unseeded.Add(s.World, value.True)
		}
	default:
		s.offset = len(s.filter)
	}
	s.compactFromStart = focus.display == compact
	for _, each := range s.sources {
		s.preview(each, "setup", each.directory())
	}
	if !settings.has("typed-ahead") {
		s.draw()
	}
}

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
	s.only.revealed = true
	s.only.display++
}

func (s *state) hideLine() {
	s.only.display, s.only.hiddenLine, s.offset = hidden, s.only.line(), max(s.offset, 0)
}

// answerMenu is the narrow key followed by key.
func (s *state) answerMenu(key string) {
	if !s.ivy() {
		s.draw()
		s.menu.Add(s.World, value.Record(value.Entry("keys", s.narrowKeys()), value.Entry("current", s.currentKey())))
	}
	var target *source
	if at := slices.IndexFunc(s.sources, func(each *source) bool { return each.key() == key }); at >= 0 {
		target = s.sources[at]
	} else if key != narrowKey {
		s.Reach(menuDismissed)
		return
	}
	s.pushed = s.ivy()
	switch {
	case target == s.only:
		return
	case target == nil:
		s.Reach(widened)
	case s.only == nil:
		s.Reach(narrowedTo)
	default:
		s.Reach(switched)
	}
	if s.only != nil && s.only.display != hidden {
		s.Reach(leftShownLine)
		s.hideLine()
	}
	s.only = target
}

// narrowKeys lists each source's key, then the one that widens.
func (s *state) narrowKeys() value.Value {
	var keys []string
	for _, each := range s.sources {
		if each.key() != "" {
			keys = append(keys, each.key())
		}
	}
	if s.canNarrow() {
		keys = append(keys, narrowKey)
	}
	return value.Texts(keys...)
}

func (s *state) currentKey() value.Value {
	if s.only == nil || s.only.key() == "" {
		return value.None
	}
	return value.Text(s.only.key())
}

func (s *state) Finished() bool { return s.Opened && !s.open }

func (s *state) Teardown() {
	if s.open {
		s.close(nil)
	}
}
