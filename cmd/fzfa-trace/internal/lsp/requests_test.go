package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func (e *editor) complete(at protocol.TextDocumentPositionParams) protocol.CompletionItemSlice {
	result, err := e.server.Completion(e.t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
	e.check(err)
	return result.(protocol.CompletionItemSlice)
}

func TestCompletion(t *testing.T) {
	e := newEditor(t)
	e.save("lib.trace", "define ask name {\n  fetch \"a\" as name\n}\n")
	const asked = header + "fetch \"a\" as old\n"
	// A list in brackets is all that is offered.
	for text, want := range map[string]string{
		"‸":                                     "[trace define include]",
		"trace \"t\"\nmo‸":                      "model contract !fetch",
		"trace \"t\"\nmodel ‸":                  "producer poller !fetch",
		header + "‸":                            "contract fetch expect !lookup !sequence",
		header + "contract FZFA-C01, FZ‸":       "FZFA-C02",
		asked + "de‸":                           "deliver define !contract",
		asked + "expect ‸":                      "total raised !stopped",
		asked + "during ‸":                      "refresh !total",
		asked + "fail refresh ‸":                "[quit]",
		asked + "interleave {\n  ‸":             "sequence stop !trace",
		asked + "during refresh { ‸":            "stop !interleave",
		asked + "during refresh { run ‸}":       "[all]",
		asked + "deliver ‸\nfetch \"b\" as new": "[old all]",
		asked + "interleave {\ndeliver ‸\nfetch \"b\" as new\n}": "[old new all]",
		asked + "trace \"u\"\nmodel producer\ndeliver ‸":         "[all]",
		asked + "fetch \"b\" [\n\"x\"{a: 1},\n] ‸":               "[as]",
		asked + "fetch \"b\" as ‸":                               "[]",
		asked + "fetch \"de‸":                                    "[]",
		asked + "# de‸":                                          "[]",
		asked + "deliver old [\n‸\n]":                            "[]",
		asked + "deliver old [\"x\"\nexpect ‸":                   "total",
		asked + "fetch \"open\nexpect ‸":                         "total",
		"include \"lib.trace\"\n" + header + "a‸":                "ask",
		"include \"lib.trace\"\n" + header + "ask b\ndeliver ‸":  "[b all]",
		"define d q {\nfetch q as r\ndeliver ‸\n}":               "q r all",
		"define d {\nstop\n‸\n}\n" + header + "d":                "fetch !lookup",
		"define d {\n‸":                                          "fetch lookup",
		"trace \"t\"\nmodel message\nprint \"😀\" ‸":              "[from]",
		"trace \"t\"\nmodel message\nprint \"x\" from ‸":         "owner worker !from",
		"trace \"t\"\nmodel completion\nmutate ‸":                "sort dedup",
		"trace \"t\"\nmodel poller\nstart a\nadvance ‸":          "[a]",
	} {
		for _, text := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			var labels []string
			for _, item := range e.complete(e.write(text)) {
				labels = append(labels, item.Label)
			}
			if want[0] != '[' {
				for word := range strings.FieldsSeq(want) {
					wantParts(t, fmt.Sprint(labels), word)
				}
			} else if fmt.Sprint(labels) != want {
				t.Errorf("%q offers %s, want %s", text, labels, want)
			}
		}
	}
}

func TestCompletionExplainsAVerb(t *testing.T) {
	e := newEditor(t)
	for _, item := range e.complete(e.write(header + "  deli‸")) {
		if usage, _ := item.Detail.Get(); usage == "deliver LABEL|all LIST" {
			wantParts(t, item.Documentation.(*protocol.MarkupContent).Value, "calls the callback")
			if replaced := covered(e.text, item.TextEdit.(*protocol.TextEdit).Range); replaced != "deli" {
				t.Errorf("it replaces %q", replaced)
			}
			return
		}
	}
	t.Error("deliver is not offered with its usage")
}

func (e *editor) definition(at protocol.TextDocumentPositionParams) (found string) {
	result, err := e.server.Definition(e.t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})
	e.check(err)
	locations, _ := result.(protocol.LocationSlice)
	for _, to := range locations {
		found += fmt.Sprintf("%s:%d:%d", filepath.Base(to.URI.FsPath()), to.Range.Start.Line+1, to.Range.Start.Character)
	}
	return found
}

