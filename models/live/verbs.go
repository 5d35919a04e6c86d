package live

import (
	"cmp"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/message"
	"fzfa-trace/models/producer"
)

// frontend declares the verb that chooses one. Each has its own, so that a missing library skips only its traces.
func frontend(name, help string, weight int, needs ...string) *models.Verb {
	return &models.Verb{
		Name: name, Help: help, Lane: models.FrontendLane, Needs: needs, Weight: weight,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(!s.Opened && !s.chosen, "The frontend is chosen once, before the picker opens.")
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.frontend, s.chosen = name, true }),
	}
}

var setUpVerbs = []*models.Verb{
	frontend("icomplete", "chooses icomplete-vertical-mode, which is the default", 30),
	frontend("vertico", "chooses Vertico", 50, "library:vertico"),
	frontend("ivy", "chooses Ivy", 50, "library:ivy"),
	{
		Name: "source", Help: "adds a list source", Params: []models.Param{completion.SourceName, list(1, "beta", "zero", "beta")},
		Lane: models.SourceLane, Weight: 60, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(s.checkSource(args), checkList(args[1]),
				models.Unless(args[1].Len() > 0, "Give a list of at least one candidate: an empty one is no source."))
		}),
		Apply: models.Apply(func(s *state, args models.Args) { s.add(args[0], s.asks.NewList(args[1])) }),
	},
	{
		Name: "producer", Help: "adds a source that answers through callbacks", Params: []models.Param{completion.SourceName},
		Lane: models.SourceLane, Needs: []string{"fzfa--source-fetch"}, Weight: 70, Staple: true,
		Check: models.Check((*state).checkSource),
		Apply: models.Apply(func(s *state, args models.Args) { s.add(args[0], s.asks.NewProducer()) }),
	},
	{
		Name: "open", Help: "opens the picker, which asks its sources for the empty query",
		Lane: models.FrontendLane, Labelled: true, Weight: 90, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error {
			return cmp.Or(models.Unless(!s.Opened, "A trace opens one picker."), models.Unless(len(s.sources) > 0, "Add a source first."))
		}),
		Apply: models.Apply(func(s *state, _ models.Args) {
			s.Opened, s.depth = true, 1
			if s.edit(""); s.shown().Len() > 1 {
				s.Reach(severalRows)
			}
		}),
	},
}

func (s *state) checkSource(args models.Args) error {
	return cmp.Or(s.CheckNew(args), models.Unless(len(s.sources) < maxSources, "A live picker can have at most 3 sources."))
}

var backgroundVerbs = []*models.Verb{
	{
		Name: "deliver", Help: "calls back the requests that one step issued, or all so far; the refresh follows by its own timer",
		Params: []models.Param{producer.DeliverParams[0], list(0, "alpha")}, Lane: models.ProducerLane, Weight: 30, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(models.Unless(s.asks.Select(args[0], nil).Len() > 0, producer.NoRequest), checkList(args[1]))
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			numbers := s.asks.Select(args[0], nil)
			s.Act(numbers, args[1])
			s.asks.Deliver(numbers, args[1])
			s.RunQueued()
		}),
	},
	legiblePrint(),
}

func legiblePrint() *models.Verb {
	verb := *message.Print
	verb.Weight = 8
	verb.Check = func(s models.State, args models.Args) error {
		return cmp.Or(message.Print.Check(s, args), checkMessage(args[0].Text()))
	}
	return &verb
}
