package models

import (
	"strings"

	"fzfa-trace/models/value"
)

// Verb declares one kind of step.
type Verb struct {
	Name   string
	Help   string
	Params []Param
	Lane   Lane
	// Needs lists the subject's functions that the step calls.
	Needs []string
	// Private is true of a step that writes in slots which a subject may do without. A generated one then does nothing.
	Private bool
	// Labelled verbs take "as LABEL", which names the requests that the step issues.
	Labelled bool
	// Prepares is true of a step that only sets something up for later ones, and calls nothing of the subject's.
	Prepares bool
	// Outermost verbs cannot happen inside a call, so during refuses them.
	Outermost bool
	// UsualIn is a seam, if any, inside whose calls the step often happens, so that a generator favours it there.
	UsualIn Seam
	// Weight is how often a generator tries the verb, relative to the others. At 0 it is for hand-written traces only.
	Weight int
	// Staple verbs are in every generated case's mix. The others are left out of some.
	Staple bool
	// Check explains why the step is impossible or idle in this state. It may be nil.
	Check func(State, Args) error
	Apply func(State, Args)
	// Unpromised reports a legal step whose outcome no contract settles, so that no generator draws it. It may be nil.
	Unpromised func(State, Args) bool
	// Overlap names two known gaps that would both decide what a legal step shows, and is empty if there are none.
	// No generator draws such a step, and what follows it cannot be judged. It may be nil.
	Overlap func(State, Args) string
	// Concurrent verbs need no Lisp to run: they happen in another thread or process, or at the keyboard.
	Concurrent bool
	// Unreal says why the real surroundings could not take a legal step, and is empty if they could. It may be nil.
	Unreal func(State, Args) string
}

// Args has one value for each parameter of a verb. An omitted optional one is absent.
//
// Check and Apply get a label as the list of the request numbers that it names.
type Args []value.Value

// Lane says who acts in a step.
type Lane string

// The lanes of a timeline.
const (
	FrontendLane Lane = "frontend"
	SourceLane   Lane = "source"
	ProducerLane Lane = "producer"
	TimerLane    Lane = "timers"
)

// Usage spells the verb with its parameters, such as "run [N|all]".
func (v *Verb) Usage() string {
	parts := []string{v.Name}
	for i := range v.Params {
		parts = append(parts, v.Params[i].Usage())
	}
	if v.Labelled {
		parts = append(parts, "[as LABEL]")
	}
	return strings.Join(parts, " ")
}

// ParamIndex returns the position of a parameter, or -1 if the verb is nil or lacks it.
func (v *Verb) ParamIndex(name string) int {
	if v != nil {
		for i := range v.Params {
			if v.Params[i].Name == name {
				return i
			}
		}
	}
	return -1
}

// Check adapts a verb's precondition to the State interface.
func Check[S any](check func(S, Args) error) func(State, Args) error {
	return func(s State, args Args) error { return check(s.(S), args) }
}

// Apply adapts a verb's transition to the State interface.
func Apply[S any](apply func(S, Args)) func(State, Args) {
	return func(s State, args Args) { apply(s.(S), args) }
}

// Refusal is the reason that Check gives, as a full sentence that says what to do.
// It is a constant so that a generator can try illegal moves cheaply.
type Refusal string

func (r Refusal) Error() string { return string(r) }
