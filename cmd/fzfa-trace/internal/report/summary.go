package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
)

// counts says in a sentence each how the traces, the cases, the defects and the mutants fared.
func (b *builder) counts() []string {
	d := b.doc
	sentences := slices.DeleteFunc([]string{d.traceCounts(), d.shiftCounts(), b.caseCounts(), d.defectCounts(), b.mutantCounts()},
		func(s string) bool { return s == "" })
	if len(sentences) == 0 {
		return []string{"Nothing was checked."}
	}
	return sentences
}

func (d *document) count(k kind, statuses ...interp.Status) int {
	return len(d.where(func(c *check) bool {
		return c.Kind == k && (len(statuses) == 0 || slices.Contains(statuses, c.Status))
	}))
}

func (d *document) traceCounts() string {
	if d.count(traceKind) == 0 {
		return ""
	}
	var parts []string
	for _, status := range []interp.Status{interp.Passed, interp.Failed, interp.Known, interp.Resolved, interp.Skipped} {
		if count := d.count(traceKind, status); count > 0 || status == interp.Passed || status == interp.Failed {
			parts = append(parts, numbers.Sprintf("%d %s", count, statusWords[status]))
		}
	}
	var live interp.LiveCounts
	for _, c := range d.where(func(c *check) bool { return c.Kind == traceKind }) {
		live.Add(c.result.Trial)
	}
	return Plural(d.count(traceKind), "trace") + ": " + strings.Join(parts, ", ") + "." + liveSentence(live)
}

// liveSentence says how many traces or cases of a batch model were replayed in a terminal too.
func liveSentence(live interp.LiveCounts) string {
	if live == (interp.LiveCounts{}) {
		return ""
	}
	sentence := numbers.Sprintf(" %d ran both scripted and in a real terminal", live.Ran)
	if live.Stubbed > 0 {
		sentence += numbers.Sprintf(", %d of them with the scripted scorer", live.Stubbed)
	}
	if live.Stayed > 0 {
		sentence += numbers.Sprintf("; %d could only run scripted", live.Stayed)
	}
	return sentence + "."
}

func (d *document) shiftCounts() string {
	if d.BaseSubject == "" {
		return ""
	}
	var parts []string
	for _, change := range []shift{fixed, broken, stillFailing, unchanged, notCompared} {
		if count := len(d.withShift(change)); count > 0 || change != notCompared {
			parts = append(parts, numbers.Sprintf("%d %s", count, change))
		}
	}
	return "Against the base: " + strings.Join(parts, ", ") + "."
}

func (b *builder) caseCounts() string {
	summary := b.Campaign
	if b.Qualification != nil {
		summary = b.Qualification.Campaign
	}
	if summary == nil {
		return ""
	}
	var cases, steps, skipped int
	var live interp.LiveCounts
	for _, tally := range summary.Tallies {
		cases, steps, skipped = cases+tally.Cases, steps+tally.Steps, skipped+tally.Skipped
		live.Merge(tally.Live)
	}
	outcome := "no failures"
	if len(b.Findings) > 0 {
		outcome = Plural(len(b.Findings), "distinct failure")
	}
	if skipped > 0 {
		outcome += numbers.Sprintf(", %d skipped", skipped)
	}
	return fmt.Sprintf("%s, %s in %s: %s.", Plural(cases, "case"), Plural(steps, "step"), summary.Elapsed.Round(time.Millisecond), outcome) + liveSentence(live)
}

func (d *document) defectCounts() string {
	if d.count(defectKind) == 0 {
		return ""
	}
	sentence := fmt.Sprintf("Self-test: %d of %s rejected", d.count(defectKind, interp.Passed), Plural(d.count(defectKind), "defect"))
	if skipped := d.count(defectKind, interp.Skipped); skipped > 0 {
		sentence += fmt.Sprintf(", %d skipped", skipped)
	}
	if variants := d.count(variantKind); variants > 0 {
		sentence += fmt.Sprintf("; %d of %s accepted", d.count(variantKind, interp.Passed), Plural(variants, "variant"))
		if idle := d.count(variantKind, interp.Skipped); idle > 0 {
			sentence += fmt.Sprintf(", and %d changed nothing", idle)
		}
	}
	return sentence + "."
}

func (b *builder) mutantCounts() string {
	m := b.Mutation
	if m == nil {
		return ""
	}
	return fmt.Sprintf("%s in %.1fs: %d caught, %d missed, %d unviable, %d timed out.", Plural(len(m.Mutants), "mutant"), m.Elapsed.Seconds(),
		m.Count(mutate.Caught), m.Count(mutate.Missed), m.Count(mutate.Unviable), m.Count(mutate.TimedOut))
}

// notes has what a reader must know beside the counts, even of a pass.
func (b *builder) notes() []string {
	var notes []string
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	d := b.doc
	if e := b.Exploration; e != nil {
		note("Covered every ordering up to length %d, with no during or fail.", len(e.Orderings))
	}
	for _, c := range d.where(func(c *check) bool { return c.Kind == commandKind && c.Status == Interrupted }) {
		note("Interrupted: %s.", c.Message)
	}
	if b.Campaign != nil && b.Campaign.Abandoned {
		note("%s", abandoned)
	}
	if len(b.Findings) > 0 {
		var files []string
		for _, finding := range b.Findings {
			files = append(files, finding.Result.Trace.File.Path)
		}
		note("Saved %s.", strings.Join(files, ", "))
	}
	if d.BaseError != "" {
		first, _, _ := strings.Cut(d.BaseError, "\n")
		note("Nothing was compared with the base, which does not block this checkout: %s", first)
	}
	if d.Code != nil {
		note("%s", d.Code.Sentence())
	}
	notes = slices.Concat(notes, changeSentences("Your catalog", d.Catalog), changeSentences("Since the base, the catalog", d.SinceBase))
	if known := d.gapNames(interp.Known); len(known) == 1 {
		note("The known gap %s showed; \"fzfa-trace contracts\" says what users suffer.", known[0])
	} else if len(known) > 1 {
		note("%s showed; \"fzfa-trace contracts\" says what users suffer.", Plural(len(known), "known gap"))
	}
	if resolved := d.gapNames(interp.Resolved); len(resolved) > 0 {
		note("RESOLVED: %s. Until \"%s\" retires a gap in your catalog, its bug can come back and pass.", strings.Join(resolved, ", "), b.updateLine(resolved))
	}
	if len(b.Unproven) > 0 && !b.Strict {
		note("No defect shows that these oracles can fail: %s.", strings.Join(b.Unproven, ", "))
	}
	if len(b.idle) > 0 {
		note("These oracles of yours never applied here: %s.", strings.Join(b.idle, ", "))
	}
	for _, omission := range b.LeftOut {
		note("Left out %s.", omission.What)
	}
	return notes
}
