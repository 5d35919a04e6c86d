package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
)

// documentVersion goes up when a JSON field is removed or changes its meaning.
const documentVersion = 1

// document is a report as a flat list of checks. It is the JSON format, which docs/reports.md
// describes field by field, and every other format but text is drawn from it.
type document struct {
	Version     int           `json:"version"`
	Command     string        `json:"command"`
	Status      interp.Status `json:"status"`
	Summary     string        `json:"summary"`
	Tested      string        `json:"tested"`
	Subject     string        `json:"subject"`
	BaseSubject string        `json:"base_subject,omitempty"`
	Strict      bool          `json:"strict"`
	Checks      []*check      `json:"checks"`
	Contracts   []*standing   `json:"contracts"`
}

// interrupted is the status of a search that was cut short: neither a pass nor a failure.
const interrupted interp.Status = "interrupted"

// statuses has every status, the most pressing first.
var statuses = []interp.Status{interp.Failed, interrupted, interp.Known, interp.Resolved, interp.Skipped, interp.Passed}

var statusWords = map[interp.Status]string{
	interp.Failed: "failed", interrupted: "interrupted", interp.Known: "known",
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
	oracleKind   kind = "oracle"
	fieldKind    kind = "field"
	eventKind    kind = "event"
	mutantKind   kind = "mutant"
	functionKind kind = "function"
)

// check is one thing that a command tried, and what came of it.
type check struct {
	Kind    kind          `json:"kind"`
	Name    string        `json:"name"`
	Status  interp.Status `json:"status"`
	Message string        `json:"message,omitempty"`
	Place   *place        `json:"place,omitempty"`
	Notes   []string      `json:"notes,omitempty"`
	Repeat  string        `json:"repeat,omitempty"`
	Shift   Shift         `json:"shift,omitempty"`
	Base    *check        `json:"base,omitempty"`
	Fate    mutate.Fate   `json:"fate,omitempty"`
	Search  *searchCounts `json:"search,omitempty"`
	Trace   *timeline     `json:"trace,omitempty"`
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
var passWords = map[kind]string{defectKind: "rejected", eventKind: "reached"}

// Word is the one word that stands before a check's name.
func (c *check) Word() string {
	if word := passWords[c.Kind]; word != "" && c.Status == interp.Passed {
		return word
	}
	return cmp.Or(string(c.Fate), statusWords[c.Status])
}

// plainText says all that is known of a check, but for the steps that went well.
func (c *check) plainText() string {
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
	if c.Trace != nil {
		for _, step := range c.Trace.Steps {
			if step.Failure != nil {
				lines = slices.Concat(lines, []string{"At the step: " + Clip(step.Text)}, step.Failure.lines())
			}
		}
	}
	if c.Repeat != "" {
		lines = append(lines, "Repeat with: "+c.Repeat)
	}
	return visibleLines(lines)
}

// Verdict says how the command ended, such as "fzfa-trace run failed".
func (d *document) Verdict() string {
	if d.Status == interrupted {
		return "fzfa-trace " + d.Command + " was interrupted"
	}
	return "fzfa-trace " + d.Command + " " + statusWords[d.Status]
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

// Shifted reports whether the checkout under test fixed or broke a trace.
func (c *check) Shifted() bool { return c.Shift == Fixed || c.Shift == Broken }

func (d *document) countStatus(status interp.Status) int {
	count := 0
	for _, c := range d.Checks {
		if c.Status == status {
			count++
		}
	}
	return count
}

// summarize counts the checks of each kind by what came of them.
func (d *document) summarize() string {
	var kinds []kind
	words := map[kind][]string{}
	for _, c := range d.byUrgency() {
		if words[c.Kind] = append(words[c.Kind], c.Word()); len(words[c.Kind]) == 1 {
			kinds = append(kinds, c.Kind)
		}
	}
	var sentences, shifts []string
	for _, k := range kinds {
		if k != commandKind {
			sentences = append(sentences, Plural(len(words[k]), string(k))+": "+countWords(words[k])+".")
		}
	}
	for _, c := range d.byUrgency() {
		if c.Shift != "" {
			shifts = append(shifts, string(c.Shift))
		}
	}
	if shifts != nil {
		sentences = append(sentences, "Against the base: "+countWords(shifts)+".")
	}
	return cmp.Or(strings.Join(sentences, " "), "Nothing was checked.")
}

func countWords(words []string) string {
	var distinct []string
	counts := map[string]int{}
	for _, word := range words {
		if counts[word]++; counts[word] == 1 {
			distinct = append(distinct, word)
		}
	}
	for i, word := range distinct {
		distinct[i] = numbers.Sprintf("%d %s", counts[word], word)
	}
	return strings.Join(distinct, ", ")
}
