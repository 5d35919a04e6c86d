package report

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
)

var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

var annotationLevels = map[interp.Status]string{
	interp.Failed: "error", Untested: "error", Interrupted: "warning", interp.Skipped: "warning",
	interp.Known: "notice", interp.Resolved: "notice", interp.Passed: "notice",
}

// writeGitHub writes nothing but annotations: in any other line, the runner would look for "##[" commands too.
// GitHub shows only the first few of each level, so the most pressing lead.
func writeGitHub(w io.Writer, d *document) error {
	out := bufio.NewWriter(w)
	annotate := func(status interp.Status, at *place, title, message string) {
		properties := ""
		if at != nil && !strings.HasPrefix(at.File, suite.Builtin) {
			file := strings.Split(filepath.ToSlash(filepath.Clean(at.File)), "\n")
			properties = fmt.Sprintf("file=%s,line=%d,col=%d,", propertyEscapes.Replace(visibleLines(file)), at.Line, at.Column)
		}
		fmt.Fprintf(out, "::%s %stitle=%s::%s\n", annotationLevels[status], properties,
			propertyEscapes.Replace(visible(title)), messageEscapes.Replace(message))
	}
	// The log shows the message alone, so that has the title too.
	titled := func(status interp.Status, at *place, title string, lines ...string) {
		lines = slices.DeleteFunc(append([]string{title}, lines...), func(line string) bool { return line == "" })
		annotate(status, at, title, visibleLines(lines))
	}
	overview := d.Overview()
	if d.Status == interp.Passed {
		for _, o := range d.Untested {
			overview = append(overview, "Not tested: "+o.Sentence())
		}
	}
	titled(d.Status, nil, d.Verdict(), overview...)
	for _, c := range d.Causes {
		first := c.Shortest
		titled(interp.Failed, first.Place, string(first.Kind)+" "+first.Name, slices.Concat(c.Sentences(), first.plainText(), c.ChangeLines(d.verbose), []string{c.Spread()})...)
	}
	annotateCode(d, titled)
	if d.Status != interp.Passed {
		for _, o := range d.Untested {
			titled(interp.Skipped, nil, "Not tested", o.Sentence(), o.Advice)
		}
	}
	for _, c := range d.byUrgency() {
		if d.verbose && (c.Status != interp.Passed || c.Shifted()) && !d.leads(c) {
			titled(c.Status, c.Place, string(c.Kind)+" "+c.Name, c.plainText()...)
		}
	}
	return out.Flush()
}
