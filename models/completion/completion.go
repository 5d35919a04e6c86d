// Package completion models a picker over lists whose frontend destroys what it is given:
// the picker's own lists must survive.
package completion

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	severalSources      models.Ordering = "several-sources"
	lookupAfterMutation models.Ordering = "lookup-after-mutation"
)

// LoanOrderings are the events that a Loan reaches in any model.
var LoanOrderings = []models.Ordering{
	"mutate-sort", "mutate-reverse", "mutate-truncate", "mutate-dedup", "mutate-dot", "mutate-nconc",
}

// Model is the completion model.
var Model = &models.Model{
	Name:  "completion",
	Help:  "A picker over lists, and a frontend that changes the list that it receives.",
	Needs: []string{"fzfa--read", "fzfa-make-source"},
	Verbs: []*models.Verb{
		{
			Name: "source", Help: "adds a list source, before the first lookup",
			Params: []models.Param{SourceName, SourceList}, Lane: models.SourceLane, Prepares: true, Weight: 10, Staple: true,
			Check: models.Check((*state).CheckNew),
			Apply: models.Apply(func(s *state, args models.Args) {
				s.Names, s.lists = append(s.Names, args[0]), append(s.lists, args[1])
			}),
		},
		{
			Name: "lookup", Help: "the frontend asks for the candidates that contain QUERY; the first lookup opens the picker",
			Params: []models.Param{query}, Lane: models.FrontendLane, Weight: 10, Staple: true,
			Check: models.Check((*state).checkLookup), Apply: models.Apply((*state).lookup),
		},
		{
			Name: "mutate", Help: "the frontend changes, in place, the list that it holds",
			Params: []models.Param{Mutation}, Lane: models.FrontendLane, Needs: models.Slots("snapshot"), Weight: 20, Staple: true,
			Check: models.Check(func(s *state, args models.Args) error { return s.loan.Check(args[0]) }),
			Apply: models.Apply(func(s *state, args models.Args) { s.loan.Mutate(s.World, args[0]) }),
		},
	},
	Fields: models.WithCommonFields(
		models.Field{
			Name: "result", Help: "the list that the frontend holds",
			Read:   models.Read(func(s *state) value.Value { return s.loan.List }),
			Filter: models.Read(func(s *state) value.Value { return s.query }),
		},
		models.Field{
			Name: "snapshots", Private: true, Help: "each source's cached list", Needs: models.Slots("snapshot"),
			Read: models.Read(func(s *state) value.Value { return s.snapshots }),
		},
	),
	Orderings:    append([]models.Ordering{severalSources, lookupAfterMutation}, LoanOrderings...),
	Pinned:       []string{"result"},
	TypicalSteps: 5,
	New: func(world *models.World) models.State {
		return &state{World: world, loan: Loan{List: value.List()}, snapshots: value.List()}
	},
}

// query favours the empty one, which is where a picker is tempted to lend its own list.
var query = models.Param{
	Name: "query", Type: models.Text, Small: models.Query.Small,
	Draw: models.From(value.Texts("", "", "", "", "a", "e").Items()),
}

type state struct {
	*models.World
	SourceNames
	lists     []value.Value
	snapshots value.Value
	// offered has the snapshots end to end.
	offered value.Value
	query   value.Value
	loan    Loan
}

func (s *state) checkLookup(args models.Args) error {
	if len(s.lists) == 0 {
		return models.Refusal("Add a source first.")
	}
	return CheckQuery(args[0])
}

func (s *state) lookup(args models.Args) {
	if !s.Opened {
		s.open()
	}
	if s.loan.how != "" {
		s.Reach(lookupAfterMutation)
	}
	s.loan, s.query = Loan{List: Matching(s.offered, args[0].Text())}, args[0]
}

func (s *state) open() {
	s.Opened = true
	if len(s.lists) > 1 {
		s.Reach(severalSources)
	}
	var offered []value.Value
	for i, list := range s.lists {
		s.lists[i] = Offered(list, i, len(s.lists))
		offered = append(offered, s.lists[i].Items()...)
	}
	s.snapshots, s.offered = value.List(s.lists...), value.List(offered...)
}

func (*state) Teardown()      {}
func (*state) Finished() bool { return false }
