// Package catalog reads the HCL files that declare contracts, oracles, defects and known gaps.
//
// A Catalog is immutable and safe to share. Its conditions are bound to one
// model at a time, as Rules, which the interpreter asks after every step.
package catalog

import (
	"io/fs"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Catalog is the built-in declarations, with a user's contracts.hcl laid over them.
// Every list is in the order of declaration, except Contracts, which is sorted by ID.
type Catalog struct {
	Contracts []*Contract
	Oracles   []*Oracle
	Defects   []*Defect
	Gaps      []*Gap
}

// Contract is one promise of the subject.
type Contract struct {
	ID      string
	Title   string
	Promise string
	// Witness is zero if nothing tests the contract yet.
	Witness Witness
	Oracles []*Oracle
	// Reach lists the events that generated traces must reach.
	Reach    []models.Ordering
	Nearby   []string
	Evidence []string
	// Open lists what is not covered. Any entry keeps the status at partial.
	Open []string
}

// Witness locates a .trace file, written relative to the catalog file that names it.
type Witness struct {
	// Builtin holds the file if a built-in block names it. If it is nil, Path is on disk.
	Builtin fs.FS
	Path    string
}

// Oracle says what to compare after each step.
type Oracle struct {
	Name string
	// Models are the models that it watches: "model" is a name or a list, and leaving it out means all.
	Models []*models.Model
	// Compare names fields that are observed in at least one of Models. Each model compares those that it has.
	Compare []string
	// When limits the oracle to some steps. It is nil for all steps.
	When    hcl.Expression
	Asserts []Assert
}

// Assert is a condition that must hold after each step.
type Assert struct {
	Condition hcl.Expression
	Message   string
}

// Defect is a deliberate fault that an oracle must reject.
type Defect struct {
	Name string
	// Inject names an Elisp function, "fzfa-trace-defect-...", that breaks the subject.
	Inject   string
	CaughtBy *Oracle
	// Fields are the fields on which CaughtBy must reject the defect. If it is empty, any will do.
	Fields []string
	// Witness defaults to that of the first contract that lists CaughtBy.
	Witness Witness
}

// Gap is a known difference between the subject and a contract, with its exact shape.
type Gap struct {
	Name     string
	Contract *Contract
	// Models defaults to those that the contract's oracles watch and that have every name the gap uses.
	Models []*models.Model
	// When picks the steps. It cannot read "actual", so it is known before the subject runs.
	When hcl.Expression
	// Accept gives the values that the subject shows instead, by field.
	Accept hcl.Expression
	// Mend names an Elisp function, "fzfa-trace-mend-...", that undoes the gap's damage
	// once it has been observed, so that the steps after it are held to the contract. It may be empty.
	Mend string
}

// Scope is what a condition can read about one step.
type Scope struct {
	// Verb and Args give step.verb and step.PARAM. Verb is nil before the first step and at teardown.
	Verb *models.Verb
	Args models.Args
	// Teardown makes step.verb "teardown".
	Teardown bool
	// Expected gives model.FIELD and expected.FIELD, and Actual gives actual.FIELD. Both index the model's Fields.
	Expected []value.Value
	Actual   []value.Value
}
