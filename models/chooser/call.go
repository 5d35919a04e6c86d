package chooser

import (
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	noSource     = models.Refusal("Add a source first.")
	stillOpen    = models.Refusal("A picker is open. Accept or quit it first, or open one inside it with nest.")
	nestedPlaces = models.Refusal("No contract says where a picker inside another prompt shows a file or a buffer. Name other sources.")
	longList     = models.Refusal("No contract says whether a list is cut to the limit, which is 100, or 2 if capped. Shorten the list.")
	wasInternal  = models.Refusal("A trace that uses open or divert has one picker. Use call for each.")
)

var (
	callNeeds = []string{"fzfa-completing-read", "fzfa-multi-read"}

	sourcesParam  = models.Param{Name: "sources", Type: models.Lines, Optional: true, Draw: sometimes(3, (*state).drawSources)}
	frontendParam = models.Param{
		Name: "frontend", Keyword: "under", Words: []string{"vertico", "icomplete", "ivy"}, Optional: true,
		Small: []value.Value{{}, value.Word("ivy")},
		Draw:  models.From([]value.Value{{}, {}, value.Word("icomplete"), value.Word("ivy"), value.Word("ivy")}),
	}
)

var callVerbs = []*models.Verb{
	{
		Name: "call", Lane: models.FrontendLane, Labelled: true, Needs: callNeeds, Weight: 60, Staple: true,
		Help: "the user runs a command that offers the named SOURCES (default all): one through fzfa-completing-read, " +
			"several through fzfa-multi-read; under Vertico unless told; OPTIONS are among " + spell(openChoices),
		Params: []models.Param{sourcesParam, frontendParam, withParam(openChoices)},
		Check: models.Check(func(s *state, args models.Args) error {
			if s.open {
				return stillOpen
			}
			return s.checkCall(args[0], args[1], args[2].Items())
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			if s.rounds > 0 {
				s.Reach(calledAgain)
			}
			s.callWith(args[0], args[1], args[2].Items())
		}),
		Unpromised: func(of models.State, args models.Args) bool {
			return args[1].Is("ivy") && options(args[2].Items()).has("in-prompt") || of.(*state).cannotOpenLive(args[0], args[1])
		},
	},
	{
		Name: "nest", Help: "as call, but from inside the open picker, and with its frontend and options",
		Params: []models.Param{sourcesParam}, Lane: models.FrontendLane, Labelled: true, Needs: callNeeds, Weight: 8,
		Check: models.Check((*state).checkNest),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.Reach(nested)
			s.covered, s.outer = true, append(s.outer, s.picker)
			s.callWith(args[0], s.frontend, s.lastingSettings())
		}),
		Unpromised: func(of models.State, args models.Args) bool {
			s := of.(*state)
			return s.ivy() || s.cannotOpenLive(args[0], s.frontend)
		},
	},
	{
		Name: "replay", Help: "the user runs fzfa-replay from another folder, with the last picker's frontend and options, and goes to the end of the input",
		Lane: models.FrontendLane, Labelled: true, Needs: []string{"fzfa-replay"}, Weight: 35,
		Check: models.Check((*state).checkReplay), Apply: models.Apply((*state).replay),
		Overlap: func(of models.State, _ models.Args) string {
			switch s := of.(*state); {
			case s.rounds == 0 || s.focus().display == hidden:
				return ""
			case s.focus().isEmptyList():
				return "replay-runs-filter and empty-list-line"
			default:
				return when(len(s.filter) == 0 && len(s.focus().scores) > 0, "replay-runs-filter and stale-scores")
			}
		},
	},
}

func (s *state) drawSources(random *rand.Rand) value.Value {
	if len(s.Names) == 0 {
		return value.Value{}
	}
	order := random.Perm(len(s.Names))
	return value.ListOf(order[:1+random.IntN(len(order))], func(at int) value.Value { return s.Names[at] })
}

// named returns the sources with these names, or all if there is no list. It returns nil if a name is unknown or repeated.
func (s *state) named(names value.Value) []*source {
	if !names.Present() {
		return s.declared
	}
	var sources []*source
	for _, name := range names.Items() {
		at := s.Index(name)
		if at < 0 || slices.Contains(sources, s.declared[at]) {
			return nil
		}
		sources = append(sources, s.declared[at])
	}
	return sources
}

// lastingSettings are the picker's options, less those that say how it was called and how its first input came.
func (p *picker) lastingSettings() options {
	return slices.DeleteFunc(slices.Clone(p.settings), func(o value.Value) bool {
		return slices.Contains([]string{"typed-ahead", "prefilled", "in-prompt"}, o.Text())
	})
}

func (s *state) checkCall(names, frontend value.Value, settings options) error {
	sources := s.named(names)
	switch {
	case s.internal:
		return wasInternal
	case len(s.declared) == 0:
		return noSource
	case len(sources) == 0:
		return models.Refusal("Name one or more of the trace's sources, each once.")
	case slices.ContainsFunc(sources, func(each *source) bool { return each.has("nameless") || each.has("long-key") }):
		return models.Refusal("A command always has a name, and its narrow key is one character. Leave out nameless and long-key.")
	case len(sources) > 1 && sources[0].input.Present():
		return models.Refusal("No contract says whether the first of several sources gives the picker its input. Name another first.")
	default:
		return checkSettings(sources, sources[0], frontend, settings)
	}
}

