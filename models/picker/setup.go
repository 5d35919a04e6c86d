package picker

import (
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/value"
)

var setUpVerbs = []*models.Verb{
	{
		Name: "frontend", Help: "chooses the scripted frontend: vertico (the default) and icomplete pull, ivy is pushed to, " +
			"and static-ivy has taken the table for a fixed list, so that nothing can redraw it",
		Params: []models.Param{{Name: "name", Words: []string{"vertico", "icomplete", "ivy", "static-ivy"}, Small: []value.Value{value.Word("ivy")},
			Draw: models.From(value.ListOf([]string{"icomplete", "icomplete", "icomplete", "ivy", "ivy", "ivy", "ivy", "ivy", "ivy", "static-ivy"}, value.Word).Items())}},
		Lane: models.FrontendLane, Prepares: true, Outermost: true, Weight: 60,
		Check: models.Check(func(s *state, _ models.Args) error {
			return models.Unless(!s.Opened && !s.frontend.Present(), "The frontend is chosen once, before the picker opens.")
		}),
		Apply: models.Apply(func(s *state, args models.Args) { s.frontend = args[0] }),
	},
	{
		Name: "source", Help: "adds a list source", Params: []models.Param{completion.SourceName, completion.SourceList},
		Lane: models.SourceLane, Prepares: true, Outermost: true, Weight: 50,
		Check: models.Check((*state).CheckNew),
		Apply: models.Apply(func(s *state, args models.Args) { s.addSource(args[0], args[1]) }),
	},
	{
		Name: "producer", Help: "adds a source that answers through callbacks", Params: []models.Param{completion.SourceName},
		Lane: models.SourceLane, Prepares: true, Outermost: true, Weight: 70,
		Check: models.Check((*state).CheckNew),
		Apply: models.Apply(func(s *state, args models.Args) { s.addSource(args[0], producerSpec) }),
	},
	{
		Name: "command", Help: "adds a command source; NAME is also its command line", Params: []models.Param{completion.SourceName},
		Lane: models.SourceLane, Prepares: true, Outermost: true, Weight: 80, Staple: true,
		Check: models.Check((*state).CheckNew),
		Apply: models.Apply(func(s *state, args models.Args) { s.addSource(args[0], commandSpec) }),
	},
	{
		Name: "favour", Help: "before open, with a command among several sources: its lines score better if they contain TEXT; all other scores are equal",
		Params: []models.Param{{Name: "text", Type: models.Text, Small: models.Unexplored, Draw: models.From(value.Texts("a", "a", "a", "b").Items())}},
		Lane:   models.ProducerLane, Prepares: true, Outermost: true, Weight: 400, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			if s.Opened || s.favoured.Present() || len(s.loop.Sources) == 0 || len(s.entries) < 2 {
				return models.Refusal("Scores order several sources, one of them a command. Favour once, after adding those and before open.")
			}
			return models.Unless(args[0].Text() != "" && completion.CheckQuery(args[0]) == nil, "Write some text, without raw bytes.")
		}),
		Apply: models.Apply(func(s *state, args models.Args) { s.favoured = args[0] }),
	},
	{
		Name: "open", Help: "opens the picker, or another over the same sources once that has ended; with editing, narrowed to one producer or command whose command line is on show",
		Params: []models.Param{sourceParam("editing", 2)}, Lane: models.FrontendLane, Outermost: true, Weight: 120, Staple: true,
		Check: models.Check((*state).checkOpen),
		Apply: models.Apply(func(s *state, args models.Args) { s.start(args[0]) }),
	},
}

func (s *state) checkOpen(args models.Args) error {
	at := s.Index(args[0])
	switch {
	case s.Opened && !s.closed || s.nested.Present():
		return models.Refusal("A minibuffer is open already. Close it first, or use nest.")
	case len(s.entries) == 0:
		return models.Refusal("Add a source first.")
	case !args[0].Present():
		return nil
	case at < 0 || s.entries[at].lisp != nil && s.entries[at].lisp.Fixed.Present():
		return models.Refusal("Name a producer or a command of this picker.")
	default:
		return checkLine(args[0])
	}
}

func checkLine(line value.Value) error {
	if strings.Contains(line.Text(), "#") {
		return models.Refusal("A command line cannot hold #, which ends it in the minibuffer.")
	}
	return completion.CheckQuery(line)
}
