package report

import (
	"slices"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
)

// gapSummary is what a whole command saw of one known gap.
type gapSummary struct {
	Name     string `json:"name"`
	Contract string `json:"contract"`
	Harm     string `json:"harm,omitempty"`
	// Status is resolved only if nothing showed the gap.
	Status interp.Status `json:"status"`
	// Checks indexes the document's checks that have that status for this gap.
	Checks []int `json:"checks"`

	Shown    []*check `json:"-"`
	severity catalog.Severity
}

func (b *builder) metGap(c *check, gap *catalog.Gap, resolved bool) {
	at := slices.IndexFunc(b.doc.Gaps, func(g *gapSummary) bool { return g.Name == gap.Name })
	if at < 0 {
		// The most harmful come first.
		for at = len(b.doc.Gaps); at > 0 && b.doc.Gaps[at-1].severity < gap.Severity; {
			at--
		}
		b.doc.Gaps = slices.Insert(b.doc.Gaps, at,
			&gapSummary{Name: gap.Name, Contract: gap.Contract.ID, Harm: oneLine(gap.Harm), Status: interp.Resolved, severity: gap.Severity})
	}
	g := b.doc.Gaps[at]
	if !resolved && g.Status == interp.Resolved {
		g.Status, g.Checks, g.Shown = interp.Known, nil, nil
	}
	if resolved == (g.Status == interp.Resolved) && (len(g.Shown) == 0 || g.Shown[len(g.Shown)-1] != c) {
		g.Checks, g.Shown = append(g.Checks, c.Index), append(g.Shown, c)
	}
}

func (d *document) gapNames(status interp.Status) []string {
	var names []string
	for _, gap := range d.Gaps {
		if gap.Status == status {
			names = append(names, gap.Name)
		}
	}
	return names
}

// Word is the one word that stands before the gap's name.
func (g *gapSummary) Word() string { return statusWords[g.Status] }
