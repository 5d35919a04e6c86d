package chooser

import (
	"math/rand/v2"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const keepingHelp = "with keeping, the user stays on their row, which Vertico keeps selected"

var keepingParam = models.Param{
	Name: "how", Words: []string{"keeping"}, Optional: true, Small: models.Unexplored,
	Draw: models.Draw(func(s *state, _ *rand.Rand) value.Value {
		if s.checkKeeping() != nil {
			return value.Value{}
		}
		return value.Word("keeping")
	}),
}

func (s *state) checkKeeping() error {
	switch {
	case !s.open || s.selected == 0:
		return models.Refusal("The selection has not moved.")
	case s.away:
		return models.Refusal("No contract says when the prompt follows the selection while the user is in another window. Write return first.")
	case s.ivy() || s.frontend.Is("icomplete"):
		return models.Refusal("Only Vertico is sure to keep a row selected.")
	default:
		return models.Unless(!s.several() || len(s.filter) == 0 || !slices.ContainsFunc(s.sources, func(each *source) bool { return each.history.Present() }),
			"The known gap tie-ignores-history would change which row is selected. Leave out the histories.")
	}
}

// checkArrival explains why the open picker's rows cannot change now without a key.
func (s *state) checkArrival(keeping value.Value) error {
	switch {
	case !s.drawn:
		return notDrawn
	case s.ivy() && s.settings.previewsUnasked():
		return models.Refusal("No contract says whether Ivy previews a row that comes without a key. Preview only by key.")
	default:
		return s.checkTop(keeping)
	}
}

func (s *state) checkTop(keeping value.Value) error {
	if keeping.Present() {
		return s.checkKeeping()
	}
	return models.Unless(!s.away || s.selected == 0, "Frontends differ in what stays selected when rows arrive. Write return first.")
}

// arrive is a change that no key has caused, after which the picker redraws if it is news.
// The user has gone to the first row, unless keeping theirs, and pauses before and after.
func (s *state) arrive(news bool, keeping value.Value, change func()) {
	if !s.open || !s.drawn {
		return
	}
	if !keeping.Present() {
		s.move(0)
	}
	s.pause()
	kept := s.selection()
	if change(); news {
		s.pushed = s.ivy()
		s.draw()
		if keeping.Present() {
			s.Reach(selectionKept)
			s.selected = max(0, slices.IndexFunc(s.rows, kept.same))
		}
		s.follow()
		s.pause()
	}
}

func unfitForRow(candidate value.Value) bool {
	return candidate.Text() == "" || unfitForMinibuffer(candidate)
}
