package chooser

import (
	"slices"
	"strconv"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// options is a list of strings from a step's "with".
type options []value.Value

func (o options) has(name string) bool {
	return slices.ContainsFunc(o, func(option value.Value) bool { return option.Text() == name })
}

// display says how much of a source's command line is in the minibuffer.
type display int

const (
	hidden display = iota
	compact
	full
)

func (d display) word() value.Value { return value.Word([]string{"hidden", "compact", "full"}[d]) }

// source is one source as a step declares it. Each picker has its own copy, with what the user has done to it there.
type source struct {
	options
	// id is its position among the trace's sources, and at that among its picker's.
	id, at int
	// places is files, grep, buffers or locations if its candidates stand for such things, and otherwise empty.
	places string
	name   string
	// candidates are those that it has now, and initial those that it starts with.
	candidates, initial value.Value
	// answers is true for a producer. It was last asked for the filter asked, by the request with that number.
	answers bool
	asked   value.Value
	request int
	// scores has the last of each candidate, by its text.
	scores map[string]score
	// history is shared by the copies. It is absent if the source has none, as input and offset may be.
	history       *value.Value
	input, offset value.Value
	// program and flags make a command's line. A list has neither.
	program, flags string
	// hiddenLine is the line as it was when it was last out of sight.
	hiddenLine string
	display    display
	// ended is true once a command has exited.
	ended bool
	// counted is true once the source has been on show, and so has a size.
	counted bool
	// revealed is true once its line has been on show.
	revealed bool
	// cycledIn is true if the display key, and not the caller, has last brought its line into view.
	cycledIn bool
}

// The positions of the arguments of source and command.
const (
	nameArg = iota
	listArg
	optionsArg
	historyArg
	inputArg
	offsetArg
)

func newSource(id int, args models.Args, command bool) *source {
	history := args[historyArg]
	s := &source{
		options: args[optionsArg].Items(), id: id, name: args[nameArg].Text(), candidates: args[listArg],
		history: &history, input: args[inputArg], offset: args[offsetArg],
	}
	if command {
		s.program, s.flags = "run"+strconv.Itoa(id), "a"
	}
	if s.has("compact") {
		s.display = compact
	} else if s.has("full") {
		s.display = full
	}
	s.hiddenLine = s.line()
	return s
}

// restart forgets what has come since the source started.
func (s *source) restart() { s.candidates, s.ended = s.initial, false }

func (s *source) isCommand() bool   { return s.program != "" }
func (s *source) isEmptyList() bool { return !s.isCommand() && !s.answers && s.candidates.Len() == 0 }

// cursorUnspecified reports whether a list opens with its line and an input, and nothing says where the cursor is.
func (s *source) cursorUnspecified() bool {
	return s.input.Present() && !s.offset.Present() && !s.isCommand() && s.display != hidden
}

// first returns the first candidate with this text, or an absent value.
// A frontend returns bare text, so of equal candidates that one stands for all.
func (s *source) first(text value.Value) value.Value {
	if at := slices.IndexFunc(s.candidates.Items(), sameText(text)); at >= 0 {
		return s.candidates.Items()[at]
	}
	return value.Value{}
}

func (s *source) line() string {
	if !s.isCommand() {
		return ""
	}
	return s.program + " -" + s.flags
}

// prefix is what stands before the filter while the source is the only one on show.
func (s *source) prefix() string {
	if s.display == hidden {
		return ""
	}
	return separator + s.line() + separator
}

// key is the narrow key that the source is given, or empty: a, b and so on, by position.
func (s *source) key() string {
	switch letter := string(rune('a' + s.id)); {
	case s.has("long-key"):
		return letter + letter
	case s.has("narrow"):
		return letter
	default:
		return ""
	}
}

// label is what stands for the source on screen. No contract says what a nameless one gets.
func (s *source) label() value.Value {
	if s.has("nameless") {
		return value.Word("unnamed")
	}
	return value.Text(s.name)
}

// directory is where the source works.
func (s *source) directory() value.Value {
	if s.has("directory") || s.hasFiles() {
		return value.Text("/source" + strconv.Itoa(s.id) + "/")
	}
	return startDirectory
}

func (s *source) category() value.Value {
	switch {
	case s.has("category"):
		return value.Word("kind" + strconv.Itoa(s.id))
	case s.places != "":
		return value.Word("fzfa-" + strings.TrimSuffix(s.places, "s"))
	default:
		return value.Word("fzfa-misc")
	}
}

// spec tells the driver what to build.
func (s *source) spec() value.Value {
	fields := []value.Field{
		value.Entry("name", value.Text(s.name)), value.Entry("list", s.candidates),
		value.Entry("options", value.ListOf(s.options, func(o value.Value) value.Value { return value.Word(o.Text()) })),
		value.Entry("line", value.Text(s.line())), value.Entry("key", value.Text(s.key())),
		value.Entry("directory", s.directory()), value.Entry("category", s.category()),
		value.Entry("history", models.OrNone(*s.history)),
	}
	if s.answers {
		fields = append(fields, value.Entry("answers", value.True))
	}
	if s.places != "" {
		fields = append(fields, value.Entry("places", value.Word(s.places)))
	}
	if s.input.Present() {
		fields = append(fields, value.Entry("input", value.Text(s.prefix()+s.input.Text())))
	}
	if s.offset.Present() {
		fields = append(fields, value.Entry("point", value.Int(len(s.prefix())+s.offset.Int()-1)))
	}
	return value.Record(fields...)
}
