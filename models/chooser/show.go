package chooser

import (
	"slices"
	"strconv"

	"fzfa-trace/models/value"
)

// made is the text that one of the driver's functions in a source's spec makes of a candidate.
func (r row) made(what string) value.Value {
	return value.Text(what + strconv.Itoa(r.source.at) + " of " + r.candidate.Text())
}

// inspect says how the frontend is told to show a row.
func (s *state) inspect(r row) {
	s.Reach(rowInspected)
	s.actOn(r)
	header, shown, note, aligned, stamp := value.None, value.Text(r.candidate.Text()), value.Text(""), value.None, value.None
	if s.several() {
		header = r.source.label()
	}
	if r.source.has("group") {
		shown = r.made("title")
		if s.only != nil {
			header = r.made("section")
		}
	}
	switch {
	case !s.several() && r.source.has("affix"):
		note = r.made("suffix")
	case r.source.has("annotate"):
		note = r.made("note")
		if s.several() {
			aligned = value.True
		}
	}
	if s.several() && r.source.has("action") {
		stamp = value.Int(r.source.at)
	}
	s.inspected.Add(s.World, value.Record(
		value.Entry("header", header), value.Entry("shown", shown), value.Entry("note", note),
		value.Entry("aligned", aligned), value.Entry("action", stamp),
	))
}

// request is what completing-read and the completion machinery have been told.
func (s *state) request() value.Value {
	history, preset, category := value.None, value.None, sharedCategory
	if first := s.sources[0]; !s.several() {
		category = first.category()
		if first.history.Present() {
			history = value.Int(0)
		}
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
		value.Entry("category", category), value.Entry("styled", value.List(styled...)),
		value.Entry("styles", value.List(value.Word("fzfa"))),
	)
}

func (s *state) decorated() bool { return s.drawn && !s.settings.has("undecorated") }

// prompt is the data from which the decoration on show was made.
func (s *state) prompt() value.Value {
	if !s.decorated() {
		return value.None
	}
	kind, directory, program, narrowed := "multi", value.None, value.None, value.None
	switch first := s.sources[0]; {
	case s.several() && s.only != nil:
		narrowed = s.only.label()
	case s.several():
	case first.isCommand():
		kind, directory, program = "command", first.directory(), value.Text(first.program)
	case first.has("directory"):
		kind, directory = "candidates", first.directory()
	default:
		kind = "candidates"
	}
	index, total := value.Int(s.selected), 0
	if s.frontend.Is("icomplete") {
		index = value.None
	}
	for _, each := range s.sources {
		if each.counted {
			total += each.candidates.Len()
		}
	}
	return value.Record(
		value.Entry("kind", value.Word(kind)), value.Entry("base", value.Bool(!s.ivy())),
		value.Entry("directory", directory), value.Entry("program", program), value.Entry("narrowed", narrowed),
		value.Entry("index", index), value.Entry("filtered", value.Int(s.matched)), value.Entry("total", value.Int(total)),
	)
}

// folded reports whether a command's flags are in the minibuffer but out of sight.
func (s *state) folded() bool {
	return s.focus().isCommand() && s.focus().display == compact && !s.settings.has("no-display-key")
}

// ivyKeys lists the keys of Ivy's actions: the picker's, then the one that another command has.
func (s *state) ivyKeys() value.Value {
	if s.settings.has("alone") {
		return value.List()
	}
	var own []value.Value
	if s.open && s.ivy() && s.several() {
		own = s.narrowKeys().Items()
	}
	return value.List(append(slices.Clip(own), value.Text("other"))...)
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
		apply = value.Int(0)
	}
	return value.Record(value.Entry("directory", startDirectory), value.Entry("apply", apply))
}

func (s *state) commands() value.Value {
	var running []value.Value
	for _, each := range s.sources {
		if s.open && each.isCommand() {
			running = append(running, value.Record(value.Entry("line", value.Text(each.line())), value.Entry("directory", each.directory())))
		}
	}
	return value.List(running...)
}

// lines lists what line gives for each source, once the picker has left a record.
func (s *state) lines(line func(*source) string) value.Value {
	if !s.record.Present() {
		return value.List()
	}
	return value.ListOf(s.sources, func(each *source) value.Value { return value.Text(line(each)) })
}
