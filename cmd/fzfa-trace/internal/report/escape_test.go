package report_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/models/value"
)

var awkward = []string{
	"</script><script>alert(1)</script>", "</style></code></summary></pre>", "]]>", "<!--", "::error::x", "\n::error::x\r\n", "##[error]x",
	"|", `\|`, `\`, "`", "``a`", "%s", "%0A", "%25", "a,b:c", "\n\n# x", "\x00", "\xff\xfe", "\x1b[31m", "\u202e", "\uffff",
	`"><img src=x>`, "&amp;", "*a* _b_ ~~c~~", "[a](b)", "www.example.com", "a@example.com", "{{.}}", "é漢",
}

// reportWith has the text in every place where a user or a subject can put some.
func reportWith(t *testing.T, text string) *report.Report {
	source := fmt.Sprintf("trace %q\nmodel producer\nfetch \"a\" as a\ndeliver a [%q]\n", "name("+text+")", "candidate("+text+")")
	path := "file(" + text + ").trace"
	r := run(t, path, source, showing(2, "snapshot", value.List(value.Text("actual("+text+")", value.Entry("face", value.Int(1))))), false)
	r.Results = append(r.Results, run(t, path, source, mimic{spoil: func(_ *interp.Plan, seen *interp.Observation) {
		seen.Crash = &interp.Crash{Kind: interp.StrayOutput, Text: "output(" + strings.ReplaceAll(text, "\n", "") + ")"}
	}}, false).Results...)
	r.Subject = "subject(" + text + ")"
	r.Mutation = &mutate.Outcome{Mutants: []*mutate.Mutant{{File: path, Line: 1, Column: 1, Change: "change(" + text + ")", Fate: mutate.Missed}}}
	contract := *r.Catalog.Contracts[0]
	contract.Title = "title(" + text + ")"
	r.Qualification = searchScenarios(t)["qualify clean"].report.Qualification
	r.Qualification.Contracts = []*qualify.ContractOutcome{{Contract: &contract, Status: qualify.Partial, Open: []string{text}}}
	return r
}

func TestTextStaysText(t *testing.T) {
	shapes := map[string][]string{}
	for format, read := range readers {
		shapes[format] = read(t, write(t, reportWith(t, "plain"), format)).shape
	}
	for _, text := range awkward {
		r := reportWith(t, text)
		spelled := strings.TrimSuffix(strconv.Quote(text)[1:], `"`)
		// Outside a value, only what cannot be seen is spelled with a backslash.
		bare := strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(spelled)
		for format, read := range readers {
			out := write(t, r, format)
			got := read(t, out)
			if diff := cmp.Diff(shapes[format], got.shape); diff != "" {
				t.Errorf("%q changes the markup of %s:\n%s", text, format, diff)
			}
			if !utf8.ValidString(out) || strings.ContainsAny(out, "\x00\x1b\r") {
				t.Errorf("%q leaves raw bytes in %s", text, format)
			}
			wants := []string{"candidate(" + spelled, "actual(" + spelled, "name(" + bare, "file(" + bare, "subject(" + bare, "change(" + bare}
			if format == "markdown" || format == "html" {
				wants = append(wants, "title("+bare)
			}
			for _, want := range wants {
				if format != "json" && format != "text" && !strings.Contains(got.text, want+")") {
					t.Errorf("%s does not show %q", format, want+")")
				}
			}
		}
	}
}

func TestJSONLosesNothing(t *testing.T) {
	for _, text := range append(awkward, strings.Repeat("long", 500)) {
		c := decode(t, write(t, reportWith(t, text), "json")).Checks[0]
		step := c.Trace.Steps[2]
		candidates := fmt.Sprintf("[%q]", "candidate("+text+")")
		got := []string{c.Trace.Name, step.Text, step.Changes[0].Value, step.Failure.Differences[0].Expected, step.Failure.Differences[0].Actual}
		want := []string{strconv.Quote("name(" + text + ")"), "deliver a " + candidates, candidates, candidates, fmt.Sprintf("[%q{face: 1}]", "actual("+text+")")}
		if utf8.ValidString(text) {
			got, want = append(got, c.Name, c.Place.File), append(want, "name("+text+")", "file("+text+").trace")
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}
