package dsl_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A line that must have an error ends in "# error: PATTERN", which matches "summary: detail".
func TestMarkedErrors(t *testing.T) {
	paths, err := filepath.Glob("testdata/errors/*.trace")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases", err)
	}
	type place struct {
		file string
		line int
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, diags := loader.Load(path)
			wanted := map[place]string{}
			for name, source := range file.Sources() {
				for i, line := range strings.Split(string(source), "\n") {
					if _, pattern, ok := strings.Cut(line, "# error: "); ok {
						wanted[place{name, i + 1}] = pattern
					}
				}
			}
			for _, d := range diags {
				at, message := place{d.Subject.Filename, d.Subject.Start.Line}, d.Summary+": "+d.Detail
				if pattern, ok := wanted[at]; !ok || !regexp.MustCompile(pattern).MatchString(message) {
					t.Errorf("%v: got %s, want %q", at, message, pattern)
				}
				delete(wanted, at)
			}
			for at, pattern := range wanted {
				t.Errorf("%v: no error, want %q", at, pattern)
			}
		})
	}
}

func TestOnlyTracesAtFaultAreBroken(t *testing.T) {
	for _, fault := range []string{"stpo", "run [", "run 'x'", "bad", "deliver x []", "run\u00a0\"x\""} {
		file, _ := loader.Parse("t.trace", []byte("define bad { run 0 }\n"+
			"trace \"a\"\nmodel toy\nstop\n"+fault+"\nstop\n"+
			"trace \"b\"\nmodel toy\nstop\n"+
			"trace \"c\"\nmodel toy\nstop\n"+fault+"\n"))
		a, b, c := file.Traces[0], file.Traces[1], file.Traces[2]
		if !a.Broken || b.Broken || !c.Broken || len(a.Steps) != 2 {
			t.Errorf("%s: broken is %v, %v, %v, with %d steps kept", fault, a.Broken, b.Broken, c.Broken, len(a.Steps))
		}
	}
}
