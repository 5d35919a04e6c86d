package report_test

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/interp/suite"
)

var updateReference = flag.Bool("update-reference", false, "rewrite docs/models.md")

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../../../docs/models.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := bytes.Cut(page, []byte("\n## "))
	want := bytes.NewBufferString(string(introduction) + "\n")
	if err := report.Reference(want, suite.BuiltIn().Models); err != nil {
		t.Fatal(err)
	}
	if *updateReference {
		if err := os.WriteFile(path, want.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want.String(), string(page)); diff != "" {
		t.Errorf("docs/models.md is out of date. Run: go test ./cmd/fzfa-trace/internal/report -run Reference -update-reference\n%s", diff)
	}
}
