package search

import (
	"maps"
	"slices"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// Tally is what a search did with one model.
type Tally struct {
	Model *models.Model
	// Cases and Steps count what was replayed.
	Cases, Steps int
	Live         interp.LiveCounts
	// Skipped counts the cases that needed something in Missing, which the subject lacks.
	Skipped int
	Missing []string
	// MissingFields names the fields that the subject cannot show.
	MissingFields []string
	// Orderings counts how often each of the model's events was reached.
	Orderings map[models.Ordering]int
	// Known and Resolved count the steps at which each gap showed, and did not.
	Known, Resolved map[*catalog.Gap]int
	// LeftOut counts the cases that needed one of Extras, which nobody has supplied.
	LeftOut int
	Extras  []string
	// Applied has the oracles that judged anything.
	Applied map[*catalog.Oracle]bool
	// Findings has one entry for each cause of failure, by first case.
	Findings []*Finding
}

// Finding is a group of failures with one cause.
type Finding struct {
	Cause interp.Cause
	// Case is the lowest that failed, and Count how many did.
	Case, Count int
	// Trial is that case, until Confirm shrinks it. Length is how long it was before.
	Trial  interp.Trial
	Length int
	// Flaky is true if the case did not fail in the same way in a fresh Emacs.
	Flaky bool
}

func newTally(model *models.Model) *Tally {
	return &Tally{Model: model, Orderings: map[models.Ordering]int{}, Known: map[*catalog.Gap]int{}, Resolved: map[*catalog.Gap]int{}, Applied: map[*catalog.Oracle]bool{}}
}

// CountOrderings adds the events that a plan reaches to counts.
func CountOrderings(counts map[models.Ordering]int, plan *interp.Plan) {
	for i := range plan.Frames {
		for _, event := range plan.Frames[i].Orderings {
			counts[event]++
		}
	}
}

func (t *Tally) add(number int, trial interp.Trial) {
	t.Cases++
	t.Live.Add(trial)
	t.Steps += trial.Plan.StepCount()
	CountOrderings(t.Orderings, trial.Plan)
	trial.CountGaps(t.Known, t.Resolved)
	for _, failure := range trial.Failures() {
		trial.Failure, trial.Others = failure, nil
		t.file(&Finding{Cause: failure.Causes()[0], Case: number, Count: 1, Trial: trial, Length: Length(trial.Plan)})
	}
}

func (t *Tally) skip(missing []string) {
	if extras := models.Extras(missing); len(extras) > 0 {
		t.LeftOut, t.Extras = t.LeftOut+1, union(t.Extras, extras)
		return
	}
	t.Skipped++
	t.Missing = union(t.Missing, missing)
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(append(a, b...))))
}

func (t *Tally) file(found *Finding) {
	at := slices.IndexFunc(t.Findings, func(f *Finding) bool { return f.Cause == found.Cause })
	switch {
	case at < 0:
		t.Findings = append(t.Findings, found)
	case found.Case < t.Findings[at].Case:
		found.Count += t.Findings[at].Count
		t.Findings[at] = found
	default:
		t.Findings[at].Count += found.Count
	}
}

func (t *Tally) merge(other *Tally) {
	t.Cases, t.Steps, t.Skipped = t.Cases+other.Cases, t.Steps+other.Steps, t.Skipped+other.Skipped
	t.Missing, t.MissingFields = union(t.Missing, other.Missing), union(t.MissingFields, other.MissingFields)
	t.Live.Merge(other.Live)
	addCounts(t.Orderings, other.Orderings)
	t.LeftOut, t.Extras = t.LeftOut+other.LeftOut, union(t.Extras, other.Extras)
	maps.Copy(t.Applied, other.Applied)
	addCounts(t.Known, other.Known)
	addCounts(t.Resolved, other.Resolved)
	for _, found := range other.Findings {
		t.file(found)
	}
	slices.SortFunc(t.Findings, func(a, b *Finding) int { return a.Case - b.Case })
}

func addCounts[K comparable](to, from map[K]int) {
	for key, count := range from {
		to[key] += count
	}
}
