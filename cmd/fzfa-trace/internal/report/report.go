// Package report shows what a command found, in each output format.
//
// A command fills in a Report. That becomes one document, which decides the exit status
// and from which every format is drawn.
package report

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

// Report is everything that one command found. Each command fills in its own parts.
type Report struct {
	// Command is run, fuzz, explore, qualify or mutate.
	Command string
	// Subject describes what was tested. It is empty for the models alone.
	Subject string
	// Lacks returns those of some needs that the subject does not meet.
	Lacks func(needs []string) []string
	// Nearest returns the name in the subject that a missing one has most likely become, or "".
	Nearest func(missing string) string
	Strict  bool
	// AllowSkips lets the command pass although some of what it was asked for could not run.
	AllowSkips bool
	// Whole is true if the command was asked for every built-in trace, or for a campaign.
	Whole bool
	// Catalog governs the command as a whole. A result has its own.
	Catalog *catalog.Catalog
	// Repeat is the command line that, with a trace's place added, replays that trace.
	Repeat []string
	// LeftOut has what the command could have done and was not asked to.
	LeftOut []Omission

	// Results has the traces that were replayed from files.
	Results []*interp.Result
	// Base has, for each of Results, the result on the checkout that BaseSubject describes. It is nil without --base.
	Base        []*interp.Result
	BaseSubject string
	// BaseError says why the base could not be run.
	BaseError error
	// SinceBase has the blocks by which the catalog differs from the base's.
	SinceBase []catalog.Change
	// Reach is what Results ran of the code that differs from the base's, and ReachError why that is not known.
	Reach      *mutate.Reach
	ReachError error
	// Unreadable is set if a file of the subject's is no Lisp, though it may be one that no trace loads.
	Unreadable error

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
	// Missing names what the subject lacks for some of the traces that hunt mutants.
	Missing []string
}

// Omission is something that was left out.
type Omission struct {
	// Name is a noun, such as "live traces". What completes the sentence "Left out ...".
	Name, What string
}

var extraFlags = map[string]string{models.Module: "--fzf-native", models.Helm: "Helm on --load-path"}

// Wanting is the omission of what needs an extra that the user has not supplied.
func Wanting(what, extra string) Omission {
	return Omission{Name: extra, What: what + " for want of " + extraFlags[extra]}
}

// Finding is a failure that a search found, as it was saved.
type Finding struct {
	*search.Finding
	// Result is the failure with its places in the saved file.
	Result *interp.Result
}

// Tested is the sentence that ends a report.
func (r *Report) Tested() string {
	if r.Subject == "" {
		return "Tested the models alone: fzfa was not exercised."
	}
	return "Tested " + r.Subject + "."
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
