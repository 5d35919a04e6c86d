package models

import (
	"math/rand/v2"
	"slices"

	"fzfa-trace/models/value"
)

// words mixes plain text with what tends to break quoting and encoding.
var words = []string{"alpha", "beta", "abacus", "same", "same", "zeta", "a b", "naïve", "你好", "100%", `say "hi"`}

// origins is how many values the origin property takes, so that equal strings often differ in it.
const origins = 3

var (
	lines      = value.Texts(words...).Items()
	candidates = withOrigins()
	queries    = value.Texts("", "", "a", "A", "ab", "b", "same", "你").Items()
)

func withOrigins() []value.Value {
	// Half have none.
	all := slices.Repeat(lines, origins)
	for _, word := range words {
		for origin := range origins {
			all = append(all, value.Text(word, value.Entry("origin", value.Int(origin))))
		}
	}
	return all
}

// Pick returns one of the choices, which must not be empty.
func Pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// From makes a Draw that picks among fixed values.
func From(choices []value.Value) func(State, *rand.Rand) value.Value {
	return func(_ State, random *rand.Rand) value.Value { return Pick(random, choices) }
}

// Draw adapts a function on a concrete state to a parameter's Draw.
func Draw[S any](draw func(S, *rand.Rand) value.Value) func(State, *rand.Rand) value.Value {
	return func(s State, random *rand.Rand) value.Value { return draw(s.(S), random) }
}

// DrawCandidates returns between least and most candidates, some with text properties.
func DrawCandidates(random *rand.Rand, least, most int) value.Value {
	return drawList(random, candidates, least, most)
}

// DrawLines returns between least and most strings without properties.
func DrawLines(random *rand.Rand, least, most int) value.Value {
	return drawList(random, lines, least, most)
}

func drawList(random *rand.Rand, from []value.Value, least, most int) value.Value {
	items := make([]value.Value, least+random.IntN(most-least+1))
	for i := range items {
		items[i] = Pick(random, from)
	}
	return value.List(items...)
}

// Query is the parameter for what a user has typed.
var Query = Param{Name: "query", Type: Text, Small: value.Texts("", "a").Items(), Draw: From(queries)}
