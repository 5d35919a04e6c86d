package report_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
)

// passesThenFailures returns a report of so many long traces that pass, then so many that fail.
func passesThenFailures(t *testing.T, passes, failures int) *report.Report {
	long := lateAnswer + strings.Repeat(`deliver old ["`+strings.Repeat("x", 300)+`"]`+"\n", 20)
	r := run(t, "a.trace", long, mimic{}, false)
	r.Results = append(slices.Repeat(r.Results, passes), slices.Repeat(run(t, "a.trace", long, publishesLate, false).Results, failures)...)
	return r
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	for _, c := range []struct {
		passes, failures int
		leavesOut        string
	}{
		{2, 1, ""},
		{200, 1, `leaves out \d+ checks that passed\.`},
		{2, 200, `leaves out 2 checks that passed, and the steps of \d+ checks\.`},
		{2, 4000, `leaves out 2 checks that passed, and the steps of [\d,]+ checks, and [\d,]+ checks that did not pass\.`},
	} {
		out := write(t, passesThenFailures(t, c.passes, c.failures), "markdown")
		if len(out) > 1<<20 || !regexp.MustCompile(c.leavesOut).MatchString(out) || strings.Contains(out, "summary leaves out") != (c.leavesOut != "") {
			t.Errorf("%v: %d bytes, starting:\n%.400s", c, len(out), out)
		}
		if named := strings.Count(out, "<details open><summary>❌"); c.failures <= 200 && named != c.failures {
			t.Errorf("%v: names %d failures", c, named)
		}
		if !strings.Contains(out, "| FZFA-C01 |") || strings.Contains(out, "<details open><summary>✅") {
			t.Errorf("%v: wants the contracts, and passing traces collapsed", c)
		}
	}
}

func TestPageLeadsWithOpenFailuresAndLoadsNothing(t *testing.T) {
	out := write(t, passesThenFailures(t, 1, 1), "html")
	inOrder := `(?s)default-src 'none'.*<details class="check fail" open>.*stale differs" data-line="6".*` +
		`<td class="expected">\[\]</td><td class="actual">\[&#34;alpha&#34;\]</td>.*class="wire stale" style="grid-row:1/3;--l:0;--o:0;--i:2;.*` +
		`class="contracts".*<details class="check pass">`
	if !regexp.MustCompile(inOrder).MatchString(out) {
		t.Errorf("the page does not match %s", inOrder)
	}
	if found := regexp.MustCompile(`<script|<link|src=|href=|url\(|@import|ZgotmplZ`).FindString(out); found != "" {
		t.Errorf("the page has %s", found)
	}
}

func TestEveryJSONFieldIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/reports.md")
	if err != nil {
		t.Fatal(err)
	}
	files, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		source, _ := os.ReadFile(file.Name())
		for _, tag := range regexp.MustCompile("`json:\"(\\w+)").FindAllStringSubmatch(string(source), -1) {
			if !strings.Contains(string(manual), "`"+tag[1]+"`") {
				t.Errorf("docs/reports.md does not describe %s", tag[1])
			}
		}
	}
}
