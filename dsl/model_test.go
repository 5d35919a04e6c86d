package dsl_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
)

// toy has one verb for each shape of parameter list.
var toy = &models.Model{
	Name: "toy",
	Verbs: []*models.Verb{
		{Name: "fetch", Labelled: true, Params: []models.Param{
			{Name: "query", Type: models.Text},
			{Name: "answer", Type: models.Candidates, Keyword: "answering", Optional: true},
		}},
		{Name: "deliver", Params: []models.Param{
			{Name: "label", Type: models.Label, Words: []string{"all"}},
			{Name: "list", Type: models.Candidates},
		}},
		{Name: "run", Params: []models.Param{{Name: "n", Type: models.Number, Words: []string{"all"}, Optional: true}}},
		{Name: "start", Params: []models.Param{{Name: "handle", Type: models.Name}}},
		{Name: "print", Params: []models.Param{
			{Name: "text", Type: models.Scalar},
			{Name: "from", Keyword: "from", Words: []string{"owner", "worker"}},
		}},
		{Name: "stop"},
		{Name: "exit", Outermost: true},
	},
	Fields: []models.Field{{Name: "snapshot"}, {Name: "total"}, {Name: "stopped", Fact: true}},
	Seams:  []models.Seam{models.SnapshotSeam, models.RefreshSeam, models.TimerSeam},
}

var loader = dsl.Loader{Models: []*models.Model{toy, {Name: "other", Verbs: []*models.Verb{{Name: "poll"}}}}}

const header = "trace \"t\"\nmodel toy\n\n"

func render(file *dsl.File, diags hcl.Diagnostics) string {
	var out strings.Builder
	diag.Write(&out, diags, file.Sources())
	return out.String()
}

func mustParse(t *testing.T, source string) *dsl.File {
	t.Helper()
	file, diags := loader.Parse("test.trace", []byte(source))
	if len(diags) > 0 {
		t.Fatal(render(file, diags))
	}
	return file
}

// wantError requires exactly one error, with the given words in its summary.
func wantError(t *testing.T, file *dsl.File, diags hcl.Diagnostics, words string) {
	t.Helper()
	if len(diags) != 1 || !strings.Contains(diags[0].Summary, words) {
		t.Fatalf("want one error about %q, got:\n%s", words, render(file, diags))
	}
}

func printAll(file *dsl.File) string {
	var out []byte
	for _, trace := range file.Traces {
		out = append(out, dsl.Print(trace)...)
	}
	return string(out)
}
