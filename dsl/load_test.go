package dsl_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestTourExpandsFromDiskAndFromFS(t *testing.T) {
	embedded := loader
	embedded.FS = os.DirFS("testdata")
	fromDisk, diskDiags := loader.Load("testdata/tour.trace")
	fromFS, fsDiags := embedded.Load("tour.trace")
	if len(diskDiags)+len(fsDiags) > 0 {
		t.Fatal(render(fromDisk, diskDiags), render(fromFS, fsDiags))
	}
	want := readFile(t, "testdata/tour.expanded")
	for _, got := range []string{printAll(fromDisk), printAll(fromFS), printAll(mustParse(t, want))} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
	if n := len(fromFS.Sources()); n != 4 {
		t.Errorf("got %d sources, want the tour and its three includes", n)
	}
}

func TestDefinitionHidesAVerb(t *testing.T) {
	got := printAll(mustParse(t, "define stop { run 2 }\n"+header+"stop\n"))
	if want := printAll(mustParse(t, header+"run 2\n")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRanges(t *testing.T) {
	source := "\ufeff" + header + "define d { run 2 }\nd # use\nexpect total\nexpect snapshot [\n\"你\"\n] # end\nduring snapshot 2 {\nstop\n}"
	trace := mustParse(t, source).Traces[0]
	text := func(r hcl.Range) string { return string(r.SliceBytes([]byte(source))) }
	bare := trace.Steps[1].Expect.ValueRange
	got := []string{
		text(trace.Range), text(trace.Steps[0].Origin.Range), text(*trace.Steps[0].Origin.Use),
		source[bare.Start.Byte-5 : bare.End.Byte], text(trace.Steps[2].Expect.ValueRange), text(trace.Steps[3].Origin.Range),
		trace.Steps[2].Text(toy), trace.Steps[3].Text(toy),
	}
	want := []string{
		`trace "t"`, "run 2", "d",
		"total", "[\n\"你\"\n]", "during snapshot 2 {",
		`expect snapshot ["你"]`, "during snapshot 2",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSavedVariantsReadTheSame(t *testing.T) {
	clean := readFile(t, "testdata/tour.expanded")
	for name, source := range map[string]string{
		"BOM":             "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"tabs":            strings.ReplaceAll(clean, "\n  ", "\n\t"),
		"trailing spaces": strings.ReplaceAll(clean, "\n", " \t\n"),
		"blank lines":     "\n\n" + strings.ReplaceAll(clean, ",\n", ",\n\n") + "\n\n",
		"no last newline": strings.TrimSpace(clean),
		"no commas":       strings.ReplaceAll(clean, ",\n", "\n"),
	} {
		if diff := cmp.Diff(clean, printAll(mustParse(t, source))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAmbiguousVariantsNameTheirCause(t *testing.T) {
	for source, cause := range map[string]string{
		"\xff\xfet\x00r\x00":               "UTF-16",
		"\xfe\xff\x00t\x00r":               "UTF-16",
		"t\x00r\x00":                       "UTF-16",
		"# a\rtrace \"t\"\rmodel toy\rrun": "carriage return",
		header + "run\u00a0all":            "non-breaking space",
		header + "run \u200ball":           "invisible character",
		header + "fetch \"caf\xe9\"":       "not UTF-8",
	} {
		file, diags := loader.Parse("t.trace", []byte(source))
		wantError(t, file, diags, cause)
	}
}

func TestFileOfDefinitionsIsValid(t *testing.T) {
	if file := mustParse(t, "define halt { stop }"); len(file.Traces) != 0 {
		t.Error("got a trace")
	}
}

func TestUnreadableFile(t *testing.T) {
	for _, path := range []string{"testdata/absent.trace", "testdata"} {
		file, diags := loader.Load(path)
		wantError(t, file, diags, "cannot read file")
	}
}

func TestIncludeRefusesWhatIsNotARegularFile(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"private":        {Data: []byte("private words")},
		"link.trace":     {Data: []byte("private"), Mode: os.ModeSymlink},
		"folder.trace/x": {},
	}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"link.trace", "folder.trace"} {
		file, diags := loader.Parse(filepath.Join(dir, "t.trace"), []byte(`include "`+name+`"`))
		wantError(t, file, diags, "cannot read file")
	}
}
