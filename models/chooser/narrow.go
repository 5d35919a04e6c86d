package chooser

import (
	"math/rand/v2"
	"slices"
	"unicode"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var answers = value.Texts("a", "a", "b", "b", "c", narrowKey, narrowKey, narrowKey, "!", quitKey).Items()

func drawAnswer(s *state, random *rand.Rand) value.Value {
	if len(s.sources) > 0 && random.IntN(4) == 0 {
		return value.Text(models.Pick(random, s.sources).name)
	}
	return models.Pick(random, answers)
}

// menuKey stands for a source's key in the menu: the one that it was given, else its name if the subject chooses one.
func (s *state) menuKey(of *source) string {
	if of.key() == "" && !s.internal {
		return of.name
	}
	return of.key()
}

// target returns the source that an answer to the menu means, or nil.
func (s *state) target(answer string) *source {
	at := slices.IndexFunc(s.sources, func(each *source) bool { return each.key() == answer })
	if at < 0 && len(answer) > 1 && answer != quitKey {
		at = slices.IndexFunc(s.sources, func(each *source) bool { return each.name == answer && !s.internal })
	}
	if at < 0 {
		return nil
	}
	return s.sources[at]
}

func (s *state) checkNarrow(args models.Args) error {
	switch key := args[0].Text(); {
	case !s.canNarrow():
		return models.Refusal("Narrowing needs several sources and a narrow key.")
	case key == quitKey, len(key) > 1 && !s.internal && s.target(key) != nil:
		return nil
	case len(key) != 1 || key[0] <= ' ' || key[0] > '~':
		return models.Refusal(`Write one visible ASCII character, "C-g", or the name of one of the picker's sources.`)
	default:
		chosen := !s.internal && slices.ContainsFunc(s.sources, func(each *source) bool { return each.key() == "" })
		return models.Unless(!chosen || s.target(key) != nil || !unicode.In(rune(key[0]), unicode.Letter, unicode.Digit),
			"The subject may have given that key to a source that has none of its own. Write the source's name.")
	}
}

// answerMenu is the narrow key followed by the key that answer stands for.
func (s *state) answerMenu(answer string) {
	if !s.ivy() {
		s.draw()
		s.menu.Add(s.World, value.Record(value.Entry("keys", s.narrowKeys()), value.Entry("current", s.currentKey())))
	}
	target := s.target(answer)
	if target == nil && answer != narrowKey {
		s.Reach(menuDismissed)
		return
	}
	s.pushed = s.ivy()
	switch {
	case target == s.only:
		return
	case target == nil:
		s.Reach(widened)
	case s.only == nil:
		s.Reach(narrowedTo)
	default:
		s.Reach(switched)
	}
	if s.only != nil && s.only.display != hidden {
		s.Reach(leftShownLine)
		s.hideLine()
	}
	s.only = target
}

// narrowKeys lists each source's key, then the one that widens.
func (s *state) narrowKeys() value.Value {
	var keys []string
	for _, each := range s.sources {
		if key := s.menuKey(each); key != "" {
			keys = append(keys, key)
		}
	}
	if s.canNarrow() {
		keys = append(keys, narrowKey)
	}
	return value.Texts(keys...)
}

func (s *state) currentKey() value.Value {
	if s.only == nil || s.menuKey(s.only) == "" {
		return value.None
	}
	return value.Text(s.menuKey(s.only))
}
