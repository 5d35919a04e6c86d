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
	counts := junitCounts{"fzfa-trace " + d.Command, len(d.Checks), d.countStatus(interp.Failed), d.countStatus(interrupted)}
	suite := junitSuite{junitCounts: counts, Skipped: d.countStatus(interp.Skipped), Out: visibleLines([]string{d.Summary, d.Tested})}
	for _, c := range d.Checks {
		suite.Cases = append(suite.Cases, newJUnitCase(c))
	}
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
	if c.Trace != nil && c.Trace.Place != nil {
		test.Class = visible(c.Trace.Place.File)
	}
	reason := &junitReason{Message: visible(c.Message), Text: c.plainText()}
	switch c.Status {
	case interp.Failed:
		test.Failure = reason
	case interrupted:
		test.Error = reason
	case interp.Skipped:
		test.Skipped = reason
	default:
		test.Out = reason.Text
	}
	return test
}
