// Package diag builds and prints the diagnostics of traces and catalogs.
//
// A diagnostic has a terse summary, a detail in full sentences that says what
// to do, and an exact range.
package diag

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/hashicorp/hcl/v2"
)

// MaxShown is the most diagnostics that one call to Write prints.
const MaxShown = 200

// Errorf returns an error at a place in a file.
func Errorf(at hcl.Range, summary, detailFormat string, args ...any) *hcl.Diagnostic {
	return &hcl.Diagnostic{
		Severity: hcl.DiagError,
		Summary:  summary,
		Detail:   fmt.Sprintf(detailFormat, args...),
		Subject:  &at,
	}
}

// Sorted returns a copy of diags, ordered by file and position.
func Sorted(diags hcl.Diagnostics) hcl.Diagnostics {
	sorted := slices.Clone(diags)
	slices.SortStableFunc(sorted, func(a, b *hcl.Diagnostic) int {
		x, y := subject(a), subject(b)
		return cmp.Or(cmp.Compare(x.Filename, y.Filename), cmp.Compare(x.Start.Byte, y.Start.Byte))
	})
	return sorted
}

// Write prints diagnostics in order, each with its line from sources, which is keyed by file name.
func Write(w io.Writer, diags hcl.Diagnostics, sources map[string][]byte) {
	for _, d := range Sorted(diags)[:min(len(diags), MaxShown)] {
		at := subject(d)
		severity := color.New(color.FgRed, color.Bold).Sprint("error:")
		if d.Severity == hcl.DiagWarning {
			severity = color.New(color.FgYellow, color.Bold).Sprint("warning:")
		}
		fmt.Fprintf(w, "%s%s %s\n", place(at), severity, color.New(color.Bold).Sprint(Harmless(d.Summary)))
		fmt.Fprint(w, Excerpt(sources[at.Filename], at))
		for line := range strings.Lines(d.Detail) {
			fmt.Fprintf(w, "  %s\n", Harmless(strings.TrimSuffix(line, "\n")))
		}
		fmt.Fprintln(w)
	}
	if len(diags) > MaxShown {
		fmt.Fprintf(w, "and %d more (only the first %d are shown)\n", len(diags)-MaxShown, MaxShown)
	}
}

func subject(d *hcl.Diagnostic) hcl.Range {
	if d.Subject == nil {
		return hcl.Range{}
	}
	return *d.Subject
}

func place(at hcl.Range) string {
	switch {
	case at.Filename == "":
		return ""
	case at.Start.Line == 0:
		return Harmless(at.Filename) + ": "
	default:
		return fmt.Sprintf("%s:%d:%d: ", Harmless(at.Filename), at.Start.Line, at.Start.Column)
	}
}
