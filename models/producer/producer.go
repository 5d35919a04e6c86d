// Package producer models a source that answers through callbacks: only the newest may publish,
// and none may after a stop.
package producer

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	currentDelivery models.Ordering = "current-delivery"
	staleDelivery   models.Ordering = "stale-delivery"
	queuedRefresh   models.Ordering = "queued-refresh"
	staleRefresh    models.Ordering = "stale-refresh"
	earlyAnswer     models.Ordering = "early-answer"
	repeatedQuery   models.Ordering = "repeated-query"
	askedAgain      models.Ordering = "asked-again"
	restart         models.Ordering = "restart"
	stop            models.Ordering = "stop"
	queuedAtStop    models.Ordering = "queued-refresh-at-stop"
	classified      models.Ordering = "classified"
)

// SourceOrderings are the events that a Source reaches in any model.
var SourceOrderings = []models.Ordering{
	currentDelivery, staleDelivery, queuedRefresh, staleRefresh, earlyAnswer, repeatedQuery, askedAgain, restart,
}

var draw = &models.Event{Name: "draw", Help: "the frontend redraws, and finds this list and count", Params: []string{"list", "total"}}

// Model is the producer model.
var Model = &models.Model{
	Name:      "producer",
	Help:      "One source whose candidates arrive through callbacks.",
	Needs:     append(models.Slots("snapshot", "total"), "fzfa-make-source", "fzfa-source--stop"),
	Verbs:     verbs,
	Fields:    fields,
	Events:    models.WithCommonEvents(Ask, Answer, Yield, draw),
	Seams:     []models.Seam{models.ProducerSeam, models.RefreshSeam},
	Orderings: append([]models.Ordering{stop, queuedAtStop, classified, models.DebouncedRestart, models.DebouncedAgain}, SourceOrderings...),
	Pinned:    []string{"snapshot", "total"},
	New:       newState,
}

type state struct {
	*models.World
	asks      *Requests
	source    *Source
	class     value.Value
	issued    bool
	refreshes int
	seen      models.Log
	// begun is true once the kind of source can no longer be chosen.
	begun bool
}

func newState(world *models.World) models.State {
	s := &state{World: world, asks: NewRequests(world), class: value.None}
	s.source = s.asks.NewProducer()
	s.source.Refresh = s.refresh
	return s
}

func (s *state) refresh() {
	s.refreshes++
	s.Record(draw, s.source.Snapshot, value.Int(s.source.Total))
	s.seen.Add(s.World, value.Record(
		value.Entry("snapshot", s.source.Snapshot),
		value.Entry("total", value.Int(s.source.Total)),
		value.Entry("filtered", value.Int(s.source.Filtered)),
		value.Entry("last-result", s.source.LastResult),
		value.Entry("token", value.Int(s.source.token)),
	))
	s.Call(models.RefreshSeam)
}

func (s *state) Teardown() {
	s.source.Stop()
	s.asks.Sweep()
}

func (s *state) Finished() bool { return s.source.stopped }

var fields = models.WithCommonFields(
	models.Field{
		Name: "snapshot", Help: "the list that was published last", Needs: models.Slots("snapshot"),
		Read: models.Read(func(s *state) value.Value { return s.source.Snapshot }),
	},
	models.Field{
		Name: "total", Help: "the count of candidates", Needs: models.Slots("total"),
		Read: models.Count(func(s *state) int { return s.source.Total }),
	},
	models.Field{
		Name: "filtered", Private: true, Help: "the count of matches; only a restart's answer sets it", Needs: models.Slots("filtered"),
		Read: models.Count(func(s *state) int { return s.source.Filtered }),
	},
	models.Field{
		Name: "last-result", Private: true, Help: "the list kept for display; only a restart's answer sets it", Needs: models.Slots("last-result"),
		Read: models.Read(func(s *state) value.Value { return s.source.LastResult }),
	},
	models.Field{
		Name: "token", Private: true, Help: "goes up with each request and each stop", Needs: models.Slots("prod-token"),
		Read: models.Count(func(s *state) int { return s.source.token }),
	},
	models.Field{
		Name: "epoch", Private: true, Help: "goes up with each restart and each stop", Needs: models.Slots("request-epoch"),
		Read: models.Count(func(s *state) int { return s.source.epoch }),
	},
	models.Field{
		Name: "query", Private: true, Help: "the query of the last fetch, or none", Needs: models.Slots("prod-input"),
		Read: models.Read(func(s *state) value.Value { return models.OrNone(s.source.query) }),
	},
	models.Field{
		Name: "command", Private: true, Help: "the argument of the last restart, or none", Needs: models.Slots("current-cmd"),
		Read: models.Read(func(s *state) value.Value { return models.OrNone(s.source.Command) }),
	},
	models.Field{
		Name: "issued", Private: true, Help: "whether the last fetch to return said that it issued a request",
		Read: models.Read(func(s *state) value.Value { return value.Bool(s.issued) }),
	},
	models.Field{
		Name: "calls", Help: "how often the candidate function has been called",
		Read: models.Count(func(s *state) int { return s.asks.Calls }),
	},
	models.Field{
		Name: "asked", Private: true, Help: "the query that the producer got last, or none",
		Read: models.Read(func(s *state) value.Value { return s.asks.Asked }),
	},
	models.Field{
		Name: "kind", Help: "what classify answered: list, zero or producer; none before that",
		Read: models.Read(func(s *state) value.Value { return s.class }),
	},
	models.Field{
		Name: "refreshes", Private: true, Help: "how often the frontend has been asked to redraw",
		Read: models.Count(func(s *state) int { return s.refreshes }),
	},
	models.Field{
		Name: "seen", Private: true, Help: "the state that each refresh of this step saw when it ran",
		Needs: models.Slots("snapshot", "total", "filtered", "last-result", "prod-token"),
		Read:  models.Read(func(s *state) value.Value { return s.seen.Value(s.World) }),
	},
	models.Queued,
	models.Field{
		Name: "stopped", Help: "whether the source has been stopped", Fact: true,
		Read: models.Read(func(s *state) value.Value { return value.Bool(s.source.stopped) }),
	},
)
