// Package mutate puts altered copies of the subject's own definitions before the traces.
//
// With a fault in a copy, it sees whether the traces catch that. With probes in the definitions that
// differ from a base's, it sees which of the changes the traces run.
package mutate

import (
	"time"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
)

// Fate is what came of a mutant.
type Fate string

// The fates of a mutant.
const (
	Caught Fate = "caught"
	Missed Fate = "missed"
	// Unviable means that the changed definition cannot be loaded.
	Unviable Fate = "unviable"
	TimedOut Fate = "timed out"
)

// Mutant is one single fault and its fate.
type Mutant struct {
	// File is the subject's file, under the folder as the user named it. Line and Column count from 1.
	File         string
	Line, Column int
	Function     string
	// Change describes the fault on one line, such as "force (= token now) to t".
	Change string
	Fate   Fate
	// Cause and Smallest are set for a mutant that was caught: how, and by which trace.
	Cause    interp.Cause
	Smallest *dsl.Trace
	// Reached counts the traces that come to the fault in a state where it makes a difference.
	Reached int

	function *function
	fault    fault
}

// Outcome is what a mutation run found.
type Outcome struct {
	// Mutants are in the order of the source.
	Mutants []*Mutant
	// Untried counts the mutants that an interrupt left without a fate. They are not in Mutants.
	Untried int
	// Absent names the functions to mutate that the subject does not define.
	Absent  []string
	Elapsed time.Duration
}

// Count returns how many mutants met a fate.
func (o *Outcome) Count(fate Fate) int {
	count := 0
	for _, mutant := range o.Mutants {
		if mutant.Fate == fate {
			count++
		}
	}
	return count
}
