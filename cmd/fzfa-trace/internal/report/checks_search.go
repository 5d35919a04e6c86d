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
	Seconds   float64                 `json:"seconds"`
	Events    map[models.Ordering]int `json:"events"`
	Orderings []int                   `json:"orderings,omitempty"`
}

func (w *walk) findings() {
	for _, finding := range w.Findings {
		c := w.trace(findingKind, finding.Result)
		c.Notes = append(c.Notes, finding.history()+".")
		w.checks = append(w.checks, c)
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

func (w *walk) campaign() {
	if w.Campaign != nil {
		w.search(w.Campaign, w.skippedOrStrict())
	}
	w.defects(w.SelfTest)
	for _, oracle := range w.Unproven {
		w.add(oracleKind, oracle, w.skippedOrStrict(), "no defect names this oracle, so nothing shows that it can fail")
	}
	w.unwatched(w.Unwatched)
}

// search adds a check for each model. One that could not be tested in full gets the status incomplete.
func (w *walk) search(summary *search.Summary, incomplete interp.Status) {
	if summary.Interrupted {
		w.add(commandKind, w.Command, interrupted, "this report covers only the cases that were done")
	}
	for _, tally := range summary.Tallies {
		c := w.add(campaignKind, tally.Model.Name, interp.Passed, Plural(tally.Cases, "case")+", "+Plural(tally.Steps, "step"))
		switch lacks := tally.Skipped+len(tally.MissingFields) > 0; {
		case len(tally.Findings) > 0:
			c.Status, c.Message = interp.Failed, c.Message+": "+Plural(len(tally.Findings), "distinct failure")
		case lacks && incomplete == interp.Failed:
			c.Status = interp.Failed
		case summary.Interrupted:
			c.Status = interrupted
		case lacks || summary.Abandoned || tally.Cases == 0:
			c.Status = interp.Skipped
		}
		w.describeTally(c, summary, tally)
		w.gaps(tally)
	}
}

func (w *walk) describeTally(c *check, summary *search.Summary, tally *search.Tally) {
	c.Search = &searchCounts{
		Seed: summary.Seed, MaxSteps: summary.Steps, Cases: tally.Cases, Steps: tally.Steps, Skipped: tally.Skipped,
		Seconds: summary.Elapsed.Seconds(), Events: map[models.Ordering]int{},
	}
	if e := w.Exploration; e != nil {
		c.Search.Orderings = e.Orderings
		c.Notes = append(c.Notes, fmt.Sprintf("Covered in full up to length %d, with no during or fail: %s.", len(e.Orderings), strings.Join(e.Alphabet(), "; ")))
	} else {
		c.Message += fmt.Sprintf(" (seed %d)", summary.Seed)
	}
	if summary.Abandoned {
		c.Notes = append(c.Notes, "Stopped early, because the subject hung or killed Emacs.")
	}
	if tally.Skipped > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("Skipped %s: the subject lacks %s.", Plural(tally.Skipped, "case"), strings.Join(tally.Missing, ", ")))
	}
	if len(tally.MissingFields) > 0 {
		c.Notes = append(c.Notes, missingNote(tally.MissingFields))
	}
	for _, event := range tally.Model.Orderings {
		c.Search.Events[event] = tally.Orderings[event]
	}
}

func (w *walk) gaps(tally *search.Tally) {
	for _, gap := range w.Catalog.Gaps {
		status, count := interp.Known, tally.Known[gap]
		if count == 0 {
			status, count = interp.Resolved, tally.Resolved[gap]
		}
		if count > 0 {
			message := gapMessage(&interp.GapHit{Gap: gap, Resolved: status == interp.Resolved})
			w.add(gapKind, tally.Model.Name+" "+gap.Name, status, message+", at "+Plural(count, "step"))
		}
	}
}

func (w *walk) unwatched(fields []string) {
	for _, field := range fields {
		w.add(fieldKind, field, interp.Failed, "no oracle compares this field")
	}
}
