package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
)

var (
	good    = color.New(color.FgGreen).SprintFunc()
	bad     = color.New(color.FgRed, color.Bold).SprintFunc()
	notable = color.New(color.FgYellow).SprintFunc()
	faint   = color.New(color.Faint).SprintFunc()
	plain   = fmt.Sprint
)

type paint = func(...any) string

func paintOf(status interp.Status) paint {
	switch status {
	case interp.Passed:
		return good
	case interp.Failed:
		return bad
	default:
		return notable
	}
}

// What a report shows at most without -v: so many steps of a cause, and so many items of a list.
const (
	stepsDrawn  = 8
	itemsListed = 10
)

// text writes a document for a terminal or a log.
type text struct {
	*document
	layout
	lines []string
}

// compose makes the lines that the layout allows.
func (t *text) compose() {
	t.lines = nil
	if t.verbose {
		t.everything()
	}
	if t.Command == "qualify" {
		t.contracts()
	}
	entries := min(t.entries, len(t.Causes))
	for i, c := range t.Causes[:entries] {
		t.cause(c, i < t.drawn)
	}
	t.furtherCauses(t.Causes[entries:])
	t.untested()
	t.fixed()
	t.code()
	t.line(paintOf(t.Status), "%s.", t.Verdict())
	for _, line := range t.Overview() {
		t.line(plain, "%s", line)
	}
}

// line writes one line, in which nothing from a trace or the subject can steer the terminal.
func (t *text) line(paint paint, format string, args ...any) {
	line := diag.Harmless(fmt.Sprintf(format, args...))
	// An editor looks for places in the lines that are not indented, so no colour goes before a margin.
	rest := strings.TrimLeft(line, " ")
	t.lines = append(t.lines, line[:len(line)-len(rest)]+paint(rest))
}

// labelled writes a line whose first word alone is painted.
func (t *text) labelled(paint paint, word, rest string) {
	t.lines = append(t.lines, paint(fmt.Sprintf("%-8s", word))+" "+diag.Harmless(rest))
}

func (t *text) indented(lines ...string) {
	for _, line := range lines {
		if line != "" {
			t.line(plain, "  %s", line)
		}
	}
}

// notes writes a check's sentences as clauses, so that a place at the end of one has no full stop.
func (t *text) notes(c *check) {
	for _, note := range c.Notes {
		t.indented(strings.ToLower(note[:1]) + strings.TrimSuffix(note[1:], "."))
	}
}

func (t *text) blank() { t.lines = append(t.lines, "") }

// heading writes a check's name and its message, the latter in the form that an editor can jump to.
func (t *text) heading(c *check) {
	word := map[interp.Status]string{interp.Passed: "ok", interp.Failed: "FAIL", interp.Skipped: "SKIP"}[c.Status]
	if c.Flaky {
		word = "FLAKY"
	} else if c.Shift != "" && c.Shift != unchanged {
		word = string(c.Shift)
	}
	t.labelled(paintOf(c.Status), cmp.Or(string(c.Fate), word, strings.ToUpper(string(c.Status))), c.Title())
	if at := c.Place; at != nil && (c.Status == interp.Failed || c.Kind == mutantKind) {
		t.line(plain, "%s:%d:%d: %s", at.File, at.Line, at.Column, c.Message)
	} else {
		t.indented(c.Message)
	}
}

func (t *text) cause(c *cause, drawn bool) {
	t.heading(c.Shortest)
	start := len(t.lines)
	t.indented(c.Sentences()...)
	t.keepLast(start)
	if trace := c.Shortest.Trace; trace != nil && drawn {
		start = len(t.lines)
		failure := t.steps(trace)
		t.keepLast(start)
		start = len(t.lines)
		t.fault(failure, c.Harm)
		t.notes(c.Shortest)
		t.keepFirst(start)
	}
	t.changes(c)
	t.indented(c.Spread())
	if t.verbose {
		for _, other := range c.Others {
			t.line(plain, "%s:%d:%d: in %q, %s", other.Place.File, other.Place.Line, other.Place.Column, other.Name, other.Message)
		}
	}
	if c.Repeat != "" {
		t.indented("repeat with: " + c.Repeat)
	}
	t.blank()
}

// furtherCauses writes a line for each. A run of them in which the same changes ran names those once, at its end.
func (t *text) furtherCauses(all []*cause) {
	if len(all) == 0 {
		return
	}
	t.labelled(bad, "ALSO", Plural(len(all), "more cause")+", which -v shows in full.")
	causes, _ := listed(all, t.items)
	for i, c := range causes {
		t.line(plain, "%s: %s", c.Shortest.Title(), c.Message)
		if i+1 == len(causes) || !slices.Equal(c.Changed, causes[i+1].Changed) {
			t.changes(c)
			t.blank()
		}
	}
}

// listed returns the items that a report shows, and says how many it does not.
func listed[T any](items []T, limit int) (shown []T, more string) {
	if len(items) <= limit {
		return items, ""
	}
	return items[:limit], numbers.Sprintf("And %d more, which -v lists.", len(items)-limit)
}

func (t *text) untested() {
	obstacles, more := listed(t.Untested, t.items)
	for i, o := range obstacles {
		t.labelled(notable, "NOT TESTED", o.Sentence())
		if t.Status != interp.Passed && (i+1 == len(obstacles) || obstacles[i+1].Advice != o.Advice) {
			t.indented(o.Advice)
		}
	}
	if t.indented(more); len(obstacles) > 0 {
		t.blank()
	}
}

func (t *text) fixed() {
	checks, more := listed(t.withShift(fixed), t.items)
	if t.verbose || len(checks) == 0 {
		return
	}
	for _, c := range checks {
		t.labelled(good, string(fixed), c.Title())
		t.notes(c)
	}
	t.indented(more)
	t.blank()
}

// everything writes each check that no cause stands for, and each gap.
func (t *text) everything() {
	for _, c := range t.where(func(c *check) bool { return c.Status != interp.Failed || c.explained }) {
		t.heading(c)
		t.notes(c)
		if c.Search != nil {
			for _, event := range slices.Sorted(maps.Keys(c.Search.Events)) {
				t.line(faint, "  %s", numbers.Sprintf("%s %d", event, c.Search.Events[event]))
			}
		}
		if c.Trace != nil {
			t.fault(t.steps(c.Trace), "")
		}
	}
	t.blank()
	for _, gap := range t.Gaps {
		t.labelled(notable, strings.ToUpper(gap.Word()), gap.Name+" ("+gap.Contract+")")
		t.indented(gap.Harm)
	}
	if len(t.Gaps) > 0 {
		t.blank()
	}
}

func (t *text) contracts() {
	for _, s := range t.Contracts {
		status := paintOf(s.Tone())(fmt.Sprintf("%-17s", s.Status))
		t.lines = append(t.lines, fmt.Sprintf("%-9s %s %s", diag.Harmless(s.ID), status, diag.Harmless(s.Title)))
		for _, remark := range s.Remarks() {
			t.line(faint, "%28s%s", "", remark)
		}
	}
	t.blank()
}
