package report_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
)

// reading is what a consumer of a format makes of it.
type reading struct {
	// status is the verdict as JSON spells it, and failures counts the checks shown as failing.
	status   string
	failures int
	// text is all that is shown, and shape the markup around it.
	text  string
	shape []string
}

var readers = map[string]func(*testing.T, string) reading{
	"text": readText, "json": readJSON, "junit": readJUnit, "github": readGitHub, "markdown": readMarkdown, "html": readHTML,
}

var verdictLine = regexp.MustCompile(`(?m)^\S* ?fzfa-trace \w+ (passed|failed|was interrupted|could not test everything)\.?$`)

func statusIn(text string) string {
	found := verdictLine.FindStringSubmatch(text)
	if found == nil {
		return ""
	}
	return map[string]string{"passed": "pass", "failed": "fail", "was interrupted": "interrupted", "could not test everything": "untested"}[found[1]]
}

var failureLine = regexp.MustCompile(`(?m)^(FAIL|broken|still failing|missed) `)

func readText(_ *testing.T, out string) reading {
	return reading{status: statusIn(out), failures: len(failureLine.FindAllString(out, -1)), text: out, shape: make([]string, strings.Count(out, "\n"))}
}

type jsonReport struct {
	Version        int
	Status, Tested string
	Notes          []string
	Causes         []struct{ Checks []int }
	Checks         []struct {
		Kind, Name, Status, Shift string
		Place                     struct{ File string }
		Trace                     jsonTrace
	}
	Contracts []struct{ ID, Status string }
}

type jsonTrace struct {
	Name  string
	Steps []struct {
		Text, Lane, Inside string
		Depth              int
		Stale, Compared    bool
		Changes            []struct{ Field, Value string }
		Failure            struct {
			Differences []struct{ Field, Expected, Actual string }
		}
	}
	Arrows []jsonArrow
}

type jsonArrow struct {
	From, To int
	Kind     string
	Stale    bool
}

func decode(t *testing.T, out string) (d jsonReport) {
	t.Helper()
	if err := json.Unmarshal([]byte(out), &d); err != nil || d.Version != 1 {
		t.Fatalf("version %d, error %v", d.Version, err)
	}
	return d
}

func readJSON(t *testing.T, out string) reading {
	d := decode(t, out)
	r := reading{status: d.Status, text: d.Tested + strings.Join(d.Notes, "\n")}
	for _, c := range d.Checks {
		if r.shape = append(r.shape, c.Kind); c.Status == "fail" {
			r.failures++
		}
	}
	return r
}

func readJUnit(t *testing.T, out string) (r reading) {
	var root struct {
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
	}
	if err := xml.Unmarshal([]byte(out), &root); err != nil {
		t.Fatal(err)
	}
	decoder := xml.NewDecoder(strings.NewReader(out))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch token := token.(type) {
		case xml.CharData:
			r.text += string(token)
		case xml.StartElement:
			if r.shape = append(r.shape, token.Name.Local); token.Name.Local == "failure" {
				r.failures++
			}
			for _, attribute := range token.Attr {
				r.text += "\n" + attribute.Value
			}
		}
	}
	switch errs := root.Errors > 0 && slices.Contains(r.shape, "error"); {
	case root.Failures > 0:
		r.status = "fail"
	case errs && strings.Contains(out, `classname="untested"`):
		r.status = "untested"
	case errs:
		r.status = "interrupted"
	default:
		r.status = "pass"
	}
	return r
}

var annotation = regexp.MustCompile(`^::(error|warning|notice) (file=[^,:]+,line=\d+,col=\d+,)?title=[^,:]+::([^\x00-\x1f]*)\n$`)

func readGitHub(t *testing.T, out string) (r reading) {
	for line := range strings.Lines(out) {
		parts := annotation.FindStringSubmatch(line)
		if parts == nil {
			t.Fatalf("not an annotation: %q", line)
		}
		message, err := url.PathUnescape(parts[3])
		if err != nil {
			t.Fatal(err)
		}
		if r.shape == nil {
			if r.status = statusIn(message); (parts[1] == "notice") != (r.status == "pass") {
				t.Errorf("a %s says %s", parts[1], message)
			}
		} else if parts[1] == "error" {
			r.failures++
		}
		r.text, r.shape = r.text+message+"\n", append(r.shape, parts[1])
	}
	return r
}

func readMarkdown(t *testing.T, out string) reading {
	var page bytes.Buffer
	gfm := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	if err := gfm.Convert([]byte(out), &page); err != nil {
		t.Fatal(err)
	}
	r := readPage(t, page.String(), "h2")
	r.failures = strings.Count(page.String(), "<summary>❌")
	return r
}

func readHTML(t *testing.T, out string) reading {
	r := readPage(t, out, "h1")
	r.failures = strings.Count(out, `class="check fail"`)
	return r
}

func readPage(t *testing.T, page, heading string) (r reading) {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for node := range root.Descendants() {
		switch {
		case node.Type == html.TextNode && node.Parent.Data == heading:
			r.status = statusIn(node.Data)
		case node.Type == html.TextNode && node.Parent.Data != "style":
			text.WriteString(node.Data)
		case node.Type != html.TextNode:
			r.shape = append(r.shape, node.Data)
			for _, attribute := range node.Attr {
				// A long list of changes is folded, which is no doing of what it says.
				if attribute.Val != "long" && attribute.Key+attribute.Val != "tabindex0" {
					r.shape = append(r.shape, attribute.Key)
				}
			}
		}
	}
	r.text = text.String()
	return r
}
