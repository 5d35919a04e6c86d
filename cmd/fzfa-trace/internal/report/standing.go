package report

import (
	"maps"
	"slices"
	"strings"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/qualify"
)

// standing is one row of the contract table.
type standing struct {
	ID     string   `json:"id"`
	Title  string   `json:"title"`
	Status string   `json:"status"`
	Gaps   []string `json:"gaps,omitempty"`
	Notes  []string `json:"notes,omitempty"`

	failing, holding int
}

// What traces alone can show of a contract. The statuses of a qualification are stronger.
const (
	failing   = "failing"
	knownGap  = "known gap"
	held      = "held"
	modelOnly = "model only"
	notShown  = "not shown"
)

// Tone is the status of a check whose colour the row shares.
func (s *standing) Tone() interp.Status {
	switch s.Status {
	case failing:
		return interp.Failed
	case held, string(qualify.Qualified):
		return interp.Passed
	case knownGap, string(qualify.KnownGap), string(qualify.Partial):
		return interp.Known
	default:
		return interp.Skipped
	}
}

// Remarks puts the gaps and the notes in sentences.
func (s *standing) Remarks() []string {
	if len(s.Gaps) == 0 {
		return s.Notes
	}
	return append([]string{"Known gaps: " + strings.Join(s.Gaps, ", ") + "."}, s.Notes...)
}

func (s *standing) showed(gap *catalog.Gap) {
	if !slices.Contains(s.Gaps, gap.Name) {
		s.Gaps = append(s.Gaps, gap.Name)
	}
}

// standingTable gathers standings by contract id, since traces may have different catalogs.
type standingTable map[string]*standing

func (l standingTable) of(contract *catalog.Contract) *standing {
	if l[contract.ID] == nil {
		l[contract.ID] = &standing{ID: contract.ID, Title: contract.Title}
	}
	return l[contract.ID]
}

// standings gives every contract for run and qualify, and for a search those that it found broken.
func standings(r *Report, d *document) []*standing {
	l := standingTable{}
	if r.Qualification != nil {
		l.addQualification(r.Qualification)
	} else {
		l.addTraces(r, d)
	}
	rows := []*standing{}
	for _, id := range slices.Sorted(maps.Keys(l)) {
		rows = append(rows, l[id])
	}
	return rows
}

func (l standingTable) addQualification(q *qualify.Outcome) {
	for _, outcome := range q.Contracts {
		s := l.of(outcome.Contract)
		s.Status, s.Notes = string(outcome.Status), outcome.Open
		for _, gap := range outcome.Gaps {
			s.showed(gap)
		}
	}
}

func (l standingTable) addTraces(r *Report, d *document) {
	for _, result := range r.Results {
		for _, contract := range result.Catalog.Contracts {
			l.of(contract)
		}
	}
	for _, c := range d.where(func(c *check) bool { return c.result != nil }) {
		l.addResult(c.result)
	}
	if r.Campaign != nil {
		for _, tally := range r.Campaign.Tallies {
			for _, gap := range r.Catalog.Gaps {
				if tally.Known[gap] > 0 {
					l.of(gap.Contract).showed(gap)
				}
			}
		}
	}
	for _, s := range l {
		s.settle(r.Subject != "")
	}
}

func (l standingTable) addResult(result *interp.Result) {
	gapped := map[*catalog.Contract]bool{}
	for _, hit := range result.Gaps {
		if !hit.Resolved {
			gapped[hit.Gap.Contract] = true
			l.of(hit.Gap.Contract).showed(hit.Gap)
		}
	}
	switch failure := result.Failure; {
	// An expect that contradicts the model says nothing of the subject.
	case failure != nil && !failure.InModel:
		for _, contract := range failure.Contracts(result.Catalog, result.Trace) {
			l.of(contract).failing++
		}
	case result.Status != interp.Failed && result.Status != interp.Skipped:
		for _, mention := range result.Trace.Contracts {
			if contract := result.Catalog.Contract(mention.Name); !gapped[contract] {
				l.of(contract).holding++
			}
		}
	}
}

func (s *standing) settle(exercised bool) {
	switch {
	case s.failing > 0:
		s.Status, s.Notes = failing, []string{"Fails in " + Plural(s.failing, "trace") + "."}
	case len(s.Gaps) > 0:
		s.Status = knownGap
	case s.holding == 0:
		s.Status = notShown
	case exercised:
		s.Status = held
	default:
		s.Status = modelOnly
	}
	if s.holding > 0 {
		s.Notes = append(s.Notes, "Holds in "+Plural(s.holding, "trace")+".")
	}
}
