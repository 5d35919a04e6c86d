package chooser

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

func private(f models.Field, needs ...string) models.Field {
	f.Private, f.Needs = true, needs
	return f
}

var privateFields = []models.Field{
	private(filtered(field("result", "the table's answer, with its tags and properties", func(s *state) value.Value { return s.held(s.rows) }))),
	private(view("request", "the arguments of completing-read (match, history, default), the table's category, "+
		"the categories that are pinned to fzfa's style (styled), and the styles in force", (*state).request)),
	private(view("narrowed", "whether the picker says that it shows one of several sources", func(s *state) value.Value {
		return value.Bool(s.several() && s.only != nil)
	}), "variable:fzfa--multi-narrowed-p"),
	private(view("overridden", "those of Ivy's prompt options that are not the user's while the picker is open", (*state).overridden)),
	private(view("session", "the search root in the minibuffer's session, and the source whose :apply it has", (*state).session),
		"fzfa-session-directory", "fzfa-session-apply-fn"),
	private(view("hidden-ranks", "how many sources with no candidates on show still have a rank", func(*state) value.Value { return value.Int(0) }),
		"fzfa-source-rank", "fzfa-source-last-result", "fzfa-session-sources"),
	private(field("menu-left", "whether an answered narrow menu was still in place when its command returned", func(*state) value.Value { return value.False })),
	private(field("intrusions", "how often the picker has redrawn its prompt under another minibuffer", func(*state) value.Value { return value.Int(0) })),
	private(field("row", "looks, with how its note is aligned and, under open, whose action its tag carries", func(s *state) value.Value { return s.inspected.Value(s.World) })),
	private(field("record", "the newest entry in fzfa--sessions, or none", func(s *state) value.Value { return models.OrNone(s.record) })),
	private(field("recorded-lines", "each source's command line in that entry", func(s *state) value.Value { return s.lines((*source).line) })),
}

// held returns rows as the frontend holds them, which it does only while the picker is open.
func (s *state) held(rows []row) value.Value {
	if !s.open {
		return value.List()
	}
	return s.list(rows)
}

// request is what completing-read and the completion machinery have been told.
func (s *state) request() value.Value {
	history, preset := value.None, value.None
	if !s.several() && s.sources[0].history.Present() {
		history = value.Int(s.sources[0].id)
	}
	if s.hasDefault() {
		preset = defaultText
	}
	styled := []value.Value{sharedCategory}
	for _, each := range s.sources {
		if each.has("category") {
			styled = append(styled, each.category())
		}
	}
	return value.Record(
		value.Entry("match", value.Bool(s.mustMatch())), value.Entry("history", history), value.Entry("default", preset),
		value.Entry("category", s.category()), value.Entry("styled", value.List(styled...)),
		value.Entry("styles", value.List(value.Word("fzfa"))),
	)
}

// overridden lists the options of Ivy that a decoration needs. They are also those of any Ivy prompt inside the picker.
func (s *state) overridden() value.Value {
	if s.ivy() && !s.settings.has("undecorated") {
		return value.List(value.Word("ivy-count-format"), value.Word("ivy-pre-prompt-function"))
	}
	return value.List()
}

// session is what code that runs inside the picker is told of it.
func (s *state) session() value.Value {
	apply := value.None
	if !s.several() && s.sources[0].has("apply") {
		apply = value.Int(s.sources[0].id)
	}
	return value.Record(value.Entry("directory", startDirectory), value.Entry("apply", apply))
}

// leaveRecord notes how the picker has ended, as fzfa--sessions has it.
func (s *state) leaveRecord() {
	narrowed, filter := value.None, ""
	if s.only != nil {
		s.Reach(recordedNarrowed)
		narrowed = value.Int(s.only.at)
	}
	if s.drawn {
		filter = string(s.filter)
	}
	call := "different"
	if s.internal {
		call = "same"
	}
	s.recorded = s.sources
	s.record = value.Record(
		value.Entry("narrowed", narrowed),
		value.Entry("displays", value.ListOf(s.sources, func(each *source) value.Value { return each.display.word() })),
		value.Entry("inputs", value.ListOf(s.sources, func(each *source) value.Value {
			if each != s.focus() {
				return value.None
			}
			return value.Text(filter)
		})),
		value.Entry("call", value.Word(call)),
	)
}

// lines lists what line gives for each source of the newest record.
func (s *state) lines(line func(*source) string) value.Value {
	return value.ListOf(s.recorded, func(each *source) value.Value { return value.Text(line(each)) })
}
