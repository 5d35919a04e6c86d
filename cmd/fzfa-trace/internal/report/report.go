// Package report shows what a command found, in each output format.
package report

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/search"
)

// Report is everything that one command found. Each command fills in its own parts.
type Report struct {
	// Command is run, fuzz, explore, qualify or mutate.
	Command string
	// Subject describes what was tested. It is empty for the models alone.
	Subject string
	Strict  bool
	// Catalog governs the command as a whole. A result has its own.
	Catalog *catalog.Catalog
	// Repeat is the command line that, with a trace's place added, replays that trace.
	Repeat []string

	// Results has the traces that were replayed from files.
	Results []*interp.Result
	// LeftOut counts the live traces that were found but not asked for.
	LeftOut int
	// Base has, for each of Results, the result on the checkout that BaseSubject describes. It is nil without --base.
	Base        []*interp.Result
	BaseSubject string

	Campaign    *search.Summary
	Exploration *search.Exploration
	// Findings has the campaign's or the exploration's failures.
	Findings []Finding
	// SelfTest has the defects that were tried before a campaign.
	SelfTest []*qualify.DefectOutcome
	// Unproven names the oracles that no defect names, and Unwatched the fields that no oracle compares.
	Unproven, Unwatched []string

	Qualification *qualify.Outcome
	Mutation      *mutate.Outcome
}

// Finding is a failure that a search found, as it was saved.
type Finding struct {
	*search.Finding
	// Result is the failure with its places in the saved file.
	Result *interp.Result
}

// Failed reports whether the command exits with status 1.
func (r *Report) Failed() bool {
	switch {
	case r.Count(interp.Failed) > 0 || len(r.Findings) > 0 || len(r.Unwatched) > 0:
		return true
	case slices.ContainsFunc(r.SelfTest, (*qualify.DefectOutcome).Fails):
		return true
	case r.Qualification != nil && r.Qualification.Fails():
		return true
	case r.Mutation != nil && r.Mutation.Count(mutate.Missed) > 0:
		return true
	}
	return r.Strict && (len(r.Unproven) > 0 || r.Campaign != nil && slices.ContainsFunc(r.Campaign.Tallies, func(t *search.Tally) bool {
		return t.Skipped+len(t.MissingFields) > 0
	}))
}

// SkippedAll reports whether there was something to replay, and the subject could replay none of it.
func (r *Report) SkippedAll() bool {
	results, campaign := r.Results, r.Campaign
	if q := r.Qualification; q != nil {
		results, campaign = q.Witnesses, q.Campaign
	}
	ran := replayed(results)
	skipped := len(results) - ran
	if campaign != nil {
		for _, tally := range campaign.Tallies {
			ran, skipped = ran+tally.Cases, skipped+tally.Skipped
		}
	}
	return ran == 0 && skipped > 0
}

// replayed counts the results that were not skipped.
func replayed(results []*interp.Result) int {
	count := 0
	for _, result := range results {
		if result.Status != interp.Skipped {
			count++
		}
	}
	return count
}

// Count returns how many results have a status.
func (r *Report) Count(status interp.Status) int {
	count := 0
	for _, result := range r.Results {
		if result.Status == status {
			count++
		}
	}
	return count
}

// Tested is the sentence that ends a report.
func (r *Report) Tested() string {
	if r.Subject == "" {
		return "Tested the models alone: fzfa was not exercised."
	}
	return "Tested " + r.Subject + "."
}

// Shift says how a trace's result differs from that on the base checkout.
type Shift string

// The shifts.
const (
	Fixed        Shift = "fixed"
	Broken       Shift = "broken"
	StillFailing Shift = "still failing"
	Unchanged    Shift = "unchanged"
	// NotCompared means that one of the checkouts lacks what the trace needs.
	NotCompared Shift = "not compared"
)

// ShiftOf compares two results of one trace. A known gap that is no longer there counts as fixed.
func ShiftOf(base, head *interp.Result) Shift {
	switch {
	case len(base.Missing)+len(head.Missing) > 0:
		return NotCompared
	case base.Status == interp.Failed && head.Status == interp.Failed:
		return StillFailing
	case head.Status == interp.Failed || head.Status == interp.Known && base.Status == interp.Resolved:
		return Broken
	case base.Status == interp.Failed || base.Status == interp.Known && head.Status == interp.Resolved:
		return Fixed
	default:
		return Unchanged
	}
}

// Place returns where a step of a trace is written. The start and the teardown belong to the header.
func Place(trace *dsl.Trace, step *dsl.Step) hcl.Range {
	if step == nil || step.Origin == nil {
		return trace.Range
	}
	return step.Origin.Range
}

// Selector is the argument with which run replays one trace.
func Selector(trace *dsl.Trace) string {
	return fmt.Sprintf("%s:%d", trace.Range.Filename, trace.Range.Start.Line)
}
