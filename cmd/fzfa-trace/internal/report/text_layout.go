package report

import (
	"io"
	"math"
	"strings"
)

// textLimit is the most lines that a text report takes without -v. Only its closing summary is never shortened.
const textLimit = 60

// layout says how much of each part a text report shows.
type layout struct {
	// drawn causes have their steps, and entries have several lines. The rest have one each, in a list.
	drawn, entries int
	// items is the length of a list, and detail the lines for a cause's steps or for what is wrong at the last.
	items, detail int
}

var (
	unabridged = layout{drawn: math.MaxInt, entries: math.MaxInt, items: math.MaxInt, detail: math.MaxInt}
	roomy      = layout{drawn: 2, entries: itemsListed + 1, items: itemsListed, detail: 20}
)

// tighten gives up the least pressing thing, and reports whether there was one. The first cause is the last to shrink.
func (l *layout) tighten() bool {
	switch {
	case l.drawn > 1:
		l.drawn--
	case l.entries > l.items:
		l.entries--
	case l.items > 1:
		l.items--
	case l.detail > 3:
		l.detail--
	default:
		return false
	}
	return true
}

func writeText(w io.Writer, d *document) error {
	t := &text{document: d, layout: roomy}
	// What these two list is the work that they were asked to find, not one fault seen many times.
	whole := d.Command == "mutate" || d.Command == "qualify"
	if d.verbose {
		t.layout = unabridged
	} else if whole {
		t.entries = math.MaxInt
	}
	t.compose()
	for !d.verbose && !whole && len(t.lines) > textLimit && t.tighten() {
		t.compose()
	}
	_, err := io.WriteString(w, strings.Join(t.lines, "\n")+"\n")
	return err
}

// keepFirst cuts the lines from start on to the layout's detail, and says so. keepLast cuts at their other end.
func (t *text) keepFirst(start int) {
	if extra := len(t.lines) - start - t.detail; extra > 0 {
		t.lines = t.lines[:start+t.detail-1]
		t.line(faint, "     | (%s, which -v shows)", Plural(extra+1, "more line"))
	}
}

func (t *text) keepLast(start int) {
	if extra := len(t.lines) - start - t.detail; extra > 0 {
		kept := t.lines[start+extra+1:]
		t.lines = t.lines[:start]
		t.line(faint, "     | (earlier lines, which -v shows)")
		t.lines = append(t.lines, kept...)
	}
}
