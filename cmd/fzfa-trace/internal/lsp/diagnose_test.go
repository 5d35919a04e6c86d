package lsp

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func (e *editor) listing() string {
	var out strings.Builder
	for _, d := range e.diagnostics() {
		severity := map[protocol.DiagnosticSeverity]string{protocol.DiagnosticSeverityError: "error", protocol.DiagnosticSeverityWarning: "warning", protocol.DiagnosticSeverityHint: "hint"}[d.Severity]
		fmt.Fprintf(&out, "%d %s <%s> %s\n", d.Range.Start.Line+1, severity, covered(e.text, d.Range), d.Message)
	}
	return out.String()
}

const race = header + "fetch \"a\" as old\ninterleave {\n  deliver old [\"x\"]\n  stop\n}\n"

func TestDiagnostics(t *testing.T) {
	e := newEditor(t)
	e.save("lib.trace", "define none {\n  expect total 9\n}\ndefine idle {\n  run\n}\n")
	e.save("outer.trace", "include \"bad.trace\"\n")
	e.save("bad.trace", "\n\ndefine x { fetch \"a }\n")
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"clean", header + "fetch \"a\"\nexpect total 0", nil},
		{"typo", header + "fetsh \"a\"", []string{`3 error <fetsh> unknown verb "fetsh". Did you mean "fetch"?`}},
		{"after wide characters", header + `fetch "😀é" [] extra`, []string{"3 error <extra>"}},
		{"on the first line", `trace "😀" extra`, []string{"1 error <extra>", "no model line"}},
		{"every expect", header + "fetch \"a\"\nexpect total 1\nexpect query \"b\"\nexpect token\nrun", []string{
			"7 error <run> this step can do nothing", "4 warning <1> this expect does not hold for the model, which has total 0.",
			`5 warning <"b"> this expect does not hold for the model, which has query "a".`, "6 hint <expect token> The model has token 1.",
		}},
		{"one order", race + "expect total 1\nexpect total", []string{
			"which has total 0 in the order: stop, then deliver old", "9 hint <expect total> total differs between orders. The model has 1, but 0",
		}},
		{"long value", header + `fetch "a" ["` + strings.Repeat("x", 500) + `", "y"]` + "\n" + `expect snapshot ["` + strings.Repeat("x", 500) + `", "z"]`,
			[]string{`snapshot[1] is "y", not "z"`}},
		{"no echo of a dropped step", header + "fetch 1\nexpect query \"a\"", []string{"3 error <1>"}},
		{"included expect", "include \"lib.trace\"\n" + header + "none", []string{"4 warning <none> lib.trace:2: this expect does not hold"}},
		{"included step", "include \"lib.trace\"\n" + header + "idle", []string{"4 error <idle> lib.trace:5: this step can do nothing"}},
		{"nested include", "include \"lib.trace\"\ninclude \"outer.trace\"\n", []string{`2 error <include "outer.trace"> bad.trace:3: string is not closed`}},
	} {
		for _, text := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
			t.Run(c.name, func(t *testing.T) {
				e.write(text)
				got := e.listing()
				if wantParts(t, got, c.want...); strings.Count(got, "\n") != len(c.want) {
					t.Errorf("want %d diagnostics:\n%s", len(c.want), got)
				}
			})
		}
	}
}

func TestDiagnosticsFollowOtherFiles(t *testing.T) {
	e := newEditor(t)
	e.write("include \"lib.trace\"\n" + header + "contract MINE\nstop\n")
	await := func(part string) {
		for !strings.Contains(e.listing()+"$", part) {
			continue
		}
	}
	await("cannot read file")
	e.save("contracts.hcl", "\ncontract \"MINE\" {")
	await("4 error <contract MINE> contracts.hcl:2: ")
	e.save("contracts.hcl", "contract \"MINE\" {\n title = \"t\"\n promise = \"p\"\n}\n")
	e.save("lib.trace", "define x {\n stop\n}\n")
	for len(e.diagnostics()) > 0 {
		continue
	}
}

// widest has 5,040 orders.
var widest = header + "fetch \"a\" as old\ninterleave {\n" + strings.Repeat("  deliver old [\"x\"]\n", 6) + "  stop\n}\nexpect total\n"

func TestBurstSkipsStaleVersions(t *testing.T) {
	e := newEditor(t)
	const edits = 100
	for range edits {
		e.write(widest)
	}
	e.write(header + "fetsh")
	for stale := 0; ; stale++ {
		params := e.next()
		if params.Version != protocol.NewOptional(e.version) {
			continue
		}
		if stale > edits/2 || len(params.Diagnostics) != 1 {
			t.Errorf("got %v after %d stale versions", params.Diagnostics, stale)
		}
		return
	}
}

func TestClosingClearsDiagnostics(t *testing.T) {
	e := newEditor(t)
	e.write("fetsh")
	wantParts(t, e.listing(), "1 error")
	e.check(e.server.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.id}))
	if left := e.next().Diagnostics; len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

// BenchmarkDiagnostics times an edit of a 1,000-line file until its diagnostics arrive.
func BenchmarkDiagnostics(b *testing.B) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, `trace "%d"
model producer
contract FZFA-C01
fetch "a" as old
fetch "ab" as new
deliver old ["alpha"]
deliver new ["abacus", "about"{origin: 1}]
expect snapshot ["abacus", "about"{origin: 1}]
run
expect refreshes %[1]d
`, i)
	}
	e := newEditor(b)
	for b.Loop() {
		if e.write(text.String()); len(e.diagnostics()) != 99 {
			b.Fatal("want every wrong expect")
		}
	}
}
