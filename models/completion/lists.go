package completion

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Matching returns the candidates that contain query, in their order: the rule of the scripted scorer.
func Matching(list value.Value, query string) value.Value {
	if query == "" {
		return list
	}
	matches := make([]value.Value, 0, list.Len())
	for _, candidate := range list.Items() {
		if strings.Contains(candidate.Text(), query) {
			matches = append(matches, candidate)
		}
	}
	return value.List(matches...)
}

// Offered returns list as one of count sources offers it: tagged, unless it is the only one.
func Offered(list value.Value, source, count int) value.Value {
	if count == 1 {
		return list
	}
	return value.ListOf(list.Items(), func(candidate value.Value) value.Value { return value.Tagged(candidate, source) })
}

// CheckQuery refuses a query that a user could not type.
func CheckQuery(query value.Value) error {
	return models.Unless(utf8.ValidString(query.Text()), "A query for a picker cannot hold raw bytes.")
}

// SourceNames is the names of a picker's sources.
type SourceNames struct {
	Names []value.Value
	// Opened is true once the picker has opened, which fixes its sources.
	Opened bool
}

const maxSources = 100

// Sources lets SourceName find the SourceNames in any state that embeds one.
func (r *SourceNames) Sources() *SourceNames { return r }

// Index returns the position of the named source, or -1.
func (r *SourceNames) Index(name value.Value) int { return slices.IndexFunc(r.Names, name.Equal) }

// CheckNew explains why no source of this name can be added.
func (r *SourceNames) CheckNew(args models.Args) error {
	switch {
	case r.Opened:
		return models.Refusal("Sources come before the picker opens.")
	case len(r.Names) == maxSources:
		return models.Refusal("A picker can have at most 100 sources.")
	default:
		return models.Unless(args[0].Text() != "" && r.Index(args[0]) < 0, "Give each source a name of its own.")
	}
}

var sourceNames = value.Texts("files", "buffers", "notes").Items()

// SourceName is the parameter that names a new source.
var SourceName = models.Param{
	Name: "name", Type: models.Text, Small: sourceNames[:2],
	Draw: models.Draw(func(s interface{ Sources() *SourceNames }, _ *rand.Rand) value.Value {
		if sources := s.Sources(); !sources.Opened && len(sources.Names) < len(sourceNames) {
			return sourceNames[len(sources.Names)]
		}
		return value.Value{}
	}),
}

// SourceList is the parameter for a list source's candidates. Every mutation changes its small value.
var SourceList = models.Param{
	Name: "list", Type: models.Candidates,
	Small: []value.Value{value.List(value.Text("beta"), value.Text("alpha"), value.Text("alpha", value.Entry("origin", value.Int(1))))},
	Draw:  func(_ models.State, random *rand.Rand) value.Value { return models.DrawCandidates(random, 1, 9) },
}
