// Package live models a picker as a person at a terminal sees it, under a real frontend.
// Its rule is that the screen shows what matches the input, whenever Emacs has settled.
package live

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/printing"
	"fzfa-trace/models/value"
)

const (
	severalRows     models.Ordering = "several-rows-at-open"
	narrowed        models.Ordering = "narrowed"
	noMatch         models.Ordering = "no-match"
	erasedToEmpty   models.Ordering = "erased-to-empty"
	lateRows        models.Ordering = "late-rows"
	answerWhileNest models.Ordering = "answer-while-nested"
	answerWhileAway models.Ordering = "answer-in-other-window"
	rushed          models.Ordering = "key-during-scoring"
	typedEarly      models.Ordering = "keys-before-prompt"
	acceptNothing   models.Ordering = "accept-without-rows"
	commandRows     models.Ordering = "command-rows"
	currentDelivery models.Ordering = "current-delivery"
	staleDelivery   models.Ordering = "stale-delivery"
)

// Model is the live model.
var Model = &models.Model{
	Name:  "live",
	Help:  "One picker over lists, producers and commands in a terminal, with a real frontend, keys and timers.",
	Needs: []string{"fzfa-completing-read", "fzfa-multi-read"},
	Verbs: slices.Concat(frontendVerbs, sourceVerbs, []*models.Verb{open}, keyVerbs, windowVerbs, endingVerbs,
		[]*models.Verb{deliver}, commandVerbs, []*models.Verb{legiblePrint()}),
	Fields: models.WithCommonFields(slices.Concat(fields, facts, printing.Fields)...),
	Orderings: slices.Concat(
		[]models.Ordering{severalRows, narrowed, noMatch, erasedToEmpty, lateRows, answerWhileNest, rushed, "close-accept", "close-quit"},
		[]models.Ordering{answerWhileAway, typedEarly, acceptNothing, commandRows, currentDelivery, staleDelivery},
		printing.Orderings,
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
		Name: "focus", Help: "which window is selected: minibuffer or other",
		Read: models.Read(func(s *state) value.Value {
			if s.depth > 0 && !s.away {
				return value.Word("minibuffer")
			}
			return value.Word("other")
		}),
	},
	{
		Name: "accepted", Help: "the candidate that the picker returned, or none",
		Read: models.Read(func(s *state) value.Value { return models.OrNone(s.accepted) }),
	},
	{
		Name: "snapshots", Help: "each source's published list, without tags", Private: true,
		Needs: append(models.Slots("snapshot"), "fzfa-make-source"),
		Read: models.Read(func(s *state) value.Value {
			if !s.opened {
				return value.List()
			}
			return value.ListOf(s.sources, func(source *source) value.Value {
				if source.kind == commandKind || source.kind == listKind && s.frontend == "helm" {
					return value.List()
				}
				return value.List(source.rows...)
			})
		}),
	},
	{
		Name: "calls", Help: "how often producers have been called", Private: true,
		Read: models.Count(func(s *state) int { return s.calls }),
	},
	{
		Name: "asked", Help: "the query that a producer got last, or none",
		Read: models.Read(func(s *state) value.Value { return models.OrNone(s.asked) }),
	},
	{
		Name: "reused", Help: "whether fzfa has scored or offered, in this step, cells of a list that it gave the frontend before",
		Read: func(models.State) value.Value { return value.False },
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
}
