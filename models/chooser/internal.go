package chooser

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// internalVerbs call the subject's private fzfa--read. No trace is generated with them.
var internalVerbs = []*models.Verb{
	{
		Name: "open", Help: "as call, but through the private fzfa--read, with every source, and once in a trace",
		Params: []models.Param{narrowedParam, frontendParam, withParam(openChoices)},
		Lane:   models.FrontendLane, Needs: []string{"fzfa--read"},
		Check: models.Check((*state).checkOpen),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.Act(s.position(args[0]), models.OrNone(args[1]), value.List(args[2].Items()...))
			opened := newPicker(s.declared, args[1], args[2].Items())
			if opened.internal = true; args[0].Present() {
				opened.only = opened.sources[s.Index(args[0])]
			}
			s.start(opened)
		}),
	},
	{
		Name: "divert", Lane: models.FrontendLane, Needs: []string{"fzfa--read"},
		Help: "calls the private fzfa--read where it must not open: while an outer picker extracts its sources or injects a choice, " +
			"or under Helm with or without fzfa's Helm support",
		Params: []models.Param{{Name: "how", Words: []string{"extract", "inject", "helm", "no-helm"}, Small: models.Unexplored}, narrowedParam},
		Check:  models.Check(func(s *state, args models.Args) error { return s.checkInternal(args[1]) }),
		Apply:  models.Apply((*state).divert),
	},
}

var narrowedParam = models.Param{Name: "source", Keyword: "narrowed", Type: models.Text, Optional: true, Small: models.Unexplored}

// checkInternal explains why fzfa--read cannot be called, narrowed to the named source if there is one.
func (s *state) checkInternal(narrowed value.Value) error {
	switch {
	case s.Opened:
		return models.Refusal("Only the first picker of a trace can be opened this way. Use call for each.")
	case len(s.declared) == 0:
		return noSource
	case anyPlaces(s.declared):
		return models.Refusal("Files, buffers and lines in them need the command that offers them. Use call.")
	default:
		return models.Unless(!narrowed.Present() || s.Index(narrowed) >= 0, "Name a source of this picker.")
	}
}

func (s *state) checkOpen(args models.Args) error {
	if err := s.checkInternal(args[0]); err != nil {
		return err
	}
	settings := options(args[2].Items())
	if settings.has("ignore-case") {
		return models.Refusal("A picker that is opened this way respects case. Use call.")
	}
	return checkSettings(s.declared, s.declared[max(s.Index(args[0]), 0)], args[1], settings)
}

func (s *state) divert(args models.Args) {
	s.Opened, s.internal = true, true
	s.Reach(models.Ordering("divert-" + args[0].Text()))
	s.Act(args[0], s.position(args[1]))
	switch args[0].Text() {
	case "extract":
		s.returned = value.Record(value.Entry("thrown", value.Word("same")))
	case "inject":
		s.returned = value.Record(value.Entry("text", value.Texts("injected")), value.Entry("mode", value.None))
	case "helm":
		s.returned = value.Record(value.Entry("helm", value.Word("same")), value.Entry("narrowed", s.position(args[1])))
	default:
		s.returned = value.Word("refused")
	}
}

// position returns the index of the named source, or none.
func (s *state) position(name value.Value) value.Value {
	if !name.Present() {
		return value.None
	}
	return value.Int(s.Index(name))
}
