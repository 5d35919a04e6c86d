package report

import (
	"fmt"
	"slices"

	"fzfa-trace/interp"
)

// shift says how a trace's result differs from that on the base checkout.
type shift string

const (
	fixed        shift = "fixed"
	broken       shift = "broken"
	stillFailing shift = "still failing"
	unchanged    shift = "unchanged"
	// notCompared means that one of the checkouts could not replay the trace.
	notCompared shift = "not compared"
)

// shiftOf compares two results of one trace. A known gap counts as a failure on the checkout that alone shows it.
func shiftOf(base, head *interp.Result) shift {
	switch {
	case base.Status == interp.Skipped || head.Status == interp.Skipped:
		return notCompared
	case base.Status == interp.Failed && head.Status == interp.Failed:
		return stillFailing
	case base.Status == interp.Failed:
		return fixed
	case head.Status == interp.Failed || gapOnlyIn(head, base) != nil:
		return broken
	case gapOnlyIn(base, head) != nil:
		return fixed
	default:
		return unchanged
	}
}

// gapOnlyIn returns a place where one result shows a gap that the other does not, in any order.
func gapOnlyIn(one, other *interp.Result) *interp.GapHit {
	for _, gap := range one.Catalog.Gaps {
		if one.Known[gap] == 0 || other.Known[gap] > 0 {
			continue
		}
		if at := slices.IndexFunc(one.Gaps, func(hit interp.GapHit) bool { return hit.Gap == gap && !hit.Resolved }); at >= 0 {
			return &one.Gaps[at]
		}
		// It is in another order than the one that was kept.
		return &interp.GapHit{Gap: gap}
	}
	return nil
}

// compared returns the check for a trace that was replayed on both checkouts.
func (b *builder) compared(base, head *interp.Result) *check {
	change := shiftOf(base, head)
	var c *check
	if change == broken && head.Failure == nil {
		c = b.trace(traceKind, failedOnGap(head, gapOnlyIn(head, base)))
		c.Notes = append(c.Notes, "The base does not show this gap here.")
	} else {
		c = b.trace(traceKind, head)
	}
	c.Shift, c.Base = change, b.trace(traceKind, base)
	// The command line names the checkout under test, so it would not repeat this.
	c.Base.Repeat = ""
	if c.Status == interp.Failed && head.Failure == nil {
		c.Repeat = b.repeatLine(head, "--strict")
	}
	if change == fixed || change == notCompared && base.Status == interp.Skipped {
		c.Notes = append(c.Notes, fmt.Sprintf("On the base, line %d: %s.", Place(base.Trace, tellingStep(base)).Start.Line, c.Base.Message))
	}
	return c
}

// failedOnGap returns a result as it is when one of its gaps is no excuse.
func failedOnGap(result *interp.Result, hit *interp.GapHit) *interp.Result {
	failed := *result
	failed.Status = interp.Failed
	failed.Failure = &interp.Failure{Frame: hit.Frame, Step: stepAt(result, hit.Frame), Differences: hit.Differences, Asserts: hit.Asserts, Gap: hit.Gap}
	return &failed
}

// Shifted reports whether the checkout under test fixed or broke a trace.
func (c *check) Shifted() bool { return c.Shift == fixed || c.Shift == broken }

// Shifts returns the checks that were broken, and then those that were fixed.
func (d *document) Shifts() []*check { return append(d.withShift(broken), d.withShift(fixed)...) }

func (d *document) withShift(change shift) []*check {
	return d.where(func(c *check) bool { return c.Shift == change })
}