func TestDefinition(t *testing.T) {
	e := newEditor(t)
	e.save("lib.trace", "\ufeffdefine ask name {\r\n  fetch \"a\" as name\r\n}\r\n")
	const included = "include \"lib.trace\"\n" + header
	for text, want := range map[string]string{
		header + "fetch \"😀\" as a\ndeliver a‸ [":                                      "main.trace:3:14",
		header + "fetch \"a\" as a\n" + header + "fetch \"a\" as a\ndeliver ‸a []":     "main.trace:6:13",
		header + "fetch \"a\" as a\nd\ndefine d {\nfetch \"b\" as a\ndeliver ‸a []\n}": "main.trace:6:13",
		header + "fetch \"a\" as a\nd\ndefine d {\ndeliver ‸a []\n}":                   "main.trace:3:13",
		header + "define d {\nfetch \"b\" as a\n}\nd\ndeliver ‸a []":                   "",
		"define d q {\nfetch \"a\" [‸q]\n}":                                            "main.trace:1:9",
		included + "a‸sk b":                                                            "lib.trace:1:7",
		included + "ask b\ndeliver b‸ []":                                              "main.trace:4:4",
		"include \"li‸b.trace\"":                                                       "lib.trace:1:0",
		"include \"no‸ne.trace\"":                                                      "",
		header + "st‸op":                                                               "",
	} {
		if got := e.definition(e.write(text)); got != want {
			t.Errorf("%q leads to %q, want %q", text, got, want)
		}
	}
}

func TestFormatting(t *testing.T) {
	e := newEditor(t)
	format := func(text string) ([]protocol.TextEdit, error) {
		e.write(text)
		return e.server.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: e.id})
	}
	want := protocol.TextEdit{Range: protocol.Range{End: protocol.Position{Line: 1, Character: 11}}, NewText: "\ufeffstop\r\nfetch \"😀\"\r\n"}
	if edits, err := format("\ufeff stop\r\nfetch  \"😀\""); err != nil || len(edits) != 1 || edits[0] != want {
		t.Errorf("got %v, %v", edits, err)
	}
	if edits, err := format(want.NewText); err != nil || len(edits) != 0 {
		t.Errorf("a formatted file got %v, %v", edits, err)
	}
	_, err := format("stop\nfetch \"a")
	wantParts(t, fmt.Sprint(err), "cannot format: line 2: string is not closed")
}

// TestTyping asks for everything while the language's tour is typed, and while holes are cut in it.
func TestTyping(t *testing.T) {
	e := newEditor(t)
	tour, err := os.ReadFile("../../testdata/acceptance/pass/tour.trace")
	e.check(err)
	text := []rune("define d q {\n  during refresh { fetch q as r }\n}\n" + header + "d \"a\"\nrestart \"b\" [\"c\"]\n" + string(tour)[:1000])
	for i := 0; i < len(text); i += 3 {
		for _, rest := range [][]rune{nil, text[min(i+4, len(text)):]} {
			marked := string(text[:i]) + "‸" + string(rest)
			e.hover(marked)
			at := e.write(marked)
			e.complete(at)
			e.definition(at)
			for _, d := range e.diagnostics() {
				if int(d.Range.End.Line) > strings.Count(e.text, "\n") {
					t.Errorf("%v lies outside %q", d.Range, e.text)
				}
			}
		}
	}
}

func TestEnding(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(*editor) error
		want error
	}{
		"closed": {func(e *editor) error { return e.conn.Close() }, nil},
		"abrupt": {func(e *editor) error { return e.server.Exit(t.Context()) }, ErrNoShutdown},
		"orderly": {func(e *editor) error {
			return errors.Join(e.conn.Notify(t.Context(), "$/unheardOf", struct{}{}), e.server.Shutdown(t.Context()), e.server.Exit(t.Context()))
		}, nil},
	} {
		e := newEditor(t)
		e.diagnostics()
		e.check(c.end(e))
		if err := <-e.served; !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
