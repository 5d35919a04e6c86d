package report

import (
	"fmt"
	"strings"

	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

// searchCounts is what a campaign or an exploration did with one model.
type searchCounts struct {
	// Seed is a string, since many readers of JSON round a 64-bit number.
	Seed      uint64                  `json:"seed,string"`
	MaxSteps  int                     `json:"max_steps"`
	Cases     int                     `json:"cases"`
	Steps     int                     `json:"steps"`
	Skipped   int                     `json:"skipped"`
	Live      int                     `json:"live,omitempty"`
	Seconds   float64                 `json:"seconds"`
	Events    map[models.Ordering]int `json:"events"`
	Orderings []int                   `json:"orderings,omitempty"`
}

func (b *builder) findings() {
	for _, finding := range b.Findings {
		c := b.trace(findingKind, finding.Result)
		c.Flaky, c.Notes = finding.Flaky, append(c.Notes, finding.history()+".")
		b.keep(c)
	}
}

// history says how often a finding was met, and what became of its first case.
func (f Finding) history() string {
	fate := fmt.Sprintf("shrunk from %s to %d", Plural(f.Length, "step"), search.Length(f.Trial.Plan))
	if f.Flaky {
		fate = "which is flaky: it did not fail in the same way in a fresh Emacs"
	}
	return fmt.Sprintf("%s; the first is case %d, %s", Plural(f.Count, "case"), f.Case, fate)
}

func (b *builder) campaign() {
	if b.Campaign != nil {
		b.search(b.Campaign)
	}
	b.defects(b.SelfTest)
	status := interp.Skipped
	if b.Strict {
		status = interp.Failed
	}
	for _, oracle := range b.Unproven {
		b.add(oracleKind, oracle, status, "no defect names this oracle, so nothing shows that it can fail")
	}
	b.unwatched(b.Unwatched)
}

const abandoned = "Stopped early, because the subject hung or killed Emacs."

// search adds a check for each model.
func (b *builder) search(summary *search.Summary) {
	if summary.Interrupted {
		b.add(commandKind, b.Command, Interrupted, "this report covers only the cases that were done")
	}
	for _, tally := range summary.Tallies {
		c := b.add(campaignKind, tally.Model.Name, interp.Passed, Plural(tally.Cases, "case")+", "+Plural(tally.Steps, "step"))
		switch {
		case len(tally.Findings) > 0:
			c.Status, c.explained = interp.Failed, len(b.Findings) > 0
			c.Message += ": " + Plural(len(tally.Findings), "distinct failure")
		case summary.Interrupted:
			c.Status = Interrupted
		case tally.Skipped+len(tally.MissingFields) > 0 || summary.Abandoned:
			c.Status = interp.Skipped
		case tally.Cases == 0:
			c.Status = interp.Skipped
			b.untested(c, "no case was replayed", "")
		}
		b.ran = b.ran || tally.Cases > 0
		b.lacks(c, tally.Missing)
		b.lacksFields(c, tally.Model, tally.MissingFields)
		b.describeTally(c, summary, tally)
		b.gaps(tally)
		if tally.LeftOut > 0 {
			b.LeftOut = append(b.LeftOut, Wanting(Plural(tally.LeftOut, tally.Model.Name+" case"), tally.Extras[0]))
		}
	}
}

func (b *builder) describeTally(c *check, summary *search.Summary, tally *search.Tally) {
	c.Search = &searchCounts{
		Seed: summary.Seed, MaxSteps: summary.Steps, Cases: tally.Cases, Steps: tally.Steps, Skipped: tally.Skipped, Live: tally.Live.Ran,
		Seconds: summary.Elapsed.Seconds(), Events: map[models.Ordering]int{},
	}
	if e := b.Exploration; e != nil {
		c.Search.Orderings = e.Orderings
		c.Notes = append(c.Notes, fmt.Sprintf("Covered in full up to length %d, with no during or fail: %s.", len(e.Orderings), strings.Join(e.Alphabet(), "; ")))
		for i, count := range e.Orderings {
			c.Notes = append(c.Notes, fmt.Sprintf("%s of length %d.", Plural(count, "ordering"), i+1))
		}
	} else {
		c.Message += fmt.Sprintf(" (seed %d)", summary.Seed)
	}
	if summary.Abandoned {
		c.Notes = append(c.Notes, abandoned)
	}
	if tally.Skipped > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("Skipped %s: %s.", Plural(tally.Skipped, "case"), lacking(tally.Missing...)))
	}
	if len(tally.MissingFields) > 0 {
		c.Notes = append(c.Notes, missingNote(tally.MissingFields))
	}
	for _, event := range tally.Model.Orderings {
		c.Search.Events[event] = tally.Orderings[event]
	}
}

func (b *builder) gaps(tally *search.Tally) {
	for _, gap := range b.Catalog.Gaps {
		status, count := interp.Known, tally.Known[gap]
		if count == 0 {
			status, count = interp.Resolved, tally.Resolved[gap]
		}
		if count > 0 {
			message := gapMessage(&interp.GapHit{Gap: gap, Resolved: status == interp.Resolved})
			c := b.add(gapKind, tally.Model.Name+" "+gap.Name, status, message+", at "+Plural(count, "step"))
			b.metGap(c, gap, status == interp.Resolved)
		}
	}
}

func (b *builder) unwatched(fields []string) {
	for _, field := range fields {
		b.add(fieldKind, field, interp.Failed, "no oracle compares this field. Name it in one, or give it private = true if only expect lines read it")
	}
}
