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
	var out strings.Builder
	if _, err := report.Write(&out, passesThenFailures(t, 200, 1), "markdown", true); err != nil {
		t.Fatal(err)
	}
	inOrder := regexp.MustCompile(`(?s)<details open><summary>❌.*\| FZFA-C01 \|.*<details><summary>✅.*leaves out its last \d+ sections`)
	if out.Len() > 1<<20 || !inOrder.MatchString(out.String()) {
		t.Errorf("%d bytes, starting:\n%.400s", out.Len(), out.String())
	}
}

func TestPageLeadsWithCausesAndLoadsNothing(t *testing.T) {
	out := write(t, passesThenFailures(t, 1, 2), "html")
	inOrder := `(?s)default-src 'none'.*<h2>Causes.*href="#FZFA-C01".*href="#check-1".*<details class="check fail" open>.*stale differs" data-line="6".*` +
		`<td class="expected">\[\]</td><td class="actual">\[&#34;alpha&#34;\]</td>.*class="wire stale" style="grid-row:1/3;--l:0;--o:0;--i:2;.*` +
		`class="legend.*<details class="check fail">.*id="FZFA-C01".*<details class="check pass">`
	if !regexp.MustCompile(inOrder).MatchString(out) || strings.Count(out, " open>") != 1 {
		t.Errorf("the page does not match %s, with one trace open", inOrder)
	}
	if found := regexp.MustCompile(`<script|<link|src=|href="[^#]|url\(|@import|ZgotmplZ`).FindString(out); found != "" {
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
