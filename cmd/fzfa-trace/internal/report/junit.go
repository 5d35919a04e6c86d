package report

import (
	"encoding/xml"
	"io"

	"fzfa-trace/interp"
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
	Out     string      `xml:"system-out"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	File    string       `xml:"file,attr,omitempty"`
	Line    int          `xml:"line,attr,omitempty"`
	Failure *junitReason `xml:"failure"`
	Error   *junitReason `xml:"error"`
	Skipped *junitReason `xml:"skipped"`
	Out     string       `xml:"system-out,omitempty"`
}

type junitReason struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func writeJUnit(w io.Writer, d *document) error {
	counts := junitCounts{"fzfa-trace " + d.Command, len(d.Checks), len(d.withStatus(interp.Failed)), len(d.withStatus(Interrupted))}
	suite := junitSuite{Skipped: len(d.withStatus(interp.Skipped)), Out: visibleLines(d.Overview())}
	for _, c := range d.Checks {
		suite.Cases = append(suite.Cases, newJUnitCase(c))
	}
	// JUnit has no verdict but that of its cases, and takes a skip for a pass.
	if d.Status != interp.Passed {
		for _, o := range d.Untested {
			reason := &junitReason{Message: visible(o.Sentence()), Text: visible(o.Advice)}
			suite.Cases = append(suite.Cases, junitCase{Name: visible(o.Message), Class: string(Untested), Error: reason})
			counts.Tests, counts.Errors = counts.Tests+1, counts.Errors+1
		}
	}
	suite.junitCounts = counts
	out, err := xml.MarshalIndent(junitSuites{junitCounts: counts, Suite: suite}, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(out)+"\n")
	}
	return err
}

func newJUnitCase(c *check) junitCase {
	test := junitCase{Name: visible(c.Name), Class: string(c.Kind)}
	if c.Place != nil {
		test.File, test.Line = visible(c.Place.File), c.Place.Line
	}
	// Readers know a case by its class and name, which must not move with the failing line.
	if c.result != nil {
		test.Class = visible(c.result.Trace.Range.Filename)
	}
	reason := &junitReason{Message: visible(c.Message), Text: visibleLines(c.plainText())}
	switch c.Status {
	case interp.Failed:
		test.Failure = reason
	case Interrupted:
		test.Error = reason
	case interp.Skipped:
		test.Skipped = reason
	default:
		test.Out = reason.Text
	}
	return test
}
