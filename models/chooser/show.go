package chooser

import (
	"slices"
	"strconv"
	"strings"

	"fzfa-trace/models/value"
)

// made is the text that one of the driver's functions in a source's spec makes of a candidate.
func (r row) made(what string) value.Value {
	return value.Text(what + strconv.Itoa(r.source.id) + " of " + r.candidate.Text())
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
	if s.several() && s.internal && r.source.has("action") {
		stamp = value.Int(r.source.id)
	}
	s.looks.Add(s.World, value.Record(value.Entry("header", header), value.Entry("title", shown), value.Entry("note", note)))
	s.inspected.Add(s.World, value.Record(
		value.Entry("header", header), value.Entry("shown", shown), value.Entry("note", note),
		value.Entry("aligned", aligned), value.Entry("action", stamp),
	))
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
	case first.has("directory") || !s.internal:
		kind, directory = "candidates", first.directory()
	default:
		kind = "candidates"
	}
	index := value.Int(s.selected)
	if s.frontend.Is("icomplete") {
		index = value.None
	}
	return value.Record(
		value.Entry("kind", value.Word(kind)), value.Entry("base", value.Bool(!s.ivy())),
		value.Entry("directory", directory), value.Entry("program", program), value.Entry("narrowed", narrowed),
		value.Entry("index", index), value.Entry("filtered", value.Int(s.matched)), value.Entry("total", value.Int(s.total())),
	)
}

// total counts the candidates of the sources that have been on show.
func (s *state) total() int {
	total := 0
	for _, each := range s.sources {
		if each.counted {
			total += each.candidates.Len()
		}
	}
	return total
}

// visible returns rows as the user sees them: their text and, among several sources, whose they are.
func (s *state) visible(rows []row) value.Value {
	if !s.open {
		return value.List()
	}
	return value.ListOf(rows, func(r row) value.Value {
		if !s.several() {
			return value.Text(r.candidate.Text())
		}
		return value.Record(value.Entry("source", value.Int(r.source.id)), value.Entry("text", value.Text(r.candidate.Text())))
	})
}

// category is what tells Embark and Marginalia what the candidates are.
func (s *state) category() value.Value {
	if s.several() || s.internal && !s.sources[0].has("category") {
		return sharedCategory
	}
	return s.sources[0].category()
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

// commands lists the commands that run, by their lines. change, if not nil, gives each source's line in place of its own.
func (s *state) commands(change func(*source) string) value.Value {
	var running []value.Value
	for _, p := range s.stack() {
		for _, each := range p.sources {
			line := each.line()
			if change != nil {
				line = change(each)
			}
			if p.open && line != "" {
				running = append(running, value.Record(value.Entry("line", value.Text(line)), value.Entry("directory", each.directory())))
			}
		}
	}
	slices.SortFunc(running, func(a, b value.Value) int { return strings.Compare(a.Get("line").Text(), b.Get("line").Text()) })
	return value.List(running...)
}
