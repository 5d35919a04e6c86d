// Package dsl turns .trace files into checked traces, and traces back into text.
package dsl

import (
	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// File is one .trace file with its definitions expanded.
type File struct {
	Path string
	// Source holds the file's bytes as saved. Byte offsets in ranges index it.
	Source []byte
	// Included holds the bytes of each included file, by the file name in its ranges.
	Included map[string][]byte
	// Traces includes those with errors, less the steps at fault, so that an editor can still use them.
	Traces []*Trace
}

// Trace is one script for one model.
type Trace struct {
	Name string
	// Comment is the comment directly above the header, without its # marks.
	Comment string
	// Model is nil only if the trace is Broken.
	Model     *models.Model
	Contracts []Mention
	Steps     []Step
	// Broken is true if a diagnostic points into this trace.
	Broken bool
	// File is nil, and Range is zero, for a trace that was generated.
	File *File
	// Range covers the header line.
	Range hcl.Range
}

// Mention is a name and the place where it is written.
type Mention struct {
	Name  string
	Range hcl.Range
}

// Step is one statement of a trace. Exactly one of Verb, Expect, Trap and Interleave is set.
type Step struct {
	Verb *models.Verb
	Args models.Args
	// Label names the requests that Verb issues. A label that is local to a
	// definition has been made unique in the trace.
	Label  string
	Expect *Expect
	Trap   *Trap
	// Interleave holds the threads of an interleave block: one for each line or sequence.
	Interleave [][]Step
	// Origin is nil for a step that was generated.
	Origin *Origin
}

// Origin is where a step is written.
type Origin struct {
	// Range covers the statement, or the first line of one with a block.
	Range hcl.Range
	// Use covers the outermost use of the definition that the step came from, if it did.
	Use *hcl.Range
}

// Expect pins the value of a field.
type Expect struct {
	// Field indexes the model's Fields. It is never a fact.
	Field int
	// Value is absent for a bare "expect FIELD".
	Value value.Value
	// ValueRange covers the value, or is the empty range just after the field's name.
	ValueRange hcl.Range
}

// Trap prepares a coming call to a seam: "during SEAM [N] { ... }" or "fail SEAM [N] [quit]".
type Trap struct {
	Seam models.Seam
	// Call says which call from now on: 1 is the next.
	Call int
	// Steps run inside the call. They are empty for fail.
	Steps []Step
	// Signal ends the call. It is Returned for during.
	Signal models.Signal
}
