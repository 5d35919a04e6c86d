// Package picker models one whole picker. It states no rule of its own about a source,
// a poll or a message: it composes the other models, so that their events meet in any order.
package picker

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/native"
	"fzfa-trace/models/poller"
	"fzfa-trace/models/printing"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

const (
	ivyPush            models.Ordering = "ivy-push"
	keptWhilePending   models.Ordering = "kept-while-pending"
	refreshWhileNested models.Ordering = "refresh-while-nested"
	scoreOutlived      models.Ordering = "score-outlives-query"
	retried            models.Ordering = "retry"
	failedOpen         models.Ordering = "failed-open"
)

var (
	callEvent = &models.Event{
		Name: "call", Help: "the picker is called; only is the one source on show, or -1, and line its command line if that is on show",
		Params: []string{"frontend", "only", "line"},
	}
	offerEvent  = &models.Event{Name: "offer", Help: "it is given a list, a producer or a command", Params: []string{"source", "kind", "list"}}
	promptEvent = &models.Event{Name: "prompt", Help: "its minibuffer opens"}
	drawEvent   = &models.Event{Name: "draw", Help: "the frontend gets a list, with that buffer current", Params: []string{"list", "buffer"}}
	spoilEvent  = &models.Event{
		Name: "spoil", Help: "the frontend's change to its own list has reached one that a source keeps: its matches, its snapshot, or both; last if that source's rows ended the frontend's list",
		Params: []string{"source", "part", "last"},
	}
	events = []*models.Event{callEvent, offerEvent, promptEvent, drawEvent, spoilEvent, producer.Ask, producer.Answer, native.Score}
)

// Model is the picker model.
var Model = &models.Model{
	Name:   "picker",
	Help:   "One whole picker over lists, producers and commands, under a scripted frontend.",
	Needs:  []string{"fzfa--read", "fzfa-make-source"},
	Verbs:  verbs,
	Fields: models.WithCommonFields(slices.Concat(fields, native.BackendFields, printing.Fields)...),
	Seams:  append([]models.Seam{models.ProducerSeam, models.FrontendSeam, models.PauseSeam}, native.Seams...),
	Orderings: slices.Concat(
		[]models.Ordering{ivyPush, keptWhilePending, scoreOutlived, refreshWhileNested, retried, failedOpen, "second-picker", "close-quit", "close-accept", "close-error"},
		producer.SourceOrderings, native.SourceOrderings, poller.LoopOrderings, completion.LoanOrderings, printing.Orderings,
	),
	Events: models.WithCommonEvents(slices.Concat(events, native.Events)...),
	Pinned: []string{"result"}, PinSettled: true,
	New: newState,
}

// perSource declares a field that lists one value for each source, once the picker has made them.
func perSource(name, help, slot string, read func(*entry) value.Value) models.Field {
	return models.Field{
		Name: name, Help: help, Private: true, Needs: models.Slots(slot),
		Read: models.Read(func(s *state) value.Value {
			if !s.Opened {
				return value.List()
			}
			return value.ListOf(s.entries, read)
		}),
	}
}

var fields = []models.Field{
	{
		Name: "result", Help: "the list that the frontend holds",
		Read:   models.Read(func(s *state) value.Value { return s.loan.List }),
		Filter: models.Read(func(s *state) value.Value { return s.query }),
	},
	perSource("snapshots", "each source's published list; a command has none", "snapshot", func(e *entry) value.Value {
		if e.lisp == nil {
			return value.List()
		}
		return e.lisp.Snapshot
	}),
	perSource("kept", "each source's last complete list of matches", "last-result", func(e *entry) value.Value { return *e.kept }),
	perSource("matched", "each source's count of matches", "filtered", func(e *entry) value.Value { return value.Int(*e.filtered) }),
	perSource("totals", "each source's count of candidates", "total", func(e *entry) value.Value { return value.Int(*e.total) }),
	perSource("commits", "the generation that each source has committed, or none", "last-gen", func(e *entry) value.Value {
		if e.command == nil {
			return value.None
		}
		return e.command.CommittedValue()
	}),
	{
		Name: "calls", Help: "how often producers have been called",
		Read: models.Count(func(s *state) int { return s.asks.Calls }),
	},
	{
		Name: "asked", Private: true, Help: "the query that a producer got last, or none",
		Read: models.Read(func(s *state) value.Value { return s.asks.Asked }),
	},
	{
		Name: "refreshes", Private: true, Help: "how often the frontend has been made to redraw",
		Read: models.Count(func(s *state) int { return s.refreshes }),
	},
	{
		Name: "counts", Help: "the counts of matches and of candidates that the prompt last showed, or none",
		Read: models.Read(func(s *state) value.Value { return models.OrNone(s.counts) }),
	},
	models.Queued,
	{
		Name: "recorded", Private: true, Help: `the filter in the record that the picker leaves when it ends, which is the last that it matched; "" until then`,
		Needs: []string{"fzfa--sessions-push"},
		Read: models.Read(func(s *state) value.Value {
			if !s.closed {
				return value.Text("")
			}
			return s.drawn
		}),
	},
	{
		Name: "stopped", Help: "whether the picker has ended", Fact: true,
		Read: models.Read(func(s *state) value.Value { return value.Bool(s.closed) }),
	},
	{
		Name: "abandoned", Help: "the handles that had been spawned when this step's open failed", Fact: true,
		Read: models.Read(func(s *state) value.Value { return s.abandoned.Value(s.World) }),
	},
	{
		Name: "overwritten", Fact: true,
		Help: "if this step changed the cells that ended the frontend's list: whose candidates they held (source), " +
			"the list that they now make (list), and whether those were a restart's answer (restarted)",
		Read: models.Read(func(s *state) value.Value { return s.overwritten.Value(s.World) }),
	},
}
