package live

import (
	"math/rand/v2"
	"regexp"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// These limits keep every candidate on the screen, so that what is shown does not depend on ranking.
const (
	maxSources    = 3
	maxCandidates = 24
	maxQuery      = 40
)

var (
	// Each of these keys inserts itself in every frontend, and means nothing special to the scorer.
	typeable = regexp.MustCompile(`^[a-z0-9]+$`)
	// Such text takes one cell a character, and reads back from the screen as it was given.
	legible = regexp.MustCompile(`^[!-~]([ -~]{0,38}[!-~])?$`)
	capital = regexp.MustCompile(`[A-Z]`)
	bracket = regexp.MustCompile(`[][]`)
)

func (s *state) checkTyping(text string) error {
	if !typeable.MatchString(text) {
		return models.Refusal("Only the letters a to z and digits can be typed: other keys are commands, or operators of the scorer.")
	}
	return models.Unless(len(s.query)+len(text) <= maxQuery, "The input can have at most 40 characters.")
}

func checkList(list value.Value) error {
	if list.Len() > maxCandidates {
		return models.Refusal("A live list can have at most 24 candidates, so that all fit on the screen.")
	}
	return models.Unless(
		!slices.ContainsFunc(list.Items(), func(c value.Value) bool { return !legible.MatchString(c.Text()) || capital.MatchString(c.Text()) }),
		"A live candidate is 1 to 40 printable ASCII characters, with no capital and no space at either end.")
}

func checkMessage(text string) error {
	return models.Unless(legible.MatchString(text) && !bracket.MatchString(text),
		"A live message is 1 to 40 printable ASCII characters, with no square bracket and no space at either end.")
}

var words = value.Texts("alpha", "beta", "abacus", "same", "same", "zeta", "a b", "100%", `say "hi"`, "lisp/tab.el").Items()

// list declares a list of candidates. They have no properties, since some of those make redisplay evaluate Lisp.
func list(least int, small ...string) models.Param {
	return models.Param{
		Name: "list", Type: models.Lines, Small: []value.Value{value.Texts(small...)},
		Draw: func(_ models.State, random *rand.Rand) value.Value {
			return value.ListOf(make([]int, least+random.IntN(6)), func(int) value.Value { return models.Pick(random, words) })
		},
	}
}

// keys declares text to type. A generator keeps the input short, since a long one matches nothing,
// and seldom types ahead, since few rows would then be on show at first.
func keys(choices ...string) models.Param {
	texts := value.Texts(choices...).Items()
	return models.Param{
		Name: "text", Type: models.Text, Small: texts[:1],
		Draw: models.Draw(func(s *state, random *rand.Rand) value.Value {
			if len(s.query) > 2 || !s.opened && random.IntN(3) > 0 {
				return value.Value{}
			}
			return models.Pick(random, texts)
		}),
	}
}
