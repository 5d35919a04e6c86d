package update

import (
	"fmt"
	"io"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/models/value"
)

// Summarise says what was rewritten and what was left alone. Lines are numbered as they were before.
func (o *Outcome) Summarise(w io.Writer) {
	left, files := 0, map[string]bool{}
	for _, stale := range o.Stale {
		line := fmt.Sprintf("rewrote expect %s %s", stale.Field, brief(stale.Value))
		if stale.Left != "" {
			left++
			line = fmt.Sprintf("left expect %s alone: %s.", stale.Field, stale.Left)
		} else {
			files[stale.At.Filename] = true
		}
		fmt.Fprintln(w, diag.Harmless(fmt.Sprintf("%s:%d: %s", stale.At.Filename, stale.At.Start.Line, line)))
	}
	for _, r := range o.Retirements {
		line := fmt.Sprintf("%s: retired the known gap %s, so its bug fails from now on.", r.Path, r.Gap.Name)
		if r.Left != "" {
			line = fmt.Sprintf("Did not retire the known gap %s: %s.", r.Gap.Name, r.Left)
		}
		fmt.Fprintln(w, diag.Harmless(line))
	}
	if len(o.Stale)+len(o.Retirements) == 0 {
		fmt.Fprintln(w, "Nothing to update.")
	}
	if len(o.Stale) == 0 {
		return
	}
	fmt.Fprintf(w, "Rewrote %s in %s, and left %d alone.\n", report.Plural(len(o.Stale)-left, "expect"), report.Plural(len(files), "file"), left)
}

func brief(v value.Value) string { return report.Clip(v.String()) }
