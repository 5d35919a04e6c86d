// Package poller models the timer that notices new native results and publishes them.
package poller

import (
	"fzfa-trace/models"
	"fzfa-trace/models/native"
	"fzfa-trace/models/value"
)

var (
	advanced = &models.Event{Name: "advance", Help: "a source's command has a new result, or stops answering (gone)", Params: []string{"source", "gone"}}
	rendered = &models.Event{Name: "render", Help: "the frontend has done the redraw that it was asked for"}
)

// Model is the poller model.
var Model = &models.Model{
	Name:  "poller",
	Help:  "The poll timer over one or more command sources.",
	Needs: []string{"fzfa-make-source", "fzfa-source--restart", "fzfa-source--stop", "fzfa--make-poll-fn"},
	Verbs: verbs,
	Fields: models.WithCommonFields(
		models.Field{
			Name: "committed", Private: true, Help: "the generation that the first source has committed, or none", Needs: models.Slots("last-gen"),
			Read: models.Read(func(s *state) value.Value {
				if len(s.loop.Sources) == 0 {
					return value.None
				}
				return s.loop.Sources[0].CommittedValue()
			}),
		},
		models.Field{
			Name: "commits", Private: true, Help: "the same for each source", Needs: models.Slots("last-gen"),
			Read: models.Read(func(s *state) value.Value { return value.ListOf(s.loop.Sources, (*native.Source).CommittedValue) }),
		},
		models.Field{
			Name: "refreshes", Private: true, Help: "how often the frontend has been asked to redraw",
			Read: models.Count(func(s *state) int { return s.refreshes }),
		},
		models.Queued,
		native.Running,
	),
	Seams:     []models.Seam{models.StatusSeam, models.RefreshSeam},
	Orderings: append([]models.Ordering{immediateRefresh, "replaced-handle"}, LoopOrderings...),
	Events:    models.WithCommonEvents(append([]*models.Event{native.Refresh, rendered, advanced}, native.Events...)...),
	Pinned:    []string{"running"},
	New:       newState,
}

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
		s.Record(native.Refresh)
		if !s.Call(models.RefreshSeam) || s.declines {
			return false
		}
		s.Record(rendered)
		return true
	})
	return s
}

func (s *state) restart(source *native.Source, name value.Value) {
	source.Restart(value.Text(name.Text()))
	s.names = append(s.names, name)
	s.named[name.Text()] = sighting{source: source, handle: source.Handle}
}

// announce records news of a handle, unless that has been replaced.
func (s *state) announce(of sighting) {
	if of.source.Handle == of.handle {
		s.Record(advanced, of.source.Index, value.Bool(of.handle.Gone))
	}
}

// Progress implements models.Settler.
func (s *state) Progress() {
	if len(s.names) > 0 {
		s.polled = true
		s.loop.Tick()
	}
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
