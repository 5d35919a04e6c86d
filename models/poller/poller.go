// Package poller models the timer that notices new native results and publishes them.
package poller

import (
	"fzfa-trace/models"
	"fzfa-trace/models/native"
	"fzfa-trace/models/value"
)

// Model is the poller model.
var Model = &models.Model{
	Name:  "poller",
	Help:  "The poll timer over one or more command sources.",
	Needs: []string{"fzfa-make-source", "fzfa-source--restart", "fzfa-source--stop"},
	Verbs: verbs,
	Fields: models.WithCommonFields(
		models.Field{
			Name: "committed", Help: "the generation that the first source has committed, or none", Needs: models.Slots("last-gen"),
			Read: models.Read(func(s *state) value.Value {
				if len(s.loop.Sources) == 0 {
					return value.None
				}
				return s.loop.Sources[0].CommittedValue()
			}),
		},
		models.Field{
			Name: "commits", Help: "the same for each source", Needs: models.Slots("last-gen"),
			Read: models.Read(func(s *state) value.Value { return value.ListOf(s.loop.Sources, (*native.Source).CommittedValue) }),
		},
		models.Field{
			Name: "refreshes", Help: "how often the frontend has been asked to redraw",
			Read: models.Count(func(s *state) int { return s.refreshes }),
		},
		models.Queued,
		native.Running,
	),
	Seams:     []models.Seam{models.StatusSeam, models.RefreshSeam},
	Orderings: append([]models.Ordering{immediateRefresh, "replaced-handle"}, LoopOrderings...),
	Pinned:    []string{"commits", "refreshes"},
	New:       newState,
}

// Needs are the subject's functions that a tick goes through.
var Needs = []string{"fzfa--make-poll-fn", "fzfa--multi-poll-bumps", "fzfa--multi-poll-commit", "fzfa--poll-generation"}

type state struct {
	*models.World
	*native.Backend
	loop *Loop
	// names lists the handles in the order of their spawns, and named finds each with its source.
	names     []value.Value
	named     map[string]sighting
	refreshes int

	polled, ownerLost, declines, stopped bool
}

func newState(world *models.World) models.State {
	s := &state{World: world, Backend: native.NewBackend(world), named: map[string]sighting{}}
	s.loop = NewLoop(world, func() bool { return !s.ownerLost }, func() bool {
		s.refreshes++
		return s.Call(models.RefreshSeam) && !s.declines
	})
	return s
}

func (s *state) restart(source *native.Source, name value.Value) {
	source.Restart(value.Text(name.Text()))
	s.names = append(s.names, name)
	s.named[name.Text()] = sighting{source: source, handle: source.Handle}
}

func (s *state) stop() {
	s.stopped, s.ownerLost = true, true
	for _, source := range s.loop.Sources {
		source.Stop()
	}
}

func (s *state) Teardown() {
	s.stop()
	s.RunQueued()
}

func (s *state) Finished() bool { return s.stopped }
