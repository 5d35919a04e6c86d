package dsl

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar"
	"fzfa-trace/grammar/diag"
)

// Limits on expansion. Those on the text itself are in package grammar.
const (
	// MaxOrders bounds the orders of one trace.
	MaxOrders = 5040
	// MaxSteps bounds the steps of a file with its definitions expanded, and of one trace over all its orders.
	MaxSteps = 1_000_000
	// MaxValues bounds the values that the definitions of one file produce.
	MaxValues = 1_000_000
)

// maxSuggestedFrom keeps the search for a near name short among very many labels or definitions.
const maxSuggestedFrom = 1000

// checker holds what is known about one file and its includes.
type checker struct {
	Loader
	file     *File
	diags    hcl.Diagnostics
	reported map[report]bool

	definitions map[string]*definition
	// defined names the definitions in written order.
	defined []string
	// included holds the identity of each file that has been read in full.
	included map[string]bool
	// incomplete is true if an include failed, so that any unknown step may be one of its definitions.
	incomplete bool

	steps, values int
	// faults counts errors each time that they are met, as a definition can repeat one without end.
	faults int
	// exhausted is true once the file has passed a limit, and nothing more is expanded.
	exhausted bool
}

// report identifies an error, so that one in a definition shows once however often that is used.
type report struct {
	filename string
	offset   int
	summary  string
}

func (c *checker) countFaults(n int) {
	if c.faults += n; c.faults > grammar.MaxErrors && !c.exhausted {
		c.diags, c.exhausted = append(c.diags, grammar.TooManyErrors(c.file.Path)), true
	}
}

func (c *checker) add(d *hcl.Diagnostic) {
	c.countFaults(1)
	key := report{d.Subject.Filename, d.Subject.Start.Byte, d.Summary}
	if !c.reported[key] {
		c.reported[key] = true
		c.diags = append(c.diags, d)
	}
}

func (c *checker) errorf(at hcl.Range, summary, detailFormat string, args ...any) {
	c.add(diag.Errorf(at, summary, detailFormat, args...))
}

// suggest is diag.Suggest that also names letter case as a cause.
func suggest(name string, valid []string) string {
	if nearest := diag.Nearest(name, valid); strings.EqualFold(nearest, name) && nearest != name {
		return fmt.Sprintf("Did you mean %q? Letter case matters.", nearest)
	}
	return diag.Suggest(name, valid)
}

// latest returns the last of some names to suggest from: none, once there are more errors than anyone reads.
func (c *checker) latest(names []string) []string {
	if c.faults > 2*diag.MaxShown {
		return nil
	}
	return names[max(0, len(names)-maxSuggestedFrom):]
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func place(at hcl.Range) string { return fmt.Sprintf("%s:%d", at.Filename, at.Start.Line) }
