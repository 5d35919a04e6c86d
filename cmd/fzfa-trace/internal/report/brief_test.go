package report_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
)

func TestGreenIsAFewLines(t *testing.T) {
	r := passesThenFailures(t, 300, 0)
	r.Results = append(r.Results, run(t, "b.trace", meetsGap, showsGap, false).Results...)
	want := `fzfa-trace run passed.
301 traces: 300 passed, 0 failed, 1 known.
Your catalog added: known_gap counts-twice.
The known gap counts-twice showed; "fzfa-trace contracts" says what users suffer.
Tested a mimic.
`
	if diff := cmp.Diff(want, write(t, r, "text")); diff != "" {
		t.Error(diff)
	}
	if out := write(t, r, "github"); strings.Count(out, "\n") != 1 {
		t.Errorf("wants one annotation:\n%s", out)
	}
	if size := len(write(t, r, "markdown")); size > 8000 {
		t.Errorf("the Markdown has %d bytes", size)
	}
}

func TestRedIsOneEntryForEachCause(t *testing.T) {
	hangs := mimic{spoil: func(_ *interp.Plan, seen *interp.Observation) {
		seen.Frames, seen.Crash = nil, &interp.Crash{Kind: interp.Hung}
	}}
	r := run(t, "a.trace", lateAnswer+"expect total 7\n", nil, false)
	longer := strings.Replace(lateAnswer, "deliver old", "fetch \"ab\"\ndeliver old", 1)
	r.Results = append(r.Results, run(t, "longer.trace", longer, publishesLateAt(4), false).Results...)
	r.Results = append(r.Results, run(t, "short.trace", lateAnswer, publishesLate, false).Results...)
	r.Results = append(r.Results, run(t, "hang.trace", lateAnswer, hangs, false).Results...)

	var groups [][]int
	for _, cause := range decode(t, write(t, r, "json")).Causes {
		groups = append(groups, cause.Checks)
	}
	if diff := cmp.Diff([][]int{{3}, {2, 1}, {0}}, groups); diff != "" {
		t.Errorf("wants the hang, the contract with its shortest trace first, and the expect:\n%s", diff)
	}
	for _, format := range []string{"text", "github", "markdown"} {
		got := readers[format](t, write(t, r, format))
		for _, want := range []string{"FZFA-C01 promises: Once a newer", "It also fails 1 other trace.", "fzfa-trace run short.trace:1"} {
			if !strings.Contains(got.text, want) || got.failures != 3 || strings.Contains(got.text, "longer.trace") {
				t.Errorf("%s: wants %q, in 3 entries:\n%s", format, want, got.text)
			}
		}
	}
}

func TestEveryFormatNamesWhatTheCatalogChanged(t *testing.T) {
	r := run(t, "a.trace", lateAnswer, mimic{}, false)
	own := *r.Catalog
	own.Changes = []catalog.Change{{How: catalog.Disabled, Kind: "oracle", Name: "leaks", Reason: "we like them"}, {How: catalog.Retired, Kind: "known_gap", Name: "old"}}
	r.Results[0].Catalog, r.SinceBase = &own, []catalog.Change{{How: catalog.Removed, Kind: "oracle", Name: "mine"}}
	for format, read := range readers {
		for _, want := range []string{"Your catalog disabled: oracle leaks (we like them).", "Your catalog retired: known_gap old.", "the catalog removed: oracle mine."} {
			if !strings.Contains(read(t, write(t, r, format)).text, want) {
				t.Errorf("%s does not say %q", format, want)
			}
		}
	}
}

// manyCauses fails in so many ways, and has as many items in every list of the report.
func manyCauses(t *testing.T, count int) *report.Report {
	t.Helper()
	noisy := mimic{spoil: func(_ *interp.Plan, seen *interp.Observation) {
		seen.Frames, seen.Crash = nil, &interp.Crash{Kind: interp.Hung, Text: strings.Repeat("noise\n", count)}
	}}
	r := run(t, "first.trace", lateAnswer, noisy, false)
	r.Base, r.BaseSubject, r.Reach = run(t, "first.trace", lateAnswer, mimic{}, false).Results, "a base", &mutate.Reach{Functions: count}
	passes, fails := run(t, "b.trace", lateAnswer, mimic{}, false).Results[0], run(t, "b.trace", lateAnswer, publishesLate, false).Results[0]
	for i := range count {
		name := fmt.Sprintf("cause-%d.trace", i)
		skipped := *passes
		skipped.Status, skipped.Missing = interp.Skipped, []string{fmt.Sprint("program:p", i)}
		r.Results = append(r.Results, run(t, name, lateAnswer+"expect total 7\n", nil, false).Results[0], passes, &skipped)
		r.Base = append(r.Base, passes, fails, passes)
		spot := mutate.Spot{File: "fzfa.el", Line: i + 1, Message: "never called"}
		r.Reach.Unreached, r.Reach.Others = append(r.Reach.Unreached, spot), append(r.Reach.Others, spot)
	}
	return r
}

func TestTextIsBoundedHoweverMuchFails(t *testing.T) {
	for _, count := range []int{1, 2, 3, 5, 8, 13, 100} {
		r := manyCauses(t, count)
		out := write(t, r, "text")
		if lines := strings.Count(out, "\n"); lines > 60 || !strings.HasPrefix(out, "broken   first.trace") {
			t.Errorf("%d causes take %d lines:\n%s", count, lines, out)
		}
		for _, want := range []string{"> noise", "run first.trace:1", "cause-0.trace", "NOT TESTED", "\nfixed ", "NOT REACHED", "NOT MEASURED", "\nTested "} {
			if !strings.Contains(out, want) {
				t.Errorf("%d causes: wants %q:\n%s", count, want, out)
			}
		}
		var all strings.Builder
		if _, err := report.Write(&all, r, "text", true); err != nil || strings.Count(all.String(), "repeat with: ") != count+1 {
			t.Errorf("-v does not give all %d causes in full: %v", count+1, err)
		}
	}
}

func TestSeverityOrdersTheCauses(t *testing.T) {
	for severity, first := range map[catalog.Severity]string{catalog.Low: "rule.trace", 0: "rule.trace", catalog.High: "gap.trace"} {
		r := run(t, "gap.trace", meetsGap, showsGap, true)
		gap := *r.Results[0].Failure.Gap
		gap.Severity, r.Results[0].Failure.Gap = severity, &gap
		r.Results = append(r.Results, run(t, "rule.trace", lateAnswer, publishesLate, true).Results...)
		r.Results = append(r.Results, run(t, "expect.trace", lateAnswer+"expect total 7\n", nil, true).Results...)
		out := write(t, r, "text")
		last := strings.Index(out, "gap.trace") > strings.Index(out, "expect.trace")
		if !strings.HasPrefix(out, "FAIL     "+first) || last != (severity == catalog.Low) {
			t.Errorf("a gap of severity %d is out of place:\n%s", severity, out)
		}
	}
}

func TestHarmIsThatOfTheContractNamed(t *testing.T) {
	r := run(t, "a.trace", lateAnswer, publishesLate, false)
	failure := r.Results[0].Failure
	own := failure.Asserts[0].Message
	failure.Asserts = slices.Insert(failure.Asserts, 0, interp.BrokenAssert{Oracle: &catalog.Oracle{Name: "other"}, Message: "Another harm."})
	if out := write(t, r, "text"); !strings.Contains(out, "For a user: "+own) {
		t.Errorf("wants %q:\n%s", own, out)
	}
}
