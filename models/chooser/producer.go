package chooser

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

var producerVerbs = []*models.Verb{
	{
		Name: "producer", Help: "adds a source that answers when deliver says so; OPTIONS are as for source",
		Params: []models.Param{completion.SourceName, withParam(sourceChoices, value.Texts("narrow", "action")), historyParam},
		Lane:   models.SourceLane, Prepares: true, Weight: 60, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			if given := options(args[1].Items()); given.has("compact") || given.has("full") {
				return producersLine
			}
			return s.checkSource(producerArgs(args), false)
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			added := newSource(len(s.declared), producerArgs(args), false)
			added.answers = true
			s.declare(added)
		}),
	},
	{
		Name: "deliver", Help: "calls back the requests that one step issued, or all so far, also those of a picker that has closed; " + keepingHelp,
		Params: []models.Param{producer.DeliverParams[0], {Name: "list", Type: models.Candidates, Small: producer.DeliverParams[1].Small, Draw: drawList}, keepingParam},
		Lane:   models.ProducerLane, Weight: 45, Staple: true,
		Check: models.Check((*state).checkDeliver), Apply: models.Apply((*state).deliver),
	},
	command(models.Verb{
		Name: "rush", Help: "as type, but another key, which changes nothing, arrives while the first producer is being called, and aborts that call",
		Params: []models.Param{{Name: "text", Type: models.Text, Small: models.Unexplored, Draw: models.From(filters)}}, Labelled: true, Weight: 3,
	}, (*state).checkRush, func(s *state, args models.Args) {
		s.Reach(interrupted)
		s.typeText(args)
	}),
}

const producersLine = models.Refusal("A producer's command line belongs to the picker model. Leave it hidden.")

func producerArgs(args models.Args) models.Args {
	return models.Args{nameArg: args[0], listArg: value.List(), optionsArg: args[1], historyArg: args[2], offsetArg: {}}
}

// ask has each producer on show asked for the filter, unless it has been. A step's requests have one number.
func (s *state) ask() {
	for _, each := range s.onShow() {
		if filter := value.Text(string(s.filter)); each.answers && !each.asked.Equal(filter) {
			if s.newest != s.Observed {
				s.Issue(s.Observed)
			}
			each.asked, each.request, s.newest = filter, s.Observed, s.Observed
		}
	}
}

// askedNow lists the producers whose newest request is for the input.
func (s *state) askedNow() value.Value {
	var asked []value.Value
	for _, each := range s.sources {
		if each.answers && each.asked.Equal(value.Text(s.focus().prefix()+string(s.filter))) {
			asked = append(asked, value.Int(each.id))
		}
	}
	return value.List(asked...)
}

func (s *state) checkRush(args models.Args) error {
	switch {
	case !s.drawn || !slices.ContainsFunc(s.onShow(), func(each *source) bool { return each.answers }):
		return models.Refusal("No producer is on show.")
	case slices.ContainsFunc(s.sources, func(each *source) bool { return each.asked.Equal(args[0]) }):
		return models.Refusal("A producer has been asked that already. Write other text.")
	case s.ivy():
		return models.Refusal("Ivy itself does not ask again after an interruption.")
	case s.settings.previewsUnasked():
		return models.Refusal("No contract says what is previewed between the two keys. Preview only by key.")
	default:
		return s.checkType(args)
	}
}

// waiting returns those of an open picker's producers whose newest request is among a label's, or the word all.
func (p *picker) waiting(requests value.Value) []*source {
	return slices.DeleteFunc(slices.Clone(p.sources), func(each *source) bool {
		return !p.open || !each.asked.Present() || !requests.Is("all") && !slices.Contains(requests.Items(), value.Int(each.request))
	})
}

func (s *state) checkDeliver(args models.Args) error {
	switch {
	case s.newest == 0:
		return producer.NoRequest
	case slices.ContainsFunc(s.outer, func(p *picker) bool { return len(p.waiting(args[0])) > 0 }):
		return models.Refusal("The known gap covered-refresh would hide an answer to a picker under another. Answer another request.")
	case len(s.waiting(args[0])) == 0:
		return s.checkTop(args[2])
	case args[1].Len() > limit(s.settings):
		return longList
	case slices.ContainsFunc(args[1].Items(), unfitForRow):
		return models.Refusal("An answer cannot hold a blank candidate or raw bytes.")
	default:
		return s.checkArrival(args[2])
	}
}

func (s *state) deliver(args models.Args) {
	answered := s.waiting(args[0])
	s.notePlain(args[1])
	switch {
	case len(answered) > 0:
		s.Reach(answeredLate)
	case s.rounds > 1 && s.open:
		s.Reach(staleAfterClose)
	default:
		s.Reach(staleAnswer)
	}
	s.arrive(len(answered) > 0, args[2], func() {
		for _, each := range answered {
			each.candidates = args[1]
		}
	})
}
