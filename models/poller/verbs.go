package poller

import (
	"math/rand/v2"
	"slices"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/native"
	"fzfa-trace/models/value"
)

var handleNames = value.ListOf(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), value.Word).Items()

var newHandle = models.Param{
	Name: "handle", Type: models.Name, Small: handleNames[:2],
	Draw: models.Draw(func(s *state, _ *rand.Rand) value.Value {
		if len(s.names) >= len(handleNames) {
			return value.Value{}
		}
		return handleNames[len(s.names)]
	}),
}

var oldHandle = models.Param{
	Name: "handle", Type: models.Name, Small: handleNames[:2],
	Draw: models.Draw(func(s *state, random *rand.Rand) value.Value {
		if len(s.names) == 0 {
			return value.Value{}
		}
		return models.Pick(random, s.names[max(0, len(s.names)-len(s.loop.Sources)-1):])
	}),
}

var verbs = []*models.Verb{
	{
		Name: "start", Help: "adds a source that runs on a new HANDLE, at generation 0; before the first poll",
		Params: []models.Param{newHandle}, Lane: models.SourceLane, Outermost: true, Weight: 15, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			if s.polled {
				return models.Refusal("Sources come before the first poll. To change a handle, use replace.")
			}
			return s.checkNewName(args[0])
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			source := s.NewSource(len(s.loop.Sources), func() {})
			s.loop.Sources = append(s.loop.Sources, source)
			s.restart(source, args[0])
		}),
	},
	{
		Name: "replace", Help: "restarts a source on a new HANDLE: the first source, or the one that runs on OLD",
		Params: []models.Param{newHandle, {Name: "old", Keyword: "for", Type: models.Name, Optional: true, Draw: oldHandle.Draw}},
		Lane:   models.SourceLane, Weight: 8,
		Check: models.Check(func(s *state, args models.Args) error {
			if s.sourceOf(args[1]) < 0 {
				return models.Refusal("No source runs on that handle. Start one first.")
			}
			return s.checkNewName(args[0])
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.restart(s.loop.Sources[s.sourceOf(args[1])], args[0])
		}),
	},
	{
		Name: "advance", Help: "HANDLE has a new result: its generation goes up",
		Params: []models.Param{oldHandle}, Lane: models.ProducerLane, Weight: 20, Staple: true, Concurrent: true,
		Check: models.Check((*state).checkAnswers),
		Apply: models.Apply(func(s *state, args models.Args) {
			named := s.named[args[0].Text()]
			named.handle.Generation++
			s.announce(named)
		}),
	},
	{
		Name: "lose", Help: "HANDLE stops answering",
		Params: []models.Param{{Name: "handle", Type: models.Name, Draw: oldHandle.Draw}}, Lane: models.ProducerLane, Concurrent: true,
		Unreal: func(models.State, models.Args) string { return native.AlwaysAnswers },
		Check:  models.Check((*state).checkAnswers),
		Apply: models.Apply(func(s *state, args models.Args) {
			named := s.named[args[0].Text()]
			named.handle.Gone = true
			s.announce(named)
		}),
	},
	{
		Name: "poll", Help: "the poll timer ticks", Lane: models.TimerLane, Weight: 30, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error { return models.Unless(len(s.names) > 0, "Start a source first.") }),
		Apply: models.Apply(func(s *state, _ models.Args) {
			s.polled = true
			s.loop.Tick()
		}),
		Unpromised: func(s models.State, _ models.Args) bool { return s.(*state).loop.Ticking() },
	},
	models.Run,
	toggle("owner", "the picker loses its minibuffer, or has it back", "lost", "back", func(s *state) *bool { return &s.ownerLost }),
	toggle("frontend", "the frontend declines to redraw, or renders again", "declines", "renders", func(s *state) *bool { return &s.declines }),
	{
		Name: "shown", Help: "candidates are on show, so publications are now 200 ms apart", Lane: models.FrontendLane, Weight: 6,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(!s.loop.Shown, "Candidates are on show already.")
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.loop.Shown = true }),
	},
	{
		Name: "immediate", Help: "uses the form that commits and refreshes within the tick; before the first poll",
		Lane: models.TimerLane, Weight: 4,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(!s.polled && !s.loop.immediate, "The form is chosen once, before the first poll.")
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.loop.immediate = true }),
	},
	native.Downgrade,
	models.Input,
	models.Wait,
	models.Settle,
	{
		Name: "stop", Help: "the picker ends: its owner is lost and its sources stop", Lane: models.SourceLane, Weight: 2, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error { return models.Unless(len(s.names) > 0, "Start a source first.") }),
		Apply: models.Apply(func(s *state, _ models.Args) { s.stop() }),
	},
}

func toggle(name, help, on, off string, flag func(*state) *bool) *models.Verb {
	return &models.Verb{
		Name: name, Help: help, Params: []models.Param{{Name: "state", Words: []string{on, off}}}, Lane: models.FrontendLane, Weight: 6,
		Check: models.Check(func(s *state, args models.Args) error {
			return models.Unless(*flag(s) != args[0].Is(on), "That is so already.")
		}),
		Apply: models.Apply(func(s *state, args models.Args) { *flag(s) = args[0].Is(on) }),
	}
}

func (s *state) checkNewName(name value.Value) error {
	if _, taken := s.named[name.Text()]; taken {
		return models.Refusal("Each handle needs a name of its own.")
	}
	return s.CheckSpawn()
}

func (s *state) checkAnswers(args models.Args) error {
	named, ok := s.named[args[0].Text()]
	if !ok {
		return models.Refusal("No handle has that name. Name one with start or replace.")
	}
	return models.Unless(!named.handle.Gone, "That handle no longer answers.")
}

// sourceOf returns the position of the source that runs on the named handle, or of the first if name is absent.
func (s *state) sourceOf(name value.Value) int {
	if !name.Present() {
		return min(0, len(s.loop.Sources)-1)
	}
	if named, ok := s.named[name.Text()]; ok && named.source.Handle == named.handle {
		return slices.Index(s.loop.Sources, named.source)
	}
	return -1
}
