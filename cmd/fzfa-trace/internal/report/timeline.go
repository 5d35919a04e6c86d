package report

import (
	"slices"
	"strconv"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// timeline is one order of a trace. Its steps are in the order in which they begin.
type timeline struct {
	// Name is quoted as in the header, so that raw bytes survive.
	Name      string    `json:"name"`
	Comment   string    `json:"comment,omitempty"`
	Model     string    `json:"model"`
	Contracts []string  `json:"contracts,omitempty"`
	Place     *place    `json:"place,omitempty"`
	Orders    int       `json:"orders"`
	Steps     []*moment `json:"steps"`
	Arrows    []arrow   `json:"arrows,omitempty"`
}

// moment is one step of a timeline, or its start or teardown.
type moment struct {
	Text      string            `json:"text"`
	Place     *place            `json:"place,omitempty"`
	Lane      models.Lane       `json:"lane,omitempty"`
	Depth     int               `json:"depth,omitempty"`
	Inside    models.Seam       `json:"inside,omitempty"`
	Compared  bool              `json:"compared"`
	Stale     bool              `json:"stale,omitempty"`
	Orderings []models.Ordering `json:"events,omitempty"`
	Changes   []change          `json:"changes,omitempty"`
	Gaps      []gapMark         `json:"gaps,omitempty"`
	Failure   *fault            `json:"failure,omitempty"`

	frame int
	// Changed is Changes, shortened for a person.
	Changed []string `json:"-"`
}

type change struct {
	Field string `json:"field"`
	Value string `json:"value"`
}

type gapMark struct {
	Name        string       `json:"name"`
	Contract    string       `json:"contract"`
	Resolved    bool         `json:"resolved"`
	Differences []difference `json:"differences,omitempty"`
	Mismatches  []Mismatch   `json:"-"`
}

type difference struct {
	Field    string `json:"field"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
}

// fault is all that is wrong at one step.
type fault struct {
	Message     string       `json:"message"`
	Expect      string       `json:"expect,omitempty"`
	InModel     bool         `json:"in_model"`
	Oracles     []string     `json:"oracles,omitempty"`
	Differences []difference `json:"differences,omitempty"`
	// Output has the broken asserts and what a crash left, a line each.
	Output     []string   `json:"output,omitempty"`
	Mismatches []Mismatch `json:"-"`
}

func isStale(event models.Ordering) bool { return strings.HasPrefix(string(event), "stale-") }

func newTimeline(result *interp.Result) (*timeline, error) {
	trace, plan := result.Trace, result.Plan
	t := &timeline{
		Name: strconv.Quote(trace.Name), Comment: trace.Comment, Model: trace.Model.Name, Place: placeOf(trace.Range), Orders: result.Orders,
	}
	for _, mention := range trace.Contracts {
		t.Contracts = append(t.Contracts, mention.Name)
	}
	if err := follow(plan, t); err != nil {
		return nil, err
	}
	byFrame := make([]*moment, len(plan.Frames))
	for _, m := range t.Steps {
		byFrame[m.frame] = m
		m.describe(result)
	}
	for _, hit := range result.Gaps {
		m := byFrame[hit.Frame]
		m.Gaps = append(m.Gaps, gapMark{hit.Gap.Name, hit.Gap.Contract.ID, hit.Resolved, spell(hit.Differences), Mismatches(hit.Differences)})
	}
	if result.Failure != nil {
		byFrame[result.Failure.Frame].Failure = newFault(result)
	}
	return t, nil
}

func (m *moment) describe(result *interp.Result) {
	plan := result.Plan
	frame := &plan.Frames[m.frame]
	m.Text, m.Stale = plan.Heading(m.frame), slices.ContainsFunc(m.Orderings, isStale)
	m.Compared = len(result.Missing) == 0 && (result.Failure == nil || m.frame <= result.Failure.Frame)
	if frame.Step != nil && frame.Step.Origin != nil {
		m.Place = placeOf(frame.Step.Origin.Range)
	}
	// The nesting of steps shows this field already.
	m.Changed = slices.DeleteFunc(Changed(plan, m.frame), func(line string) bool { return strings.HasPrefix(line, "inside ") })
	for _, c := range frame.Changes {
		if field := plan.Trace.Model.Fields[c.Field]; !field.Fact {
			m.Changes = append(m.Changes, change{field.Name, c.Value.String()})
		}
	}
}

// Idle reports whether this is a start or a teardown with nothing wrong, which a reader can do without.
func (m *moment) Idle() bool { return m.Lane == "" && m.Failure == nil && len(m.Gaps) == 0 }

// Rows returns the steps that a reader needs.
func (t *timeline) Rows() []*moment { return slices.DeleteFunc(slices.Clone(t.Steps), (*moment).Idle) }

// Line is the number of the step's line, or empty.
func (m *moment) Line() string {
	if m.Place == nil {
		return ""
	}
	return strconv.Itoa(m.Place.Line)
}

// Marks names the stale work and the known gaps at this step.
func (m *moment) Marks() []string {
	var marks []string
	if m.Stale {
		marks = append(marks, "stale")
	}
	for _, gap := range m.Gaps {
		marks = append(marks, gap.Label())
	}
	return marks
}

// Label says whether the gap showed.
func (g gapMark) Label() string {
	if g.Resolved {
		return "resolved gap " + g.Name
	}
	return "known gap " + g.Name
}

func spell(differences []interp.Difference) []difference {
	var spelled []difference
	for _, d := range differences {
		spelled = append(spelled, difference{d.Field, d.Expected.String(), d.Actual.String()})
	}
	return spelled
}

func newFault(result *interp.Result) *fault {
	failure := result.Failure
	f := &fault{
		Message: headline(result), Expect: expectText(result.Trace, failure.Step), InModel: failure.InModel,
		Differences: spell(failure.Differences), Mismatches: Mismatches(failure.Differences),
	}
	for _, oracle := range failure.Oracles() {
		f.Oracles = append(f.Oracles, oracle.Name)
	}
	for _, broken := range failure.Asserts {
		f.Output = append(f.Output, broken.Oracle.Name+" asserts: "+broken.Message)
	}
	if crash := failure.Crash; crash != nil {
		for line := range strings.Lines(strings.TrimSuffix(crash.Text, "\n") + "\n" + crash.Backtrace) {
			f.Output = append(f.Output, strings.TrimSuffix(line, "\n"))
		}
	}
	return f
}

func expectText(trace *dsl.Trace, step *dsl.Step) string {
	if step == nil || step.Expect == nil {
		return ""
	}
	return step.Text(trace.Model)
}

// Whose names where the values beside the expected ones come from.
func (f *fault) Whose() string {
	if f.InModel {
		return "model"
	}
	return "actual"
}

func (f *fault) lines() []string {
	var lines []string
	for _, mismatch := range f.Mismatches {
		lines = append(lines, mismatch.Path+": expected "+mismatch.Expected+", "+f.Whose()+" "+mismatch.Actual)
	}
	return append(lines, f.Output...)
}
