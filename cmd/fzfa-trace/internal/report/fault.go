package report

import (
	"slices"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
)

type gapMark struct {
	Name        string       `json:"name"`
	Contract    string       `json:"contract"`
	Resolved    bool         `json:"resolved"`
	Differences []difference `json:"differences,omitempty"`
	Output      []string     `json:"output,omitempty"`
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
	// Output has the broken rules and what a crash left, a line each.
	Output     []string   `json:"output,omitempty"`
	Mismatches []Mismatch `json:"-"`
}

func newGapMark(hit interp.GapHit) gapMark {
	return gapMark{hit.Gap.Name, hit.Gap.Contract.ID, hit.Resolved, spell(hit.Differences), brokenRules(hit.Asserts), Mismatches(hit.Differences)}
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

// brokenRules gives each rule's message, and under it the values that the rule shows.
func brokenRules(rules []interp.BrokenAssert) []string {
	var lines []string
	for _, rule := range rules {
		lines = append(lines, rule.Oracle.Name+": "+oneLine(rule.Message))
		for _, field := range rule.Shown {
			lines = append(lines, "  "+field.Key+" "+field.Value.String())
		}
	}
	return lines
}

func newFault(result *interp.Result) *fault {
	failure := result.Failure
	f := &fault{
		Message: headline(result), Expect: expectText(result.Trace, failure.Step), InModel: failure.InModel,
		Differences: spell(failure.Differences), Mismatches: Mismatches(failure.Differences), Output: brokenRules(failure.Asserts),
	}
	for _, oracle := range failure.Oracles() {
		f.Oracles = append(f.Oracles, oracle.Name)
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
	return slices.Concat(lines, clipped(f.Output))
}

func clipped(lines []string) []string {
	short := make([]string, len(lines))
	for i, line := range lines {
		short[i] = Clip(line)
	}
	return short
}
