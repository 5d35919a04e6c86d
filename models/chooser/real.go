package chooser

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fzfa-trace/models/value"
)

// The scripted scorer and frontends are simpler than the real ones. This file says where they act alike,
// so that a generator stays there, and a terminal is used only where the model's values are right for it.

// scriptedOnly notes what keeps the picker on show from a terminal.
func (s *state) scriptedOnly(obstacle string) {
	if obstacle != "" {
		s.Terminal.Obstacle = obstacle
	}
}

// frontendLibraries has what each frontend needs in a terminal.
var frontendLibraries = map[string]string{"": "library:vertico", "vertico": "library:vertico", "ivy": "library:ivy"}

// noteOpening says what the picker that opens needs of a terminal.
func (s *state) noteOpening() {
	if need := frontendLibraries[s.frontend.Text()]; need != "" {
		s.Terminal.Need(need)
	}
	if s.ivy() {
		s.Terminal.Recent = "library:ivy>=0.14.1"
	}
	if s.settings.has("typed-ahead") {
		s.scriptedOnly("A real picker cannot be observed while a key waits.")
	}
	if s.ivy() && (len(s.outer) > 0 || s.settings.has("in-prompt")) {
		s.scriptedOnly("Inside another prompt, Ivy mixes up its state with an earlier one.")
	}
}

// terminalRows is how many rows a picker may have there.
const terminalRows = 70

// noteDraw says whether the real parts would have drawn the same rows.
func (s *state) noteDraw() {
	s.scriptedOnly(s.unlikeFrontend(s.filter))
	if s.matched > terminalRows {
		s.scriptedOnly("The terminal has no room for so many rows.")
	}
	s.Terminal.Stub = s.Terminal.Stub || !s.scorersAgree(s.filter)
}

// cannotOpenLive reports whether a real frontend would open a picker over the named sources with other rows.
func (s *state) cannotOpenLive(names, frontend value.Value) bool {
	return (&picker{sources: s.named(names), frontend: frontend}).unlikeFrontend(nil) != ""
}

// notePlain says whether text can reach a real screen, and a real command's output, as it is.
func (s *state) notePlain(list value.Value) {
	for _, candidate := range list.Items() {
		if slices.ContainsFunc(candidate.Fields(), func(property value.Field) bool { return property.Key != "origin" }) {
			s.scriptedOnly("Some text properties make redisplay evaluate Lisp.")
		}
		if strings.ContainsFunc(candidate.Text(), unicode.IsControl) || len(candidate.Text()) > longestRow {
			s.scriptedOnly("A row must be one short line of text.")
		}
	}
}

const longestRow = 80

// unlikeFrontend says what a real frontend would do to the picker's rows for a filter, if anything.
func (p *picker) unlikeFrontend(filter []rune) string {
	if slices.ContainsFunc(filter, unicode.IsControl) {
		return "A real minibuffer's input is one line of text."
	}
	if p.frontend.Is("ivy") {
		if len(p.sources) == 1 && p.sources[0].has("default") {
			return "Ivy adds the default to the rows."
		}
		return ""
	}
	for _, each := range p.sources {
		seen := map[string]bool{}
		for i, candidate := range each.candidates.Items() {
			text := candidate.Text()
			if seen[text] {
				return "Vertico and icomplete drop repeated rows."
			}
			if seen[text] = true; len(p.sources) == 1 && (text == defaultText.Text() || i > 0 && text == string(filter)) {
				return "Vertico and icomplete move the input and the default to the top."
			}
		}
	}
	return ""
}

// scorersAgree reports whether fzf is sure to keep and order the rows for a filter as the scripted scorer does.
// To fzf, a match at the start of a word is best, and all others of one letter are equal.
func (s *state) scorersAgree(filter []rune) bool {
	query := string(filter)
	if query == "" {
		return true
	}
	if strings.ContainsAny(query, `!^$'|\`) || strings.ToLower(query) != lower(query) {
		return false
	}
	inner := 0
	for _, each := range s.onShow() {
		for _, candidate := range each.candidates.Items() {
			text, query := s.inCaseMode(candidate.Text(), query)
			before, _, found := strings.Cut(text, query)
			switch distance := utf8.RuneCountInString(before); {
			case !found || strings.Contains(query, " "):
				if !strings.ContainsFunc(query, func(r rune) bool { return r != ' ' && !strings.ContainsRune(text, r) }) {
					return false
				}
			case distance == 0:
			case inner != 0 && distance != inner, startsWord(candidate, filter[0]):
				return false
			default:
				inner = distance
			}
		}
	}
	return true
}

// startsWord reports whether a letter, in either case, stands anywhere in a candidate but after a letter of its own case.
func startsWord(candidate value.Value, letter rune) bool {
	previous := ' '
	for _, r := range candidate.Text() {
		if unicode.ToLower(r) == unicode.ToLower(letter) && (!unicode.IsLetter(previous) || unicode.IsUpper(r) && !unicode.IsUpper(previous)) {
			return true
		}
		previous = r
	}
	return false
}
