package live

import (
	"cmp"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// requests is what the producers have been asked. They are all asked together,
// so a step's requests have one number: that of the step.
type requests struct {
	newest int
	calls  int
	asked  value.Value
}

func (s *state) ask(query string) {
	producers := len(s.sourcesOf(producerKind))
	if producers == 0 {
		return
	}
	if s.newest != s.Observed {
		s.Issue(s.Observed)
	}
	s.newest = s.Observed
	s.calls, s.asked = s.calls+producers, value.Text(query)
}

var deliver = &models.Verb{
	Name: "deliver", Help: "calls back the requests that one step issued, or all so far; the refresh follows by its own timer",
	Params: []models.Param{{Name: "label", Type: models.Label, Words: []string{"all"}}, list(0, "alpha")},
	Lane:   models.ProducerLane, Weight: 30, Staple: true,
	Check: models.Check(func(s *state, args models.Args) error {
		return cmp.Or(models.Unless(s.calls > 0, "No producer has been asked, so there is no callback to call."), checkList(args[1]))
	}),
	Apply: models.Apply((*state).deliver),
}

func (s *state) deliver(args models.Args) {
	s.Act(args[0], args[1])
	if s.Finished() || !args[0].Is("all") && !slices.Contains(args[0].Items(), value.Int(s.newest)) {
		s.Reach(staleDelivery)
		s.staleAt = s.Observed
		return
	}
	s.Reach(currentDelivery)
	for _, source := range s.sourcesOf(producerKind) {
		source.rows = args[1].Items()
		s.noteAnswer(source)
	}
	s.arrived()
}
