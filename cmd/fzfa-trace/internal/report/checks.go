package report

import (
	"fmt"
	"slices"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
)

// builder turns a report into a document.
type builder struct {
	Report
	doc *document
	// drawAll asks for the timeline of every trace, and not only of those that fail.
	drawAll bool
	// ran is true once any trace or case has been replayed.
	ran bool
	// idle names the user's oracles that a partial run never came to.
	idle []string
}

func newDocument(r *Report, drawAll bool) *document {
	d := &document{
		Version: documentVersion, Command: r.Command, Tested: r.Tested(),
		Subject: r.Subject, BaseSubject: r.BaseSubject, Strict: r.Strict, Checks: []*check{},
		Catalog: r.overrides(), SinceBase: catalogChanges(r.SinceBase),
	}
	if r.BaseSubject != "" {
		d.Tested += " The base was " + r.BaseSubject + "."
	}
	if r.BaseError != nil {
		d.BaseError = r.BaseError.Error()
	}
	b := &builder{Report: *r, doc: d, drawAll: drawAll}
	b.results()
	b.findings()
	b.campaign()
	b.qualification()
	b.mutation()
	b.idleOracles()
	if b.Unreadable != nil {
		why := b.Unreadable.Error()
		b.untested(b.add(commandKind, b.Command, interp.Skipped, why), why, "Emacs could not load that file. Correct it.")
	}
	for _, omission := range b.LeftOut {
		b.add(commandKind, omission.Name, interp.Skipped, "left out "+omission.What)
	}
	d.Causes, d.Contracts, d.Status = causes(d), standings(r, d), b.status()
	b.code()
	d.Counts, d.Notes = b.counts(), b.notes()
	d.Summary = strings.Join(d.Counts, " ")
	return d
}

// status is the verdict on the whole command. Skips can be allowed, but not a command that replayed nothing.
func (b *builder) status() interp.Status {
	switch d := b.doc; {
	case len(d.withStatus(interp.Failed)) > 0:
		return interp.Failed
	case len(d.withStatus(Interrupted)) > 0:
		return Interrupted
	case len(d.Untested) > 0 && (!b.AllowSkips || !b.ran):
		return Untested
	default:
		return interp.Passed
	}
}

func (b *builder) add(k kind, name string, status interp.Status, message string) *check {
	return b.keep(&check{Kind: k, Name: name, Status: status, Message: message})
}

func (b *builder) keep(c *check) *check {
	c.Index, b.doc.Checks = len(b.doc.Checks), append(b.doc.Checks, c)
	return c
}

func (b *builder) results() {
	for i, result := range b.Results {
		if b.Base == nil {
			b.replayed(b.trace(traceKind, result))
		} else {
			b.replayed(b.compared(b.Base[i], result))
		}
	}
}

// replayed adds the check of a trace from a file, with the gaps that it met and what it could not test.
func (b *builder) replayed(c *check) {
	b.keep(c)
	result := c.result
	b.ran = b.ran || result.Status != interp.Skipped
	b.lacks(c, result.Missing)
	switch {
	case result.Status != interp.Skipped:
		b.lacksFields(c, result.Trace.Model, result.MissingFields)
	case result.Untested != nil:
		b.untested(c, result.Untested.Reason, untestedAdvice[result.Untested.Kind])
	}
	for _, gap := range result.Catalog.Gaps {
		if result.Known[gap]+result.Resolved[gap] > 0 {
			b.metGap(c, gap, result.Known[gap] == 0)
		}
	}
}

func (b *builder) trace(k kind, result *interp.Result) *check {
	step := tellingStep(result)
	c := &check{Kind: k, Name: result.Trace.Name, Status: result.Status, Place: placeOf(Place(result.Trace, step)), result: result}
	if b.drawAll || c.Status == interp.Failed {
		c.Trace = newTimeline(result)
	}
	switch result.Status {
	case interp.Failed:
		c.Message, c.Repeat = headline(result), b.repeatLine(result)
		if c.Live = result.Failure.Live; c.Live != "" {
			c.Notes = append(c.Notes, sightings[c.Live])
		}
	case interp.Skipped:
		if c.Message = lacking(result.Missing...); result.Untested != nil {
			c.Message = result.Untested.Reason
		}
	case interp.Known, interp.Resolved:
		c.Message = gapMessage(tellingHit(result))
	}
	if step != nil && step.Origin != nil && step.Origin.Use != nil {
		c.Notes = append(c.Notes, fmt.Sprintf("In the definition used at %s.", placeOf(*step.Origin.Use)))
	}
	if order := interp.SpellOrder(result.Trace, interp.OrderLines(result.Trace, result.Plan.Steps)); order != "" {
		c.Notes = append(c.Notes, "In the order: "+order+".")
	}
	if result.StayedScripted != "" {
		c.Notes = append(c.Notes, "Not replayed in a terminal. "+result.StayedScripted)
	}
	if len(result.MissingFields) > 0 && result.Status != interp.Skipped {
		c.Notes = append(c.Notes, missingNote(result.MissingFields))
	}
	return c
}

var sightings = map[interp.Sighting]string{
	interp.Confirmed:   "Confirmed in a real terminal.",
	interp.Unconfirmed: "Not seen in a real terminal, only in scripted surroundings.",
	interp.OnlyLive:    "Seen in a real terminal, and not in scripted surroundings.",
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
	switch {
	case result.Failure != nil:
		return result.Failure.Step
	case result.Status == interp.Known || result.Status == interp.Resolved:
		return stepAt(result, tellingHit(result).Frame)
	default:
		return nil
	}
}

func stepAt(result *interp.Result, frame int) *dsl.Step { return result.Frames[frame].Step }
