package report_test

import (
	"bytes"
	"fmt"
	"html/template"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/models/value"
)

const nestedFetch = `trace "a fetch inside the producer, in a trace whose name is long enough to need several lines"
model producer
during producer {
  fetch "ab" ["abacus"]
}
fetch "a" ["alpha"]
`

var measured = regexp.MustCompile(`(?s)<pre>(.*?)</pre>`)

func TestPageIsReadableInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		emacstest.Lack(t, "Chromium")
	}
	path := strings.Repeat("a-long-folder/", 8) + "a.trace"
	r := run(t, path, nestedFetch, showing(2, "snapshot", value.Texts(strings.Repeat("unbroken", 12))), false)
	r.Base, r.BaseSubject = run(t, path, nestedFetch, mimic{}, false).Results, "an older mimic"
	for _, pair := range []struct {
		source     string
		base, head mimic
	}{{lateAnswer, publishesLate, mimic{}}, {meetsGap, showsGap, showsGap}, {lateAnswer, mimic{}, mimic{lacks: true}}} {
		r.Base = append(r.Base, run(t, path, pair.source, pair.base, false).Results...)
		r.Results = append(r.Results, run(t, path, pair.source, pair.head, false).Results...)
	}
	for _, width := range []int{390, 1280} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			var frame bytes.Buffer
			dir := t.TempDir()
			file := filepath.Join(dir, "measure.html")
			// A plain string in srcdoc would be escaped twice.
			fields := struct {
				Width int
				Page  template.HTMLAttr
			}{width, template.HTMLAttr(`srcdoc="` + template.HTMLEscapeString(write(t, r, "html")) + `"`)}
			if err := template.Must(template.ParseFiles("testdata/measure.html")).Execute(&frame, fields); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(file, frame.Bytes(), 0o600); err != nil {
				t.Fatal(err)
			}
			// Chromium's sandbox refuses root, and no name may resolve, so that it calls nobody.
			out, err := exec.CommandContext(t.Context(), browser, "--headless", "--no-sandbox", "--disable-background-networking",
				"--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--user-data-dir="+dir, "--dump-dom", "file://"+file).Output()
			if found := measured.FindSubmatch(out); err != nil || found == nil || string(found[1]) != "readable" {
				t.Errorf("%v\n%s", err, measured.Find(out))
			}
		})
	}
}
