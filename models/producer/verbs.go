package producer

import (
	"math/rand/v2"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// answer is the list that a producer gives before it returns.
var answer = models.Param{
	Name: "answer", Type: models.Candidates, Optional: true,
	Draw: func(_ models.State, random *rand.Rand) value.Value {
		if random.IntN(12) > 0 {
			return value.Value{}
		}
		return models.DrawCandidates(random, 0, 8)
	},
}

var verbs = []*models.Verb{
	{
		Name: "source",
		Help: "chooses the candidates, as the first step: a LIST, a function that returns it " +
			"(with no, &optional or &rest parameters), or a producer whose callback is &optional",
		Params: []models.Param{
			{Name: "kind", Words: []string{"list", "function", "optional", "rest", "producer"}, Small: models.Unexplored, Draw: drawKind},
			{Name: "list", Type: models.Candidates, Optional: true, Draw: drawFixed},
		},
		Lane: models.SourceLane, Outermost: true, Weight: 3,
		Check: models.Check((*state).checkKind), Apply: models.Apply((*state).chooseKind),
	},
	{
		Name: "classify", Help: "asks what kind of source the candidates are",
		Lane: models.SourceLane, Needs: []string{"fzfa--candidates-kind"}, Weight: 3,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(s.class.Is("none"), "The source has been classified already.")
		}),
		Apply: models.Apply((*state).classify),
	},
	{
		Name: "fetch", Help: "asks for QUERY, unless the last fetch did; with ANSWER, the producer answers before it returns",
		Params: []models.Param{models.Query, answer},
		Lane:   models.FrontendLane, Needs: []string{"fzfa--source-fetch"}, Labelled: true, Weight: 26, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			if args[1].Present() && s.source.Repeats(args[0]) {
				return models.Refusal("The last fetch had this query, so the producer is not called and cannot answer.")
			}
			return s.checkAnswer(args)
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.begun = true
			if issued := s.source.Fetch(args[0], args[1]); !s.Unwinding() {
				s.issued = issued
			}
		}),
	},
	{
		Name: "restart", Help: "asks for QUERY whatever was asked before; its answer refreshes at once",
		Params: []models.Param{{Name: "query", Type: models.Text, Small: value.Texts("a").Items(), Draw: models.Query.Draw}, answer},
		Lane:   models.SourceLane, Needs: []string{"fzfa-source--restart"}, Labelled: true, Weight: 8,
		Check: models.Check((*state).checkAnswer),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.begun = true
			s.source.Restart(args[0], args[1])
		}),
	},
	{
		Name: "edit", Help: "restarts with QUERY after 200 ms without another edit, and 500 ms after the last restart",
		Params: []models.Param{{Name: "query", Type: models.Text, Small: models.Unexplored, Draw: models.Query.Draw}},
		Lane:   models.FrontendLane, Needs: []string{"fzfa-source--debounce-restart"}, Weight: 1,
		Apply: models.Apply(func(s *state, args models.Args) {
			s.begun = true
			s.source.debouncer.Soon(s.World, func() { s.source.Restart(args[0], value.Value{}) })
		}),
	},
	{
		Name: "deliver", Help: "calls the callback of one request, or of all so far, with LIST",
		Params: DeliverParams, Lane: models.ProducerLane, Weight: 40, Staple: true,
		Check: models.Check(func(s *state, _ models.Args) error { return models.Unless(len(s.asks.requests) > 0, NoRequest) }),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.asks.Deliver(s.asks.Select(args[0], nil), args[1])
		}),
	},
	models.Run,
	waitVerb(),
	models.Settle,
	{
		Name: "mute", Help: "later fetches are given no refresh function, so their answers queue nothing",
		Lane: models.FrontendLane,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(!s.source.muted, "Fetches are muted already.")
		}),
		Apply: models.Apply(func(s *state, _ models.Args) { s.source.muted = true }),
	},
	{
		Name: "stop", Help: "tears the source down; it may be repeated",
		Lane: models.SourceLane, Weight: 7, Staple: true,
		Apply: models.Apply(func(s *state, _ models.Args) {
			s.begun = true
			s.Reach(stop)
			if s.source.refreshDue {
				s.Reach(queuedAtStop)
			}
			s.source.Stop()
		}),
	},
}

// waitVerb is the clock's wait, whose label names the request of a restart that it fires.
func waitVerb() *models.Verb {
	verb, duration := *models.Wait, models.Wait.Params[0]
	duration.Small = models.Unexplored
	duration.Draw = func(s models.State, random *rand.Rand) value.Value {
		if !s.Surroundings().HasTimers() {
			return value.Value{}
		}
		return models.Wait.Params[0].Draw(s, random)
	}
	verb.Params, verb.Labelled, verb.Weight = []models.Param{duration}, true, 4
	return &verb
}

var kinds = value.ListOf([]string{"list", "function", "optional", "rest", "producer"}, value.Word).Items()

func drawKind(s models.State, random *rand.Rand) value.Value {
	if s.(*state).begun {
		return value.Value{}
	}
	return models.Pick(random, kinds)
}

func drawFixed(_ models.State, random *rand.Rand) value.Value {
	if random.IntN(4) == 0 {
		return value.Value{}
	}
	return models.DrawCandidates(random, 1, 3)
}

func (s *state) checkKind(args models.Args) error {
	switch {
	case s.begun:
		return models.Refusal("The kind of source can only be chosen in the first step.")
	case args[0].Is("producer"):
		return models.Unless(!args[1].Present(), "A producer takes no list here. Give it with deliver.")
	case args[0].Is("list"):
		return models.Unless(args[1].Len() > 0, "Give a list of at least one candidate: an empty one is no source.")
	default:
		return models.Unless(args[1].Present(), "Give the list that the function returns.")
	}
}

func (s *state) chooseKind(args models.Args) {
	s.begun = true
	s.source.Fixed, s.source.isList = args[1], args[0].Is("list")
}

func (s *state) classify(models.Args) {
	s.begun = true
	s.Reach(classified)
	switch {
	case s.source.isList:
		s.class = value.Word("list")
	case s.source.Fixed.Present():
		s.class = value.Word("zero")
	default:
		s.class = value.Word("producer")
	}
}

func (s *state) checkAnswer(args models.Args) error {
	return models.Unless(!args[1].Present() || !s.source.Fixed.Present(), "Only a producer takes an answer. This source has its own list.")
}
