package models

import "fzfa-trace/models/value"

// Seam names a place where the subject calls out.
type Seam string

// The seams.
const (
	SpawnSeam    Seam = "spawn"
	SubmitSeam   Seam = "submit"
	StatusSeam   Seam = "status"
	SnapshotSeam Seam = "snapshot"
	RefreshSeam  Seam = "refresh"
	MessageSeam  Seam = "message"
	ProducerSeam Seam = "producer"
	FrontendSeam Seam = "frontend"
	PauseSeam    Seam = "pause"
	TimerSeam    Seam = "timer"
)

// RunsTimers reports whether other work can run inside a call. Setting a timer can only fail.
func (s Seam) RunsTimers() bool { return s != TimerSeam }

// Signal is how a call ends when it does not return.
type Signal string

// The signals that fail can raise.
const (
	Returned Signal = ""
	Error    Signal = "error"
	Quit     Signal = "quit"
)

// Player is what a model tells the interpreter while a step runs.
type Player interface {
	// Enter runs whatever during or fail has prepared for this call.
	Enter(Seam) Signal
	// Reach notes that the trace has reached an event.
	Reach(Ordering)
	// Issue notes a new request, for the step's label.
	Issue(request int)
	// Glance has the subject observed as it makes its next call to a seam, before that call can compound a fault.
	// It must follow a call inside which steps have run.
	Glance(Seam)
	// Act replaces the arguments that the step's Emacs driver gets.
	Act(args ...value.Value)
}

// World is everything around the subject: its callers, the clock and the keyboard.
type World struct {
	Player
	Clock
	// InputPending is true while a key waits to be read.
	InputPending bool
	// Raised is the signal that is unwinding the current step.
	Raised Signal
	// Observed counts the observations made so far.
	Observed int
	// Inside is the call that the current step runs inside, if any.
	Inside Seam
}

// Call makes a call out of the subject and reports whether it returned.
func (w *World) Call(seam Seam) bool {
	w.Raised = w.Enter(seam)
	return w.Raised == Returned
}

// Unwinding reports whether a signal has ended the current step.
func (w *World) Unwinding() bool { return w.Raised != Returned }

// Surroundings lets verbs that several models share find the World in any State that embeds one.
func (w *World) Surroundings() *World { return w }

// Log is a list field that holds only what happened since the last observation.
type Log struct {
	observed int
	entries  []value.Value
}

// Add appends an entry.
func (l *Log) Add(w *World, entry value.Value) {
	l.entries, l.observed = append(l.Entries(w), entry), w.Observed
}

// Entries returns what was added since the last observation.
func (l *Log) Entries(w *World) []value.Value {
	if l.observed != w.Observed {
		return nil
	}
	return l.entries
}

// Value returns Entries as a list.
func (l *Log) Value(w *World) value.Value { return value.List(l.Entries(w)...) }
