package chooser

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

func field(name, help string, read func(*state) value.Value) models.Field {
	return models.Field{Name: name, Help: help, Read: models.Read(read)}
}

// view declares a field that is none unless the picker is open.
func view(name, help string, read func(*state) value.Value) models.Field {
	return field(name, help, func(s *state) value.Value {
		if !s.open {
			return value.None
		}
		return read(s)
	})
}

func fact(f models.Field) models.Field {
	f.Fact = true
	return f
}

func needing(f models.Field, functions ...string) models.Field {
	f.Needs = functions
	return f
}

// held returns rows as the frontend holds them, which it does only while the picker is open.
func (s *state) held(rows []row) value.Value {
	if !s.open {
		return value.List()
	}
	return s.list(rows)
}

var viewFields = []models.Field{
	field("result", "the candidates on show", func(s *state) value.Value { return s.held(s.rows) }),
	view("request", "the arguments of completing-read (match, history, default), the table's category, "+
		"the categories that are pinned to fzfa's style (styled), and the styles in force", (*state).request),
	view("text", "the minibuffer's input", func(s *state) value.Value { return value.Text(s.focus().prefix() + string(s.filter)) }),
	view("point", "how many characters of the input precede the cursor", func(s *state) value.Value { return value.Int(s.point()) }),
	view("cursor", "whether the character at the cursor is marked as its place, which icomplete needs", func(s *state) value.Value {
		return value.Bool(s.frontend.Is("icomplete") && s.offset < len(s.filter))
	}),
	view("folded", "whether part of the command line is covered", func(s *state) value.Value { return value.Bool(s.folded()) }),
	view("marked", "whether the minibuffer is marked as fzfa's", func(*state) value.Value { return value.True }),
	view("narrowed", "whether the picker says that it shows one of several sources", func(s *state) value.Value {
		return value.Bool(s.several() && s.only != nil)
	}),
	view("prompt", "the data from which the prompt's decoration was made, or none", (*state).prompt),
	view("prompt-command", "whether that data has a :command", func(s *state) value.Value {
		return value.Bool(s.decorated() && !s.several() && s.sources[0].isCommand())
	}),
	view("counter", "whether the frontend shows its own count", func(s *state) value.Value { return value.Bool(s.settings.has("undecorated")) }),
	view("overridden", "those of Ivy's prompt options that are not the user's while the picker is open", (*state).overridden),
	needing(view("session", "the search root in the minibuffer's session, and the source whose :apply it has", (*state).session),
		"fzfa-session-directory", "fzfa-session-apply-fn"),
	needing(view("hidden-ranks", "how many sources with no candidates on show still have a rank, which would order them when they return",
		func(*state) value.Value { return value.Int(0) }), append(models.Slots("rank", "last-result"), "fzfa-session-sources")...),
	field("menu-left", "whether an answered narrow menu was still on show when its command returned", func(*state) value.Value { return value.False }),
	field("intrusions", "how often the picker has redrawn its prompt under another minibuffer", func(*state) value.Value { return value.Int(0) }),
	field("menu", "what the narrow menu showed while it waited: its keys, and the highlighted one", func(s *state) value.Value {
		return s.menu.Value(s.World)
	}),
	field("ivy-keys", "the keys of Ivy's actions; other belongs to another command", (*state).ivyKeys),
	field("row", "how the inspected candidate is shown, and whose action it carries", func(s *state) value.Value { return s.inspected.Value(s.World) }),
	field("commands", "the line and the directory of each command that runs", (*state).commands),
}

var outcomeFields = []models.Field{
	field("calls", "this step's calls to the sources' preview handlers and actions", func(s *state) value.Value { return s.calls.Value(s.World) }),
	field("returned", "what the picker has returned: text, or the value of a source's action", func(s *state) value.Value { return models.OrNone(s.returned) }),
	field("remembered", "what this step has added to the sources' histories", func(s *state) value.Value { return s.remembered.Value(s.World) }),
	field("record", "the picker's entry in fzfa--sessions, or none", func(s *state) value.Value { return models.OrNone(s.record) }),
	field("recorded-lines", "each source's command line in that entry", func(s *state) value.Value { return s.lines((*source).line) }),
}

var facts = []models.Field{
	fact(field("untied", "result, if history broke no tie among several sources", func(s *state) value.Value { return s.held(s.untied) })),
	fact(field("exposed", "the list, one of several sources, whose line this step first showed with no filter typed", func(s *state) value.Value {
		return s.exposed.Value(s.World)
	})),
	fact(field("untagged", "result without its tags", func(s *state) value.Value {
		return value.ListOf(s.rows, func(r row) value.Value { return r.candidate })
	})),
	fact(field("tagged-pick", "remembered, if the choice kept its tag", func(s *state) value.Value { return s.tagged.Value(s.World) })),
	fact(field("lone-list", "whether a prompt is decorated for one list", func(s *state) value.Value {
		return value.Bool(s.open && s.decorated() && !s.several() && !s.sources[0].isCommand())
	})),
	fact(field("lone-empty-list", "whether the open picker's one source is an empty list that says nothing of a match", func(s *state) value.Value {
		return value.Bool(s.open && s.loneEmptyList() && !s.sources[0].has("match") && !s.sources[0].has("free"))
	})),
	fact(field("seeded-empty-list", "whether this step opened a picker with the line of an empty list as its input", func(s *state) value.Value {
		return value.Bool(len(s.unseeded.Entries(s.World)) > 0)
	})),
	fact(field("opened-folded", "whether the line has been folded since the picker opened", func(s *state) value.Value {
		return value.Bool(s.open && s.compactFromStart && s.folded())
	})),
	fact(field("hidden-lines", "recorded-lines, with each line as it was when last out of sight", func(s *state) value.Value {
		return s.lines(func(each *source) string { return each.hiddenLine })
	})),
}
