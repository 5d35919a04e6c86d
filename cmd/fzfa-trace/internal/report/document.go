package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
)

// documentVersion goes up when a JSON field is removed or changes its meaning.
const documentVersion = 1

// document is a report as a flat list of checks, with what they add up to. It is the JSON format,
// which docs/reports.md describes field by field, and every other format is drawn from it.
type document struct {
	Version     int             `json:"version"`
	Command     string          `json:"command"`
	Status      interp.Status   `json:"status"`
	Summary     string          `json:"summary"`
	Notes       []string        `json:"notes,omitempty"`
	Tested      string          `json:"tested"`
	Subject     string          `json:"subject"`
	BaseSubject string          `json:"base_subject,omitempty"`
	BaseError   string          `json:"base_error,omitempty"`
	Strict      bool            `json:"strict"`
	Causes      []*cause        `json:"causes,omitempty"`
	Untested    []*obstacle     `json:"untested,omitempty"`
	Gaps        []*gapSummary   `json:"gaps,omitempty"`
	Catalog     []catalogChange `json:"catalog,omitempty"`
	SinceBase   []catalogChange `json:"catalog_since_base,omitempty"`
	Code        *codeChanges    `json:"code_since_base,omitempty"`
	Checks      []*check        `json:"checks"`
	Contracts   []*standing     `json:"contracts"`

	// Counts has the sentences of Summary.
	Counts []string `json:"-"`
	// verbose asks for every check in the formats that are brief without it.
	verbose bool
}

// The statuses of a whole command, besides interp.Passed and interp.Failed.
const (
	// Interrupted is a search that was cut short before anything failed.
	Interrupted interp.Status = "interrupted"
	// Untested means that nothing failed, and something that was asked for could not run.
	Untested interp.Status = "untested"
)

// statuses has every status of a check, the most pressing first.
var statuses = []interp.Status{interp.Failed, Interrupted, interp.Skipped, interp.Known, interp.Resolved, interp.Passed}

var statusWords = map[interp.Status]string{
	interp.Failed: "failed", Interrupted: "interrupted", interp.Known: "known",
	interp.Resolved: "resolved", interp.Skipped: "skipped", interp.Passed: "passed",
}

// kind says what a check is about.
type kind string

const (
	commandKind  kind = "command"
	traceKind    kind = "trace"
	findingKind  kind = "finding"
	campaignKind kind = "campaign"
	gapKind      kind = "gap"
	defectKind   kind = "defect"
	variantKind  kind = "variant"
	oracleKind   kind = "oracle"
	fieldKind    kind = "field"
	eventKind    kind = "event"
	mutantKind   kind = "mutant"
	functionKind kind = "function"
)

// check is one thing that a command tried, and what came of it.
type check struct {
	Kind    kind            `json:"kind"`
	Name    string          `json:"name"`
	Status  interp.Status   `json:"status"`
	Message string          `json:"message,omitempty"`
	Place   *place          `json:"place,omitempty"`
	Notes   []string        `json:"notes,omitempty"`
	Repeat  string          `json:"repeat,omitempty"`
	Flaky   bool            `json:"flaky,omitempty"`
	Live    interp.Sighting `json:"live,omitempty"`
	Shift   shift           `json:"shift,omitempty"`
	Base    *check          `json:"base,omitempty"`
	Fate    mutate.Fate     `json:"fate,omitempty"`
	Search  *searchCounts   `json:"search,omitempty"`
	Trace   *timeline       `json:"trace,omitempty"`

	// Index is the check's position in the document.
	Index int `json:"-"`
	// result is what a trace or a finding was made from.
	result *interp.Result
	// explained is true of a failure that another check accounts for, and which so is no cause.
	explained bool
}

type place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// placeOf returns nil for what was generated, and so is written nowhere.
func placeOf(at hcl.Range) *place {
	if at.Start.Line == 0 {
		return nil
	}
	return &place{at.Filename, at.Start.Line, at.Start.Column}
}

func (p *place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// passWords has the kinds of check for which "passed" would mislead.
var passWords = map[kind]string{defectKind: "rejected", variantKind: "accepted", eventKind: "reached"}

// Word is the one word that stands before a check's name.
func (c *check) Word() string {
	if word := passWords[c.Kind]; word != "" && c.Status == interp.Passed {
		return word
	}
	return cmp.Or(string(c.Fate), statusWords[c.Status])
}

// Title names a check in a line that may hold any kind.
func (c *check) Title() string {
	if c.result != nil {
		return fmt.Sprintf("%s %q", Selector(c.result.Trace), c.Name)
	}
	return string(c.Kind) + " " + c.Name
}

// plainText says all that is known of a check, but for the steps that went well.
func (c *check) plainText() []string {
	head := c.Word()
	if c.Place != nil {
		head = c.Place.String() + ": " + head
	}
	if c.Shift != "" {
		head += " (" + string(c.Shift) + ")"
	}
	if c.Message != "" {
		head += ": " + c.Message
	}
	lines := append([]string{head}, c.Notes...)
	if step := c.failingStep(); step != nil {
		lines = slices.Concat(lines, []string{"At the step: " + Clip(step.Text)}, step.Failure.lines())
	}
	if c.Repeat != "" {
		lines = append(lines, "Repeat with: "+c.Repeat)
	}
	return lines
}

func (c *check) failingStep() *moment {
	if c.Trace != nil {
		for _, step := range c.Trace.Steps {
			if step.Failure != nil {
				return step
			}
		}
	}
	return nil
}

// Verdict says how the command ended, such as "fzfa-trace run failed".
func (d *document) Verdict() string {
	endings := map[interp.Status]string{Interrupted: "was interrupted", Untested: "could not test everything"}
	return "fzfa-trace " + d.Command + " " + cmp.Or(endings[d.Status], statusWords[d.Status])
}

// Overview has the lines that follow the verdict in every format.
func (d *document) Overview() []string { return slices.Concat(d.Counts, d.Notes, []string{d.Tested}) }

func (d *document) where(wanted func(*check) bool) []*check {
	return slices.DeleteFunc(slices.Clone(d.Checks), func(c *check) bool { return !wanted(c) })
}

func (d *document) withStatus(status interp.Status) []*check {
	return d.where(func(c *check) bool { return c.Status == status })
}

// byUrgency returns the checks, failures first. Among equals, those that differ from the base lead.
func (d *document) byUrgency() []*check {
	rank := func(c *check) int {
		rank := 2 * slices.Index(statuses, c.Status)
		if !c.Shifted() {
			rank++
		}
		return rank
	}
	return slices.SortedStableFunc(slices.Values(d.Checks), func(a, b *check) int { return rank(a) - rank(b) })
}
