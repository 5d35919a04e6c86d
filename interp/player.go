package interp

import (
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// maxReentry bounds calls inside calls, well below the depth at which Emacs gives up.
const maxReentry = 8

// Improviser lets a generator decide on a during or a fail at the moment the call happens,
// when it can see which steps would be legal inside it.
type Improviser interface {
	// Trap returns a trap for this call, or nil. It stands before the outermost step being played.
	Trap(models.Seam) *dsl.Trap
	// Fill plays the steps of a trap that Trap returned.
	Fill(*dsl.Trap)
}

// player is the planner as a model sees it.
type player Planner

func (s *player) Reach(ordering models.Ordering) {
	s.coming.Orderings = append(s.coming.Orderings, ordering)
}

func (s *player) Log(record models.Record) {
	s.coming.Log = append(s.coming.Log, Entry{Record: record})
}

func (s *player) Act(args ...value.Value) { s.current.args = args }

func (s *player) Issue(request int) {
	if line := s.current.Line; line != nil && line.Step.Label != "" {
		line.requests = value.List(append(slices.Clip(line.requests.Items()), value.Int(request))...)
	}
}

func (s *player) Awaits(seam models.Seam) bool {
	return slices.ContainsFunc(s.traps, func(trap *ArmedTrap) bool { return trap.Seam == seam })
}

func (s *player) Enter(seam models.Seam) models.Signal {
	if s.Improviser != nil {
		trap := s.Improviser.Trap(seam)
		if trap == nil {
			return models.Returned
		}
		armed := &ArmedTrap{Trap: trap}
		s.plan.Actions = append(s.plan.Actions, Action{Trap: armed})
		s.inside(armed, func() { s.Improviser.Fill(trap) })
		return trap.Signal
	}
	signal := models.Returned
	for _, trap := range s.spring(seam) {
		if s.depth == maxReentry {
			(*Planner)(s).refuse(trap.step, "This would run inside 8 other calls, which is the limit.")
		}
		s.inside(trap, func() {
			for i := range trap.Steps {
				(*Planner)(s).Play(&trap.Steps[i])
			}
		})
		if trap.Signal != models.Returned {
			if signal != models.Returned {
				(*Planner)(s).idle(trap.step, "An earlier fail ends that same call. Name a later call, such as: fail "+string(seam)+" 2.")
			}
			signal = trap.Signal
		}
	}
	return signal
}

// spring counts a call, and takes out the traps that were waiting for it.
func (s *player) spring(seam models.Seam) []*ArmedTrap {
	var sprung []*ArmedTrap
	s.traps = slices.DeleteFunc(s.traps, func(trap *ArmedTrap) bool {
		if trap.Seam == seam {
			trap.calls--
		}
		if trap.calls == 0 {
			sprung = append(sprung, trap)
		}
		return trap.calls == 0
	})
	return sprung
}

func (s *player) inside(trap *ArmedTrap, play func()) {
	seam, actions := s.world.Inside, s.actions
	s.world.Inside, s.actions = trap.Seam, &trap.Actions
	s.depth++
	play()
	s.depth--
	s.world.Inside, s.actions = seam, actions
}
