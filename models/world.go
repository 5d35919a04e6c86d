package models

import (
	"slices"

	"fzfa-trace/models/value"
)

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
	// Awaits reports whether a during or a fail waits for a call.
	Awaits(Seam) bool
	// Reach notes that the trace has reached an event.
	Reach(Ordering)
	// Issue notes a new request, for the step's label.
	Issue(request int)
	// Log adds to the model's own history.
	Log(Record)
	// Act replaces the arguments that the step's Emacs driver gets. They must follow from the trace alone,
	// since the subject may have gone another way than the model.
	Act(args ...value.Value)
}

const (
	// MaxWork bounds the work of one trace, which can grow with the square of its length. A candidate counts as one.
	MaxWork = 5_000_000
	// CallbackWork is what a callback counts as.
	CallbackWork = 20
)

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
	// Unsure is true once the trace has passed a point after which subjects are known to differ.
	// No later step can be called idle, and no later field is compared with the model's.
	Unsure bool
	// Recording is true if the model's own history is wanted.
	Recording bool
	// Work counts the callbacks and candidates that steps have gone through, which a trace's length does not bound.
	Work int

	// Terminal is for a model that is AlsoLive to fill in.
	Terminal Terminal

	// Declared belongs to what a catalog has declared about the model.
	Declared Memory

	settling bool
	// withoutLisp says why no Lisp can run inside the current call. It is empty if some can.
	withoutLisp string
	// recordedAt is the time of the last record.
	recordedAt int
}

// Record adds an event to the model's history.
func (w *World) Record(event *Event, args ...value.Value) {
	if w.Recording {
		w.recordTime()
		w.Log(Record{event, slices.Clone(args)})
	}
}

func (w *World) recordTime() {
	if w.Recording && w.Now != w.recordedAt {
		w.recordedAt = w.Now
		w.Log(Record{Time, []value.Value{value.Int(w.Now)}})
	}
}

// Call makes a call out of the subject and reports whether it returned.
func (w *World) Call(seam Seam) bool { return w.CallWithoutLisp(seam, "") }

// CallWithoutLisp is Call for a real callee that runs no Lisp, for a reason. If that is empty, it does run some.
func (w *World) CallWithoutLisp(seam Seam, reason string) bool {
	if w.settling {
		return true
	}
	outer := w.withoutLisp
	w.withoutLisp = reason
	w.Raised = w.Enter(seam)
	if w.withoutLisp = outer; w.Unwinding() {
		w.Record(Raise, value.Word(string(seam)), value.Word(string(w.Raised)))
	}
	return w.Raised == Returned
}

// RunsLisp reports whether the real callee can let other Lisp run inside the current call.
func (w *World) RunsLisp() bool { return w.withoutLisp == "" }

// Unreal says why the real surroundings could not take a step now, and is empty if they could.
// No generator draws such a step, and nothing that follows it can break a contract.
func Unreal(s State, verb *Verb, args Args) string {
	switch reason := s.Surroundings().withoutLisp; {
	case reason != "" && !verb.Concurrent:
		return reason
	case verb.Unreal != nil:
		return verb.Unreal(s, args)
	default:
		return ""
	}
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
