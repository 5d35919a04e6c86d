package report

import (
	"fmt"
	"strings"

	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
)

// changesNamed is how many changed functions a cause names without -v.
const changesNamed = 3

const (
	notReached  = "Not reached"
	notMeasured = "Not measured"
)

// codeChanges is how the code differs from the base's, and what of that was not tested.
type codeChanges struct {
	Functions  int           `json:"functions"`
	Unreached  []mutate.Spot `json:"unreached,omitempty"`
	Others     []mutate.Spot `json:"others,omitempty"`
	Unmeasured int           `json:"unmeasured,omitempty"`
	Error      string        `json:"error,omitempty"`
}

// spotList is some lines of the subject that have a heading in common.
type spotList struct {
	Heading, Remark string
	Spots           []mutate.Spot
}

// code adds the changes of the code to the document and to its causes.
func (b *builder) code() {
	switch r := b.Reach; {
	case b.ReachError != nil:
		b.doc.Code = &codeChanges{Error: b.ReachError.Error()}
	case r != nil:
		b.doc.Code = &codeChanges{Functions: r.Functions, Unreached: r.Unreached, Others: r.Others, Unmeasured: r.Unmeasured}
		for _, c := range b.doc.Causes {
			// What fails on the base too is not the doing of a change.
			if first := c.Shortest; first.result != nil && first.Shift != stillFailing {
				c.Changed = r.In(b.asReplayed(first))
			}
		}
	}
}

// asReplayed returns a trace's result as it was before the base made a failure of its gap.
func (b *builder) asReplayed(c *check) *interp.Result { return b.Results[c.Index] }

// Sentence sums up the changes.
func (c *codeChanges) Sentence() string {
	if c.Error != "" {
		first, _, _ := strings.Cut(c.Error, "\n")
		return "It is not known what the traces reached of the changed code: " + first
	}
	if c.Functions+len(c.Others) == 0 {
		return "No code changed since the base."
	}
	sentence := "Since the base, " + Plural(c.Functions, "function")
	if len(c.Others) > 0 {
		sentence += " and " + Plural(len(c.Others), "other form")
	}
	switch sentence += " changed"; {
	case len(c.Unreached) > 0:
		sentence += ", with " + Plural(len(c.Unreached), "place") + " that no trace reached"
	case c.Functions > 0:
		sentence += "; the traces reached each changed branch of a function"
	}
	if c.Unmeasured > 0 {
		sentence += ". What ran could not be measured in " + Plural(c.Unmeasured, "trace")
	}
	return sentence + "."
}

// CodeLists has the changes that a pass says nothing about.
func (d *document) CodeLists() (lists []spotList) {
	if d.Code == nil {
		return nil
	}
	for _, list := range []spotList{
		{notReached, "No trace took these paths through the changes.", d.Code.Unreached},
		{notMeasured, "Only functions have probes, so a trace may or may not have tested these changes.", d.Code.Others},
	} {
		if len(list.Spots) > 0 {
			lists = append(lists, list)
		}
	}
	return lists
}

// ChangeLines names the changed functions that ran in a cause's trace: all of them, or the first few.
func (c *cause) ChangeLines(all bool) (lines []string) {
	for i, spot := range c.Changed {
		if i == changesNamed && !all {
			lines[i-1] += fmt.Sprintf(" (and %d more, which -v lists)", len(c.Changed)-i)
			break
		}
		lines = append(lines, spot.String())
	}
	return lines
}

func (t *text) changes(c *cause) {
	for _, line := range c.ChangeLines(t.verbose) {
		t.line(notable, "%s", line)
	}
}

func (t *text) code() {
	for _, list := range t.CodeLists() {
		spots, more := listed(list.Spots, t.items)
		t.labelled(notable, strings.ToUpper(list.Heading), list.Remark)
		for _, spot := range spots {
			t.line(plain, "%s", spot.String())
		}
		t.indented(more)
		t.blank()
	}
}

func codeSections(d *document) (sections string) {
	for _, list := range d.CodeLists() {
		sections += bullets(list.Heading, list.Spots, d, func(s mutate.Spot) string { return code(s.String()) })
	}
	return sections
}

// annotateCode marks the changed lines that ran in a failing trace, once each, and then those that were not tested.
func annotateCode(d *document, titled func(status interp.Status, at *place, title string, lines ...string)) {
	var order []place
	lines := map[place][]string{}
	for _, c := range d.Causes {
		for _, spot := range c.Changed {
			at := place{spot.File, spot.Line, 1}
			if lines[at] == nil {
				order, lines[at] = append(order, at), []string{spot.String()}
			}
			lines[at] = append(lines[at], c.Shortest.Title()+": "+c.Message)
		}
	}
	for _, at := range order {
		titled(interp.Failed, &at, "A change in a failing trace", lines[at]...)
	}
	if d.Code == nil {
		return
	}
	for _, spot := range d.Code.Unreached {
		titled(interp.Skipped, &place{spot.File, spot.Line, 1}, notReached, spot.String())
	}
	// These share one annotation, since what was removed has no line.
	var others []string
	for _, spot := range d.Code.Others {
		others = append(others, spot.String())
	}
	if others != nil {
		titled(interp.Known, nil, notMeasured, others...)
	}
}
