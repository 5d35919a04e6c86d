package chooser

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

func field(name, help string, read func(*state) value.Value) models.Field {
	return models.Field{Name: name, Help: help, Read: models.Read(read)}
}

// view declares a field of the innermost picker, which is none unless one is open.
func view(name, help string, read func(*state) value.Value) models.Field {
	return field(name, help, func(s *state) value.Value {
		if !s.open {
			return value.None
		}
		return read(s)
	})
}

// logged declares a field that lists what one step has done.
func logged(name, help string, log func(*state) *models.Log) models.Field {
	return field(name, help, func(s *state) value.Value { return log(s).Value(s.World) })
}

// flag declares a field that says whether one step has done something.
func flag(name, help string, log func(*state) *models.Log) models.Field {
	return field(name, help, func(s *state) value.Value { return value.Bool(len(log(s).Entries(s.World)) > 0) })
}

// filtered marks a field whose rows the filter has chosen.
func filtered(f models.Field) models.Field {
	f.Filter = models.Read(func(s *state) value.Value { return value.Text(string(s.filter)) })
	return f
}

var viewFields = []models.Field{
	filtered(field("shown", "the rows on show: their text and, among several sources, the source whose header they are under",
		func(s *state) value.Value { return s.visible(s.rows) })),
	view("text", "the minibuffer's input", func(s *state) value.Value { return value.Text(s.focus().prefix() + string(s.filter)) }),
	view("point", "how many characters of the input precede the cursor", func(s *state) value.Value { return value.Int(s.point()) }),
	view("cursor", "whether the cursor is drawn inside the input, where icomplete would draw it at the end", func(s *state) value.Value {
		return value.Bool(s.frontend.Is("icomplete") && s.offset < len(s.filter))
	}),
	view("folded", "whether part of the command line is covered", func(s *state) value.Value { return value.Bool(s.folded()) }),
	view("prompt", "the data from which fzfa-prompt-function made the prompt on show, or none", (*state).prompt),
	view("prompt-command", "whether that data has a :command", func(s *state) value.Value {
		return value.Bool(s.decorated() && !s.several() && s.sources[0].isCommand())
	}),
	view("counter", "whether the frontend shows its own count", func(s *state) value.Value { return value.Bool(s.settings.has("undecorated")) }),
	view("category", "the completion category, by which other packages know the candidates", (*state).category),
	logged("menu", "what the narrow menu showed while it waited: its keys, and the highlighted one; a key of fzfa's choosing shows as its source's name",
		func(s *state) *models.Log { return &s.menu }),
	field("ivy-keys", "the keys of Ivy's actions, likewise; other belongs to another command", (*state).ivyKeys),
	logged("looks", "the header, the title and the note of the inspected row", func(s *state) *models.Log { return &s.looks }),
	field("aligned", "whether the notes of several sources stood in one column when this step inspected a row", func(*state) value.Value { return value.True }),
	field("ivy-intact", "whether an Ivy prompt would have looked as usual in this step's aside, under another frontend",
		func(*state) value.Value { return value.True }),
	view("marked", "whether fzfa--minibuffer-marker tells fzfa's extensions that the minibuffer is a picker's; none if there is no such variable",
		func(*state) value.Value { return value.True }),
	view("selection", "the position of the selected row, from 0", func(s *state) value.Value { return value.Int(s.selected) }),
	view("asked", "the producers whose newest request is for the input", (*state).askedNow),
	field("commands", "the line and the directory of each command that runs", func(s *state) value.Value { return s.commands(nil) }),
}

var outcomeFields = []models.Field{
	field("depth", "how many minibuffers are open", func(s *state) value.Value {
		if !s.open {
			return value.Int(0)
		}
		if s.stack()[0].settings.has("in-prompt") {
			return value.Int(len(s.outer) + 2)
		}
		return value.Int(len(s.outer) + 1)
	}),
	flag("refused", "whether the frontend has refused this step's RET, since the input is no candidate", func(s *state) *models.Log { return &s.refused }),
	field("leftover", "how many characters this step's RET has submitted besides the chosen row", func(*state) value.Value { return value.Int(0) }),
	field("returned", "what the last command has returned: text, or the value of a source's action; none while the next picker is open",
		func(s *state) value.Value { return models.OrNone(s.returned) }),
	logged("calls", "this step's calls to the sources' actions, :apply functions, and preview handlers but :preview",
		func(s *state) *models.Log { return &s.calls }),
	logged("remembered", "what this step has added to the sources' histories", func(s *state) *models.Log { return &s.remembered }),
	logged("previews", "what this step has previewed, less repeats: a source's text, or the line that a built-in handler showed",
		func(s *state) *models.Log { return &s.previews }),
	field("woken", "the files for which this step has run a hook in fzfa-preview-suppressed-functions, without a visit",
		func(*state) value.Value { return value.List() }),
	field("selected", "the selected window: minibuffer, or own for the one from which the user calls pickers", func(s *state) value.Value {
		if s.open && !s.away {
			return value.Word("minibuffer")
		}
		return value.Word("own")
	}),
	field("windows", "the line at point in each of the user's two windows, or notice for text of the subject's own", func(s *state) value.Value { return windows(s.showing) }),
	field("on-copy", "whether this step's :apply has left the user's window on a preview of a file, and not on the file",
		func(*state) value.Value { return value.False }),
	field("buffers", "the buffers besides those two, by file or name and with * if modified; none while a picker is open", func(s *state) value.Value {
		if s.open {
			return value.None
		}
		return value.Texts(s.visited...)
	}),
}
