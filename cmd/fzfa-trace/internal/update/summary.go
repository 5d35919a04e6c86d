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
	left := 0
	for _, stale := range o.Stale {
		line := fmt.Sprintf("rewrote expect %s %s", stale.Field, brief(stale.Value))
		if stale.Left != "" {
			left++
			line = fmt.Sprintf("left expect %s alone: %s.", stale.Field, stale.Left)
		}
		fmt.Fprintln(w, diag.Harmless(fmt.Sprintf("%s:%d: %s", stale.At.Filename, stale.At.Start.Line, line)))
	}
	if len(o.Stale) == 0 {
		fmt.Fprintln(w, "Nothing to update.")
		return
	}
	fmt.Fprintf(w, "Rewrote %s in %s, and left %d alone.\n", report.Plural(len(o.Stale)-left, "expect"), report.Plural(len(o.Written), "file"), left)
}

func brief(v value.Value) string { return report.Clip(v.String()) }
