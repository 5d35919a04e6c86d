package models

// SettleTime is how long the world is left alone by a settle, in milliseconds. The adapter has the same bound.
const SettleTime = 2048

// settleRounds divides that time. Each round is longer than a throttle, so none holds anything back twice.
const settleRounds = 8

// Settler is a state whose surroundings have work of their own to finish.
type Settler interface {
	// Progress does what the frontend, the matcher and a repeating timer would, left alone.
	Progress()
}

// Settle is the verb that lets the world go quiet. A model that has it is settled before every teardown too.
var Settle = &Verb{
	Name: "settle", Help: "the user pauses for two seconds: keys are read, the matcher finishes, and timers fire as Emacs would fire them",
	Lane: TimerLane, Outermost: true, Weight: 3,
	Apply: func(s State, _ Args) {
		w := s.Surroundings()
		w.settling, w.InputPending = true, false
		settler, _ := s.(Settler)
		for range settleRounds {
			if settler != nil {
				settler.Progress()
			}
			if w.HasQueued() {
				w.RunQueued()
			}
			w.pass(SettleTime / settleRounds)
		}
		w.settling = false
	},
}
