package update_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fzfa-trace/cmd/fzfa-trace/internal/update"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
)

const (
	header = "trace \"t\"\nmodel producer\n"
	ab     = header + "fetch \"q\" [\"a\", \"b\"]\n"
	long   = `"` + "0123456789012345678901234567890123456789" + `"`
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, path string) *suite.Suite {
	t.Helper()
	loader := suite.NewLoader()
	loader.AllowBare = true
	traces, err := loader.Load([]string{path})
	if err != nil {
		t.Fatal(err)
	}
	return traces
}

// apply updates loaded traces from the models alone, and returns the file's content and the summary.
func apply(t *testing.T, traces *suite.Suite) (content, said string) {
	t.Helper()
	outcome, err := update.Files(t.Context(), interp.Runner{}, traces.Files, traces.Jobs)
	if err != nil {
		t.Fatal(err)
	}
	var summary strings.Builder
	outcome.Summarise(&summary)
	saved, err := os.ReadFile(traces.Files[0].Path)
	if err != nil {
		t.Fatal(err)
	}
	return string(saved), summary.String()
}

var cases = []struct {
	name, before string
	// after is empty if nothing may change.
	after, said string
}{
	{"bare", ab + "expect total # two\n", ab + "expect total 2 # two\n", "4: rewrote expect total 2"},
	{"stale, with its spacing", ab + "\texpect  total\t9  \n", ab + "\texpect  total\t2  \n", "Rewrote 1 expect in 1 file"},
	{"no space before the value", ab + "expect total[]\n", ab + "expect total 2\n", "rewrote"},
	{"right, however it is spelled", ab + "expect snapshot [ \"\\x61\"\n\"b\" ]\n", "", "Nothing to update"},
	{"at the start", header + "expect total\nstop\n", header + "expect total 0\nstop\n", "rewrote"},
	{
		"wrapped", header + "fetch \"é\" [" + long + " " + long + "]\n  expect snapshot\n",
		header + "fetch \"é\" [" + long + " " + long + "]\n  expect snapshot [\n    " + long + ",\n    " + long + ",\n  ]\n", "rewrote",
	},
	{
		"inside a call", header + "during refresh {\nstop\nexpect total }\nrestart \"q\" [\"a\"]\n",
		header + "during refresh {\nstop\nexpect total 1 }\nrestart \"q\" [\"a\"]\n", "rewrote",
	},
	{
		"comments follow their items",
		ab + "expect snapshot [ # head\n  \"gone\"\n  # above b\n  \"\\x62\" # after b\n  # foot\n] # end\n",
		ab + "expect snapshot [ # head\n  \"a\",\n  # above b\n  \"\\x62\", # after b\n  # foot\n] # end\n", "rewrote",
	},
	{"a comment on an item that goes", ab + "expect snapshot [\n  \"gone\", # why\n]\n", "", "4: left expect snapshot alone: a comment inside it"},
	{"a comment in what is no longer a list", ab + "expect total [\n  # why\n]\n", "", "a comment inside it"},
	{
		"a hash in a string", ab + "expect snapshot [\"# no comment\"]\n", ab + "expect snapshot [\"a\", \"b\"]\n", "rewrote",
	},
	{
		"orders that differ",
		header + "fetch \"q\" as r\ninterleave {\n  deliver r [\"a\"]\n  stop\n}\nexpect total 1\nexpect calls\n",
		header + "fetch \"q\" as r\ninterleave {\n  deliver r [\"a\"]\n  stop\n}\nexpect total 1\nexpect calls 1\n",
		"8: left expect total alone: it is 1 in one order and 0 in another",
	},
	{
		"uses that agree", "define d { expect total }\n" + ab + "d\nstop\nd\n", "define d { expect total 2 }\n" + ab + "d\nstop\nd\n",
		"Rewrote 1 expect",
	},
	{
		"uses that differ", "define d { expect total 2 }\n" + ab + "d\ntrace \"u\"\nmodel producer\nstop\nd\n", "",
		"1: left expect total alone: it is 2 in the use on line 5 and 0 in the use on line 9",
	},
	{"a parameter", "define d x { expect snapshot [x] }\n" + ab + "d \"z\"\n", "", `it uses the parameter x. It should be ["a", "b"]`},
	{"a word that names a parameter", "define d none { expect command }\n" + ab + "d 1\n", "", "would be read as a parameter"},
}

func TestRewritesOnlyValues(t *testing.T) {
	variants := map[string]func(string) string{
		"plain":           func(s string) string { return s },
		"CRLF and BOM":    func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"no last newline": func(s string) string { return strings.ReplaceAll(strings.TrimSuffix(s, "\n"), "\n", "\r\n") },
	}
	for _, c := range cases {
		for name, saved := range variants {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				path, want := filepath.Join(t.TempDir(), "a.trace"), saved(c.after)
				if c.after == "" {
					want = saved(c.before)
				}
				write(t, path, saved(c.before))
				content, said := apply(t, load(t, path))
				if diff := cmp.Diff(want, content); diff != "" || !strings.Contains(said, c.said) {
					t.Fatalf("said %q, want %q\n%s", said, c.said, diff)
				}
				if again, _ := apply(t, load(t, path)); again != content {
					t.Errorf("a second update gave %q", again)
				}
				results, err := update.Replay(t.Context(), interp.Runner{}, load(t, path).Jobs)
				if err != nil {
					t.Fatal(err)
				}
				if failed := results[len(results)-1].Status == interp.Failed; failed != strings.Contains(said, "left expect") {
					t.Errorf("failed is %t after %q", failed, said)
				}
			})
		}
	}
}

func TestKeepsAnEditMadeMeanwhile(t *testing.T) {
	path, edited := filepath.Join(t.TempDir(), "a.trace"), ab+"expect total\n# just typed\n"
	write(t, path, ab+"expect total\n")
	traces := load(t, path)
	write(t, path, edited)
	if content, said := apply(t, traces); content != edited || !strings.Contains(said, "the file changed meanwhile") {
		t.Errorf("content %q, said %q", content, said)
	}
}
