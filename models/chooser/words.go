package chooser

import (
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// What a generator writes. In these words, a filter's first match is at the start or else always at one place,
// so fzf ranks them as the scripted scorer does.
var (
	placeNames = value.Texts("alpha", "bald", "abacus", "same", "gamma").Items()
	words      = slices.Concat(placeNames, value.Texts("a c", "naïf", "你好", "100%", `say "hi"`, "ALPHA", "BALD", "SAME").Items())
	filters    = value.Texts("", "a", "a", "a", "A", "A", "b", "b", "B", "s", "s", "ba", "x", "你").Items()
)

// drawSome returns between least and most of the choices, each at most once, since frontends differ on repeats.
func drawSome(random *rand.Rand, choices []value.Value, least, most int) value.Value {
	return value.ListOf(random.Perm(len(choices))[:least+random.IntN(most-least+1)], func(at int) value.Value { return choices[at] })
}

// drawList gives a list's candidates, of which there are sometimes none. Half have a property.
func drawList(_ models.State, random *rand.Rand) value.Value {
	if random.IntN(20) == 0 {
		return value.List()
	}
	return value.ListOf(drawSome(random, words, 1, 9).Items(), func(word value.Value) value.Value {
		if origin := random.IntN(6); origin < 3 {
			return value.Text(word.Text(), value.Entry("origin", value.Int(origin)))
		}
		return word
	})
}

// drawOutput gives a command's lines, of which the last is sometimes blank.
func drawOutput(_ models.State, random *rand.Rand) value.Value {
	lines := drawSome(random, words, 1, 5)
	if random.IntN(6) == 0 {
		return value.List(append(lines.Items(), value.Text(""))...)
	}
	return lines
}
