package interp

import (
	"context"
	"errors"
	"time"

	"fzfa-trace/models/value"
)

// Subject is a package under test, running somewhere. It acts and observes, and never judges.
// Its methods are safe for concurrent use.
type Subject interface {
	// Replay acts out plans, which share a model. If one of them hangs or kills the subject,
	// its observation is the last one returned. An error means that the subject could not be run.
	Replay(ctx context.Context, plans []*Plan, setup Setup) ([]Observation, error)
	// Lacks returns those of a model's needs that the subject does not meet.
	Lacks(needs []string) []string
	// Describe names what is tested, and under which Emacs.
	Describe() string
}

// Setup changes how plans are replayed.
type Setup struct {
	// Pins asks for the private fields too.
	Pins bool
	// Defect names an Elisp function that changes the subject for these plans: a defect or a variant.
	Defect string
	// Definition is the source of functions that replace the subject's own for these plans.
	// If it starts with :compile, they are byte-compiled.
	Definition string
	// Live sends the plans of a model that is AlsoLive to a terminal.
	Live bool
	// Fresh asks for an Emacs that has run nothing yet.
	Fresh bool
	// Timeout replaces the subject's own limit, if it is set.
	Timeout time.Duration
	// Buffers, if set, is where the histories are kept.
	Buffers *Buffers
}

// ErrDefinition is the error for a Setup whose Definition cannot be loaded.
var ErrDefinition = errors.New("cannot load the definition")

// Observation is what a subject did with one plan.
type Observation struct {
	Frames []Frame
	// Triggered is true if the injected defect changed anything.
	Triggered bool
	// Probes has the numbers of the probes in a Definition that went off.
	Probes []int
	// Crash is set if the subject wrote stray output, hung or died. Frames then stops there.
	Crash *Crash
}

// Crash is something that no model expects.
type Crash struct {
	Kind CrashKind
	// Text is the error, the output or the last words of the subject.
	Text string
	// Backtrace has one Lisp call on each line, innermost first. It may be empty.
	Backtrace string
}

// CrashKind completes the sentence "The subject ...".
type CrashKind string

// The kinds of crash.
const (
	LispError   CrashKind = "signalled an error"
	StrayOutput CrashKind = "wrote stray output"
	Hung        CrashKind = "hung"
	Died        CrashKind = "killed Emacs"
	Prompted    CrashKind = "prompted"
	// Disagreed means that the subject has kept its contracts both times, so it is the scripted surroundings that are wrong.
	Disagreed CrashKind = "acted otherwise in a terminal"
	// Strayed means that the subject ended a step, or the trace, in a way that no step asked for.
	Strayed CrashKind = "did not follow the trace"
)

// Fatal reports whether the crash cost the subject its Emacs.
func (a *Crash) Fatal() bool {
	return a != nil && (a.Kind == Hung || a.Kind == Died || a.Kind == Prompted)
}

// crashIn reads the record that a driver puts in the raised field when something unexpected happens.
func crashIn(raised value.Value) *Crash {
	if raised.Kind() != value.RecordKind {
		return nil
	}
	crash := &Crash{Kind: LispError, Text: raised.Get("error").Text(), Backtrace: raised.Get("backtrace").Text()}
	if output := raised.Get("output"); output.Present() {
		crash.Kind, crash.Text = StrayOutput, output.Text()
	}
	return crash
}
