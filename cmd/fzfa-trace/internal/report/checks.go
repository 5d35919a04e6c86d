package report

import (
	"fmt"
	"slices"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
)

// walk turns a report into checks.
type walk struct {
	*Report
	checks []*check
	err    error
}

func newDocument(r *Report) (*document, error) {
	w := &walk{Report: r, checks: []*check{}}
	w.results()
	w.findings()
	w.campaign()
	w.qualification()
	w.mutation()
	d := &document{
		Version: documentVersion, Command: r.Command, Status: interp.Passed, Tested: r.Tested(),
		Subject: r.Subject, BaseSubject: r.BaseSubject, Strict: r.Strict, Checks: w.checks, Contracts: standings(r),
	}
	if r.BaseSubject != "" {
		d.Tested += " The base was " + r.BaseSubject + "."
	}
	switch {
	case r.Failed():
		d.Status = interp.Failed
		// JUnit has no verdict but that of its cases, so a failure that no check explains must still be one.
		if d.countStatus(interp.Failed) == 0 {
			d.Checks = append(d.Checks, &check{Kind: commandKind, Name: r.Command, Status: interp.Failed, Message: "failed; --format text says why"})
		}
	case d.countStatus(interrupted) > 0:
		d.Status = interrupted
	}
	d.Summary = d.summarize()
	return d, w.err
}

func (w *walk) add(k kind, name string, status interp.Status, message string) *check {
	c := &check{Kind: k, Name: name, Status: status, Message: message}
	w.checks = append(w.checks, c)
	return c
}

// skippedOrStrict is the status of something left untested that only a strict run fails on.
func (w *walk) skippedOrStrict() interp.Status {
	if w.Strict {
		return interp.Failed
	}
	return interp.Skipped
}

func (w *walk) results() {
	for i, result := range w.Results {
		c := w.trace(traceKind, result)
		w.checks = append(w.checks, c)
		if w.Base == nil {
			continue
		}
		c.Shift, c.Base = ShiftOf(w.Base[i], result), w.trace(traceKind, w.Base[i])
		// The command line names the checkout under test, so it would not repeat this.
		c.Base.Repeat = ""
		if c.Base.Status != interp.Passed {
			c.Notes = append(c.Notes, fmt.Sprintf("On the base, line %d: %s.", Place(result.Trace, tellingStep(w.Base[i])).Start.Line, c.Base.Message))
		}
	}
	if w.LeftOut > 0 {
		w.add(commandKind, "live traces", interp.Skipped, "left out "+Plural(w.LeftOut, "live trace")+", which --live runs")
	}
}

func (w *walk) trace(k kind, result *interp.Result) *check {
	step := tellingStep(result)
	c := &check{Kind: k, Name: result.Trace.Name, Status: result.Status, Place: placeOf(Place(result.Trace, step)), Trace: w.timeline(result)}
	switch result.Status {
	case interp.Failed:
		c.Message, c.Repeat = Headline(result), w.RepeatLine(result)
	case interp.Skipped:
		c.Message = "the subject lacks " + Lacking(result)
	case interp.Known, interp.Resolved:
		c.Message = gapMessage(tellingHit(result))
	}
	if step != nil && step.Origin != nil && step.Origin.Use != nil {
		c.Notes = append(c.Notes, fmt.Sprintf("In the definition used at %s.", placeOf(*step.Origin.Use)))
	}
	if order := Order(result); order != "" {
		c.Notes = append(c.Notes, "In the order: "+order+".")
	}
	if len(result.MissingFields) > 0 && result.Status != interp.Skipped {
		c.Notes = append(c.Notes, missingNote(result.MissingFields))
	}
	return c
}

func (w *walk) timeline(result *interp.Result) *timeline {
	t, err := newTimeline(result)
	if err != nil {
		w.err = fmt.Errorf("cannot draw the trace %q: %w", result.Trace.Name, err)
	}
	return t
}

func missingNote(fields []string) string {
	return "Not compared, since the subject lacks their slots: " + strings.Join(fields, ", ") + "."
}

func gapMessage(hit *interp.GapHit) string {
	if hit.Resolved {
		return "keeps " + hit.Gap.Contract.ID + ": the known gap " + hit.Gap.Name + " is not there"
	}
	return "breaks " + hit.Gap.Contract.ID + " in the known way: " + hit.Gap.Name
}

// tellingHit returns the first gap that showed, or else the first that did not.
func tellingHit(result *interp.Result) *interp.GapHit {
	return &result.Gaps[max(0, slices.IndexFunc(result.Gaps, func(hit interp.GapHit) bool { return !hit.Resolved }))]
}

// tellingStep returns the step that gave a result its status, if one did.
func tellingStep(result *interp.Result) *dsl.Step {
	if result.Status == interp.Known || result.Status == interp.Resolved {
		return result.Plan.Frames[tellingHit(result).Frame].Step
	}
	return failedStep(result)
}
