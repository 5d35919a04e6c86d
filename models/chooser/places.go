package chooser

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/value"
)

// Each line of a file or a buffer reads NAME:NUMBER. The user has two windows, and calls pickers from the first.
const (
	homeLine  = "*home*:1"
	otherLine = "*other*:1"
	// grepMatch follows a file's name in the one row that grep gives for it.
	grepMatch = ":2:match"
	// Among files, fzfa is told not to preview secretFile, and largeFile is over its size limit.
	secretFile = "secret"
	largeFile  = "large"
	// notice stands for any line that is not one of the trace's.
	notice = "notice"
)

var (
	placeChoices = []choice{{"narrow", 80}, {"visited", 30}}
	placeName    = regexp.MustCompile(`^[a-z]{1,40}$`)
)

var placeVerbs = []*models.Verb{
	placeVerb("files", "makes the files in LIST, and adds a command that prints their names; secret is excluded from previews, and large is over the size limit"),
	placeVerb("grep", "makes the files in LIST, and adds a command that prints a match in the second line of each"),
	placeVerb("buffers", "makes the buffers in LIST, and adds a list of their names"),
	placeVerb("locations", "makes a buffer NAME@SOURCE for each name in LIST, and adds a list that stands for the third line of each"),
}

func placeVerb(kind, help string) *models.Verb {
	return &models.Verb{
		Name: kind, Lane: models.SourceLane, Prepares: true, Weight: 20,
		Help:  help + `, with fzfa's own preview and visit; a name has the letters a to z; the option "narrow" gives it a key, and with "visited" the user has the first open`,
		Needs: []string{"fzfa-visit-" + strings.TrimSuffix(kind, "s")},
		Params: []models.Param{
			completion.SourceName,
			{Name: "list", Type: models.Lines, Small: models.Unexplored, Draw: drawPlaces(kind)},
			withParam(placeChoices),
		},
		Check: models.Check(func(s *state, args models.Args) error {
			names := args[listArg].Items()
			for i, name := range names {
				if !placeName.MatchString(name.Text()) || slices.IndexFunc(names, name.Equal) < i || i == maxPlaces {
					return models.Refusal("Write up to 100 different names, each of up to 40 letters from a to z.")
				}
			}
			if err := checkOptions(args[optionsArg].Items(), placeChoices); err != nil {
				return err
			}
			if kind == "grep" && (options(names).has(secretFile) || options(names).has(largeFile)) {
				return models.Refusal("No contract says whether grep's preview leaves out an excluded or a large file. Use other names.")
			}
			if len(names) == 0 {
				return models.Refusal("Write at least one name.")
			}
			return s.checkSource(plainArgs(args, value.Value{}), onDisk(kind))
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			added := newSource(len(s.declared), plainArgs(args, args[optionsArg]), onDisk(kind))
			added.places = kind
			if kind == "grep" {
				added.candidates = value.ListOf(added.candidates.Items(), func(name value.Value) value.Value { return value.Text(name.Text() + grepMatch) })
			}
			for i, candidate := range added.candidates.Items() {
				if !onDisk(kind) || i == 0 && added.has("visited") {
					s.keep(row{source: added, candidate: candidate})
				}
			}
			s.declare(added)
		}),
	}
}

const maxPlaces = 100

// plainArgs returns the arguments of source for a name and a list, with these options.
func plainArgs(args models.Args, with value.Value) models.Args {
	return models.Args{nameArg: args[nameArg], listArg: args[listArg], optionsArg: with, offsetArg: {}}
}

func drawPlaces(kind string) func(models.State, *rand.Rand) value.Value {
	names := placeNames
	if kind == "files" {
		names = slices.Concat(names, value.Texts(secretFile, largeFile).Items())
	}
	return func(_ models.State, random *rand.Rand) value.Value {
		return drawSome(random, names, 1, 4)
	}
}

func onDisk(kind string) bool { return kind == "files" || kind == "grep" }

func (s *source) hasFiles() bool { return onDisk(s.places) }

func anyPlaces(sources []*source) bool {
	return slices.ContainsFunc(sources, func(each *source) bool { return each.places != "" })
}

// resolved is the row as its command gets it: for a file, with its directory.
func (r row) resolved() string {
	if r.source.hasFiles() {
		return r.source.directory().Text() + r.candidate.Text()
	}
	return r.candidate.Text()
}

// place is the name of the file or the buffer that the row stands for.
func (r row) place() string {
	if r.source.places == "locations" {
		return r.resolved() + "@" + strconv.Itoa(r.source.id)
	}
	return strings.TrimSuffix(r.resolved(), grepMatch)
}

func (r row) isFile(name string) bool {
	return r.source.places == "files" && r.candidate.Text() == name
}

// line is the line that a window has at point when it shows the row.
func (r row) line() string {
	switch r.source.places {
	case "grep":
		return r.place() + ":2"
	case "locations":
		return r.place() + ":3"
	default:
		return r.place() + ":1"
	}
}

// keep notes that the user has a buffer for the row.
func (s *state) keep(r row) { s.visited = withName(s.visited, r.place()) }

// withName returns a sorted list of names that also has this one.
func withName(names []string, name string) []string {
	if at, found := slices.BinarySearch(names, name); !found {
		return slices.Insert(slices.Clone(names), at, name)
	}
	return names
}

func (s *state) visit(r row) {
	s.keep(r)
	s.showing = r.line()
}

func windows(first string) value.Value { return value.Texts(first, otherLine) }
