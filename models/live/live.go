// Package live models a picker as a person at a terminal sees it, under a real frontend.
// Its sources and messages follow the other models. Its own rule is that the screen
// shows what matches the input, whenever Emacs has settled.
package live

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/message"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

const (
	severalRows     models.Ordering = "several-rows-at-open"
	narrowed        models.Ordering = "narrowed"
	noMatch         models.Ordering = "no-match"
	erasedToEmpty   models.Ordering = "erased-to-empty"
	lateRows        models.Ordering = "late-rows"
	answerWhileNest models.Ordering = "answer-while-nested"
	rushed          models.Ordering = "key-during-scoring"
)

// Model is the live model.
var Model = &models.Model{
	Name:   "live",
	Help:   "One picker over lists and producers in a terminal, with a real frontend, keys and timers.",
	Needs:  []string{"fzfa--read", "fzfa-make-source"},
	Verbs:  slices.Concat(setUpVerbs, keyVerbs, backgroundVerbs),
	Fields: models.WithCommonFields(slices.Concat(fields, gapFacts, message.Fields)...),
	Orderings: slices.Concat(
		[]models.Ordering{severalRows, narrowed, noMatch, erasedToEmpty, lateRows, answerWhileNest, rushed, "close-accept", "close-quit"},
		// A source's other events need a restart, or a refresh that waits longer than a real idle timer does.
		[]models.Ordering{"current-delivery", "stale-delivery", "queued-refresh", "early-answer"},
		message.Orderings,
	),
	Pinned: []string{"shown", "accepted", "notice"},
	OptIn:  true, Live: true,
	New: newState,
}

var fields = []models.Field{
	{
		Name: "shown", Help: "the candidates on the screen, sorted and once each",
		Read: models.Read((*state).shown),
	},
	{
		Name: "input", Help: "what has been typed in the innermost minibuffer, or none",
		Read: models.Read(func(s *state) value.Value {
			return []value.Value{value.None, value.Text(s.query), value.Text("")}[s.depth]
		}),
	},
	{
		Name: "depth", Help: "how many minibuffers are open",
		Read: models.Count(func(s *state) int { return s.depth }),
	},
	{
		Name: "accepted", Help: "the candidate that the picker returned, or none",
		Read: models.Read(func(s *state) value.Value { return models.OrNone(s.accepted) }),
	},
	{
		Name: "snapshots", Help: "each source's published list, without tags", Needs: models.Slots("snapshot"),
		Read: models.Read(func(s *state) value.Value {
			if !s.Opened {
				return value.List()
			}
			return value.ListOf(s.sources, func(source *producer.Source) value.Value { return source.Snapshot })
		}),
	},
	{
		Name: "calls", Help: "how often producers have been called",
		Read: models.Count(func(s *state) int { return s.asks.Calls }),
	},
	{
		Name: "asked", Help: "the query that a producer got last, or none",
		Read: models.Read(func(s *state) value.Value { return s.asks.Asked }),
	},
	{
		Name: "notice", Help: "how this step's print appeared on the screen: inline, echoed or none",
		Read: models.Read(func(s *state) value.Value {
			switch {
			case len(s.printed.Entries(s.World)) == 0:
				return value.None
			case s.depth > 0:
				return value.Word("inline")
			default:
				return value.Word("echoed")
			}
		}),
	},
	{
		Name: "logged", Help: "the lines that this step added to *Messages*, where errors in hooks and timers go too",
		Read: models.Read(func(s *state) value.Value {
			events := s.printed.Entries(s.World)
			return value.ListOf(events[:min(1, len(events))], func(log value.Value) value.Value { return log.Get("text") })
		}),
	},
	{
		Name: "frontend", Help: "icomplete, vertico or ivy", Fact: true,
		Read: models.Read(func(s *state) value.Value { return value.Word(s.frontend) }),
	},
	{
		Name: "stopped", Help: "whether the picker has ended", Fact: true,
		Read: models.Read(func(s *state) value.Value { return value.Bool(s.Finished()) }),
	},
}