// checkSettings explains why a picker over sources, whose input belongs to focus, cannot have these options.
func checkSettings(sources []*source, focus *source, frontend value.Value, settings options) error {
	switch {
	case frontend.Is("ivy") && settings.has("typed-ahead"):
		return models.Refusal("Ivy asks for candidates before it reads a key, so nothing can be typed ahead.")
	case frontend.Is("ivy") && settings.has("alone"):
		return models.Refusal("Ivy cannot be both the frontend and not installed. Leave out alone.")
	case (focus.display != hidden || focus.input.Present()) && settings.has("prefilled"):
		return models.Refusal("The picker gives the frontend an input or a line, so there is nothing to prefill.")
	case settings.has("ignore-case") && settings.has("respect-case"), settings.has("delayed-preview") && settings.has("instant-preview"):
		return models.Refusal("Give at most one case mode, and one kind of preview.")
	case settings.has("in-prompt") && anyPlaces(sources):
		return nestedPlaces
	case settings.previewsUnasked() && settings.has("typed-ahead"):
		return models.Refusal("No contract says what is previewed before the first redraw. Leave out typed-ahead.")
	case settings.previewsUnasked() && len(sources) == 1 && focus.has("preview") && focus.first(value.Text("")).Present():
		return blankRow
	}
	for _, each := range sources {
		if !each.isCommand() && each.candidates.Len() > limit(settings) {
			return longList
		}
		if settings.previewsUnasked() && len(sources) > 1 && each.has("preview") && each.history.Present() {
			return models.Refusal("Among several sources, the known gap tie-ignores-history would change what is previewed. Leave out that source's history.")
		}
	}
	return checkOptions(settings, openChoices)
}

// maxDepth is how many pickers can be open at once.
const maxDepth = 3

func (s *state) checkNest(args models.Args) error {
	switch err := s.checkDrawn(); {
	case err != nil:
		return err
	case len(s.outer)+1 == maxDepth:
		return models.Refusal("At most three pickers can be open at once.")
	case anyPlaces(s.named(args[0])):
		return nestedPlaces
	case slices.ContainsFunc(s.named(args[0]), func(each *source) bool { return each.history.Present() && s.isOffered(each) }):
		return models.Refusal("No contract says when an open picker follows a change to its history. Name sources that share none with it.")
	default:
		return s.checkCall(args[0], s.frontend, s.lastingSettings())
	}
}

// isOffered reports whether an open picker has the source.
func (s *state) isOffered(declared *source) bool {
	return slices.ContainsFunc(s.stack(), func(p *picker) bool { return p.offers(declared) })
}

// stack returns the innermost or last picker, after those under it.
func (s *state) stack() []*picker { return append(slices.Clip(s.outer), s.picker) }

func (s *state) checkReplay(models.Args) error {
	switch {
	case s.open:
		return stillOpen
	case s.internal:
		return wasInternal
	case s.rounds == 0:
		return models.Refusal("There is nothing to replay. Call a picker first.")
	default:
		return models.Unless(s.focus().display == hidden || !s.settings.previewsUnasked(),
			"The known gap replay-runs-filter would change what is previewed. Hide the line, or preview only by key.")
	}
}

// newPicker returns a picker over copies of the sources.
func newPicker(sources []*source, frontend value.Value, settings options) *picker {
	p := &picker{frontend: frontend, settings: settings}
	for at, each := range sources {
		own := *each
		own.at, own.counted, own.asked = at, false, value.Value{}
		own.restart()
		p.sources = append(p.sources, &own)
	}
	if len(sources) == 1 {
		p.only = p.sources[0]
	}
	return p
}

func (s *state) callWith(names, frontend value.Value, settings options) {
	sources := s.named(names)
	if len(sources) == 1 {
		s.Reach(calledAlone)
	} else {
		s.Reach(calledMerged)
	}
	s.Act(value.ListOf(sources, func(each *source) value.Value { return value.Int(each.id) }), models.OrNone(frontend), value.List(settings...))
	s.start(newPicker(sources, frontend, settings))
}

// start opens a picker with the input that its caller or the frontend gives it.
func (s *state) start(p *picker) {
	s.picker = p
	focus := s.focus()
	s.filter = []rune(focus.input.Text())
	switch {
	case s.settings.has("prefilled"):
		s.Reach(prefilled)
		if s.filter = []rune(frontendInput); !s.settings.has("cursor-first") {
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
	s.show()
}

func (s *state) replay(models.Args) {
	s.Reach(replayed)
	last := s.picker
	s.picker = newPicker(last.sources, last.frontend, last.lastingSettings())
	s.filter, s.offset = last.filter, len(last.filter)
	if last.only != nil && s.several() {
		s.Reach(replayedNarrowed)
		s.only = s.sources[last.only.at]
	}
	for _, each := range s.sources {
		each.revealed, each.cycledIn = each.display != hidden, false
	}
	s.Act(value.Text(s.focus().prefix()), models.OrNone(s.frontend), value.List(s.settings...))
	s.show()
	if s.focus().display != hidden {
		s.Reach(replayedLine)
		s.noteMisread()
	}
}

// show brings up the minibuffer of a picker whose input is in place.
func (s *state) show() {
	s.Opened, s.open, s.origin, s.returned = true, true, s.showing, value.Value{}
	if len(s.outer) == 0 {
		s.rounds++
	}
	if s.settings.has("in-prompt") {
		s.Reach(calledInPrompt)
	}
	s.noteOpening()
	s.compactFromStart = s.focus().display == compact
	for _, each := range s.sources {
		s.tellPreview(each, "setup", each.directory())
	}
	if !s.settings.has("typed-ahead") {
		s.draw()
		// Ivy has its rows before it opens. A list whose line is on show is restarted, and that redraws.
		s.followRedraw(!s.ivy() && s.focus().display == hidden)
		s.pause()
	}
}
