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
	// failed and interrupted are the verdict, and failures counts the checks shown as failing.
	failed, interrupted bool
	failures            int
	// text is all that is shown, and shape the markup around it.
	text  string
	shape []string
}

var readers = map[string]func(*testing.T, string) reading{
	"json": readJSON, "junit": readJUnit, "github": readGitHub, "markdown": readMarkdown, "html": readHTML,
}

type jsonReport struct {
	Version        int
	Status, Tested string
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
	r := reading{failed: d.Status == "fail", interrupted: d.Status == "interrupted", text: d.Tested}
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
	r.failed, r.interrupted = root.Failures > 0, root.Failures == 0 && root.Errors > 0 && slices.Contains(r.shape, "error")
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
			r.failed, r.interrupted = parts[1] == "error", parts[1] == "warning" && strings.Contains(message, "was interrupted")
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
			r.failed, r.interrupted = strings.HasSuffix(node.Data, "failed"), strings.HasSuffix(node.Data, "was interrupted")
		case node.Type == html.TextNode && node.Parent.Data != "style":
			text.WriteString(node.Data)
		case node.Type != html.TextNode:
			r.shape = append(r.shape, node.Data)
			for _, attribute := range node.Attr {
				r.shape = append(r.shape, attribute.Key)
			}
		}
	}
	r.text = text.String()
	return r
}
