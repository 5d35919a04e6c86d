package models

import "slices"

// Terminal says how a trace of a model that is AlsoLive can be replayed in a real terminal.
type Terminal struct {
	// Obstacle says, in a sentence, why it cannot be. It is empty if it can.
	Obstacle string
	// Needs lists what that takes besides the needs of its verbs.
	Needs []string
	// Recent is a need for a version of one of those, without which the trace stays scripted. It may be empty.
	Recent string
	// Stub is true if the real native module would answer otherwise than the scripted one, which then serves.
	Stub bool
}

// Need adds to Needs.
func (t *Terminal) Need(need string) {
	if !slices.Contains(t.Needs, need) {
		t.Needs = append(t.Needs, need)
	}
}
