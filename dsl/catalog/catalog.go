// Package catalog reads the HCL files that declare contracts, oracles, monitors, defects, variants and known gaps.
//
// A Catalog is immutable and safe to share. Its conditions are bound to one
// model at a time, as Rules, which the interpreter asks at every step and event.
package catalog

import (
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Catalog is the built-in declarations, with a user's contracts.hcl laid over them.
// Every list is in the order of declaration, except Contracts, which is sorted by ID.
type Catalog struct {
	Subject models.Package
	// Foreign means that the user's catalog names another subject, so nothing that is built in applies.
	Foreign   bool
	Models    []*models.Model
	Contracts []*Contract
	Oracles   []*Oracle
	Monitors  []*Monitor
	Defects   []*Defect
	Variants  []*Variant
	Gaps      []*Gap
	// Changes lists how the user's catalog overrules the built-in one.
	Changes []Change

	// declared has the blocks that nothing has replaced.
	declared []block
	// disabled has the path and name of each trace that is switched off. The name is empty for a whole file.
	disabled map[name]bool
	// pools has a sync.Pool of released Rules for each model.
	pools *sync.Map
}

// Contract is one promise of the subject.
type Contract struct {
	ID       string
	Title    string
	Promise  string
	Severity Severity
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

// Severity says how much a breach harms a user, and so only orders a report.
type Severity int

// The severities besides the normal one, which is zero.
const (
	Low  Severity = -1
	High Severity = 1
)

// Witness locates a .trace file, written relative to the catalog file that names it.
type Witness struct {
	// Builtin holds the file if a built-in block names it. If it is nil, Path is on disk.
	Builtin fs.FS
	Path    string
	// At is where the catalog names a file on disk.
	At hcl.Range
}

// OwnWitnesses lists the witnesses that are on disk.
func (c *Catalog) OwnWitnesses() (all []Witness) {
	for _, contract := range c.Contracts {
		all = append(all, contract.Witness)
	}
	for _, defect := range c.Defects {
		all = append(all, defect.Witness)
	}
	for _, gap := range c.Gaps {
		all = append(all, gap.Witness)
	}
	return slices.DeleteFunc(all, func(w Witness) bool { return w.Builtin != nil || w.Path == "" })
}

// Shown returns the path under which run finds the file.
func (w Witness) Shown() string {
	if w.Builtin != nil {
		return builtinPrefix + w.Path
	}
	return w.Path
}

// Is reports whether the witness is the file at path, however that is spelled.
func (w Witness) Is(path string) bool {
	if w.Builtin != nil {
		return w.Shown() == path
	}
	absolute, _ := filepath.Abs(path)
	return w.Path == absolute
}

// Oracle says what must hold of a history, and what to compare after each step.
type Oracle struct {
	Name string
	// Models are the models that it watches: "model" is a name or a list, and leaving it out means all.
	Models []*models.Model
	// Compare names fields that are observed in at least one of Models. Each model compares those that it has.
	Compare []string
	// When limits Compare and Asserts to some steps. It is nil for all steps.
	When    hcl.Expression
	Asserts []Assert
	Rules   []*Rule
	// Harm says what a user would see if a compared field differed. It may be empty.
	Harm string
	// Pin marks a built-in oracle that is in force only because a user's catalog refers to it.
	Pin bool

	// exemptions each disable it from the first step at which their when holds.
	exemptions []*trigger
}

// RuleKind is the type of a rule's block.
type RuleKind string

// The kinds of rule.
const (
	Never      RuleKind = "never"
	AtMost     RuleKind = "at_most"
	Eventually RuleKind = "eventually"
)

// Rule is one statement about a history.
type Rule struct {
	Kind RuleKind
	trigger
	// Message says what a user would have seen.
	Message string

	// condition is nil for AtMost, which alone has count and per.
	condition hcl.Expression
	count     int
	per       []hcl.Expression
	show      []entry
}

// trigger says when a rule is checked or a monitor updated, and what it reads then.
type trigger struct {
	// On names events, and Before and After name verbs. "*" stands for any.
	On, Before, After []string

	// when may be nil.
	when hcl.Expression
	uses []use
	// key is the event parameter by which the monitors that it reads are copied, if any.
	key string
}

// Monitor is state that is kept over a history, for rules to read.
type Monitor struct {
	Name   string
	Models []*models.Model
	// Per names an event parameter for each of whose values there is a copy of the state. It may be empty.
	Per string
	// State holds the variables, with their first values.
	State []value.Field

	updates []update
}

// update assigns some of a monitor's variables.
type update struct {
	trigger
	assigns []entry
}

// Variant is a lawful change to the subject, which every oracle must accept.
type Variant struct {
	Name string
	// Inject names an Elisp function, "fzfa-trace-variant-...", that changes the subject.
	Inject string
	Models []*models.Model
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
// It either accepts other values for some fields, or names Oracles whose rules are broken.
type Gap struct {
	Name     string
	Contract *Contract
	// Models defaults to those that the contract's oracles watch and that have every name the gap uses.
	Models []*models.Model
	// When, beside Accept, picks the steps, and cannot read "actual". Beside Oracles, it describes the violation.
	When hcl.Expression
	// Accept gives the values that the subject shows instead, by field. It is nil if there are Oracles.
	Accept  hcl.Expression
	Oracles []*Oracle
	// Harm says what users suffer. It may be empty.
	Harm     string
	Severity Severity
	// Ends means that the damage cannot be undone, so the rest of the trace is not judged.
	Ends bool
	// Witness is zero if no trace is named.
	Witness Witness
	// Requires limits the gap to some surroundings, such as "library:ivy<0.14". It may be empty.
	Requires string
	// Mend names an Elisp function, "fzfa-trace-mend-...", that undoes the gap's damage
	// once it has been observed, so that the steps after it are held to the contract. It may be empty.
	Mend string

	uses []use
	key  string
}

// Scope is what a condition can read about one step.
type Scope struct {
	// Verb and Args give step.verb and step.PARAM. Verb is nil outside the steps.
	Verb *models.Verb
	Args models.Args
	// Phase is step.verb when Verb is nil: "" before the first step, then SettlePhase and TeardownPhase.
	Phase string
	// Depth is step.depth: the number of steps that this one runs inside.
	Depth int
	// Expected gives model.FIELD and expected.FIELD, and Actual gives actual.FIELD. Both index the model's Fields.
	Expected []value.Value
	Actual   []value.Value
}

// The phases that end every trace.
const (
	SettlePhase   = "settle"
	TeardownPhase = "teardown"
)

// Violation is one breach of a rule.
type Violation struct {
	Oracle  *Oracle
	Message string
	// Shown holds the values that the rule shows.
	Shown []value.Field
	// Gap is the known gap of exactly this shape, if any.
	Gap *Gap
}
