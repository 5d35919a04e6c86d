package live

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// selection is the row that accept would take. Frontends agree on it only so far:
// each has its own idea of where a moved selection goes when the list changes.
type selection struct {
	row         int
	moved, lost bool
}

func (s *selection) listChanged() { s.lost = s.moved }

func (s *selection) move(by int) { s.row, s.moved = s.row+by, true }

func (s *state) checkMove(by int) error {
	if s.lost {
		return models.Refusal("The list has changed since the selection moved, and frontends differ on where it is now.")
	}
	to := s.row + by
	return models.Unless(to >= 0 && to < s.shown().Len(), "There is no candidate in that direction.")
}

// selected returns the candidate that every frontend and scorer would accept. It is absent if there are no rows.
func (s *state) selected() (value.Value, error) {
	matches := s.matches()
	switch {
	case len(matches) == 0:
		return value.Value{}, nil
	case len(distinct(matches)) == 1:
		return value.Text(matches[0]), nil
	case s.query == "" && !s.lost && len(distinct(matches[:s.row+1])) == s.row+1:
		return value.Text(matches[s.row]), nil
	default:
		return value.Value{}, models.Refusal("Which candidate is selected depends on the scorer or the frontend. Narrow the list to one first.")
	}
}
