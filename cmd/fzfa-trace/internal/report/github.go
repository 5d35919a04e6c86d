package report

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/suite"
)

var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

var annotationLevels = map[interp.Status]string{
	interp.Failed: "error", interrupted: "warning", interp.Skipped: "warning",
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
	annotate(d.Status, nil, d.Verdict(), visibleLines([]string{d.Verdict() + ". " + d.Summary, d.Tested}))
	for _, c := range d.byUrgency() {
		if c.Status != interp.Passed && c.Fate != mutate.Unviable || c.Shifted() {
			// The log shows the message alone, so that has the name too.
			title := string(c.Kind) + " " + c.Name
			annotate(c.Status, c.Place, title, visible(title)+"\n"+c.plainText())
		}
	}
	return out.Flush()
}
