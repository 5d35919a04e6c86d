// Package qualify shows that oracles can fail: the clean subject passes, the generator reaches
// the orderings that matter, each declared defect is rejected by the oracle that it names,
// and each variant is accepted.
package qualify

import (
	"slices"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

// Outcome is what a qualification found.
type Outcome struct {
	// Witnesses and Campaign are the baseline: the clean subject on fixed and on generated traces.
	Witnesses []*interp.Result
	Campaign  *search.Summary
	// Reached counts each event over Seeds cases of each model.
	Reached  map[models.Ordering]int
	Seeds    int
	Defects  []*DefectOutcome
	Variants []*VariantOutcome
	// Unwatched names the fields that nothing would notice, as "MODEL FIELD".
	Unwatched []string
	Contracts []*ContractOutcome
}

// Catch says what came of a defect on some traces.
type Catch string

// What can come of a defect. Only Rejected counts.
const (
	Rejected     Catch = "rejected"
	OtherOracle  Catch = "caught by another oracle or field"
	Crashed      Catch = "caught by a crash"
	Survived     Catch = "survived"
	NotTriggered Catch = "never triggered"
	// Skipped means that the subject lacks a seam that the defect's traces need.
	Skipped Catch = "skipped"
)

// DefectOutcome is what came of one defect.
type DefectOutcome struct {
	Defect *catalog.Defect
	// Model is the one whose generator was tried.
	Model *models.Model
	// Witness and Generated are what came of the fixed and of the generated traces. Generated is empty if they were not needed.
	Witness, Generated Catch
	// Missing names what the subject lacks, for a defect that was skipped.
	Missing []string
	// Case is the first generated one that rejected the defect, and Smallest that case after shrinking.
	Case     int
	Smallest interp.Trial
	// both is true if Witness and Generated must agree.
	both bool
}

// Counts reports whether the defect shows that its oracle can fail.
func (d *DefectOutcome) Counts() bool {
	if d.both {
		return d.Witness == Rejected && d.Generated == Rejected
	}
	return d.Witness == Rejected || d.Generated == Rejected
}

// Fails reports whether the defect was tried and does not count.
func (d *DefectOutcome) Fails() bool { return !d.Counts() && d.Witness != Skipped }

// Status is how well a contract is tested. It is computed, never declared.
type Status string

// The statuses of a contract.
const (
	Qualified Status = "qualified"
	// KnownGap has qualified oracles, which show that the subject breaks the contract in a declared way.
	KnownGap Status = "known product gap"
	Partial  Status = "partial"
	Gap      Status = "gap"
)

// ContractOutcome is a contract's computed status.
type ContractOutcome struct {
	Contract *catalog.Contract
	Status   Status
	// Gaps are the known gaps that the subject showed.
	Gaps []*catalog.Gap
	// Open says, in a sentence each, what keeps the contract from being qualified.
	Open []string
	// Unreached lists the contract's events that no generated trace reached.
	Unreached []models.Ordering
}

// BaselineFails reports whether the clean subject fails any trace.
func (o *Outcome) BaselineFails() bool {
	return len(o.Campaign.Findings()) > 0 ||
		slices.ContainsFunc(o.Witnesses, func(r *interp.Result) bool { return r.Status == interp.Failed })
}

// Fails reports whether anything that was tried came out wrong. What a catalog leaves open is no failure.
func (o *Outcome) Fails() bool {
	return o.BaselineFails() || len(o.Unwatched) > 0 || slices.ContainsFunc(o.Defects, (*DefectOutcome).Fails) ||
		slices.ContainsFunc(o.Variants, (*VariantOutcome).Fails) ||
		slices.ContainsFunc(o.Contracts, func(c *ContractOutcome) bool { return len(c.Unreached) > 0 })
}
