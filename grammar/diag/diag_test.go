package diag_test

import (
	"strings"
	"testing"

	"github.com/fatih/color"
	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar/diag"
)

func init() { color.NoColor = true }

func TestSuggest(t *testing.T) {
	valid := []string{"first", "run", "a", "FZFA-C01", "FZFA-C02"}
	for name, want := range map[string]string{
		"frist":    `Did you mean "first"?`,
		"rnu":      `Did you mean "run"?`,
		"FIRST":    `Did you mean "first"?`,
		"fzfa-c02": `Did you mean "FZFA-C02"?`,
		"b":        "Choose from: first, run, a, FZFA-C01, FZFA-C02.",
		"nothing":  "Choose from: first, run, a, FZFA-C01, FZFA-C02.",
	} {
		if got := diag.Suggest(name, valid); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

// find returns the range of text in source, as if on line 7.
func find(source, text string) hcl.Range {
	i := strings.Index(source, text)
	return hcl.Range{Filename: "f", Start: hcl.Pos{Line: 7, Column: 1, Byte: i}, End: hcl.Pos{Byte: i + len(text)}}
}

func TestExcerpt(t *testing.T) {
	long := strings.Repeat("x", 5000)
	for _, test := range []struct{ source, text, line, carets string }{
		{"\ufeffa bad", "bad", "a bad", "  ^^^"},
		{"z\r\n\ta bad\r\nz", "bad", "    a bad", "      ^^^"},
		{"你 好 z", "好", "你 好 z", "   ^^"},
		{"\x1b[2J\u202e bad", "bad", "\ufffd[2J\ufffd bad", "      ^^^"},
		{"a [\n1]", "[\n1]", "a [", "  ^"},
		{long + "!" + long, "!", "..." + long[:100] + "!" + long[:159] + "...", strings.Repeat(" ", 103) + "^"},
	} {
		want := "   7 | " + test.line + "\n     | " + test.carets + "\n"
		if got := diag.Excerpt([]byte(test.source), find(test.source, test.text)); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestWriteSortsAndCaps(t *testing.T) {
	const source = "one two"
	var diags hcl.Diagnostics
	for range diag.MaxShown + 2 {
		diags = append(diags, diag.Errorf(find(source, "two"), "later", "Detail."))
	}
	diags = append(diags, diag.Errorf(find(source, "one"), "sooner\x1b", "Write %q.", "1"))
	var out strings.Builder
	diag.Write(&out, diags, map[string][]byte{"f": []byte(source)})
	first := "f:7:1: error: sooner\ufffd\n   7 | one two\n     | ^^^\n  Write \"1\".\n\n"
	if got := out.String(); !strings.HasPrefix(got, first) || !strings.Contains(got, "\nand 3 more") ||
		strings.Count(got, "error:") != diag.MaxShown {
		t.Errorf("got %.200s", got)
	}
}
