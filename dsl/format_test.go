package dsl_test

import (
	"flag"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/alecthomas/participle/v2/lexer"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/hashicorp/hcl/v2"
	"pgregory.net/rapid"

	"fzfa-trace/dsl"
	"fzfa-trace/grammar"
	"fzfa-trace/models/value"
)

func TestFormat(t *testing.T) {
	tour := readFile(t, "testdata/tour.trace")
	for source, want := range map[string]string{
		tour:                                  tour,
		"":                                    "",
		"\n\n\trun   all#c  \n\n\n\nstop # d": "run all #c\n\nstop # d\n",
		"\ufeffrun\r\n# c\r\n\r\nstop":        "\ufeffrun\r\n# c\r\n\r\nstop\r\n",
		"contract A B ,C\nstart a":            "contract A, B, C\nstart a\n",
		`expect x [ "a"{k :1 j:2} 2 , ]`:      `expect x ["a"{k: 1, j: 2}, 2]` + "\n",
		"expect x [\n\n1 # one\n, 2\n\n]":     "expect x [\n  1, # one\n  2,\n]\n",
		"expect x [{\na: 1\n}]":               "expect x [{\n  a: 1,\n}]\n",
		"during s{stop}":                      "during s { stop }\n",
		"interleave{\nsequence {\nrun\n# c\n}\n }": "interleave {\n  sequence {\n    run\n    # c\n  }\n}\n",
	} {
		if got, diags := dsl.Format("t.trace", []byte(source)); string(got) != want || len(diags) > 0 {
			t.Errorf("%q: got %q (%v), want %q", source, got, diags, want)
		}
	}
	if got, diags := dsl.Format("t.trace", []byte("run [")); got != nil || !diags.HasErrors() {
		t.Errorf("formatted a file with an error: %q", got)
	}
}

type failer interface {
	Fatalf(format string, args ...any)
}

func comments(source []byte) []string {
	tokens, _ := grammar.Tokens("", source)
	var texts []string
	for _, token := range tokens {
		if token.Kind == grammar.Comment {
			texts = append(texts, token.Text)
		}
	}
	return texts
}

// checkFormat requires that formatting keeps the tree and the comments, and is idempotent.
func checkFormat(t failer, source []byte) {
	formatted, diags := dsl.Format("", source)
	again, laterDiags := dsl.Format("", formatted)
	if len(diags)+len(laterDiags) > 0 || string(again) != string(formatted) {
		t.Fatalf("%q became %q, then %q: %v %v", source, formatted, again, diags, laterDiags)
	}
	before, _ := grammar.Parse("", source)
	after, _ := grammar.Parse("", formatted)
	if diff := cmp.Diff(before, after, cmpopts.IgnoreTypes(hcl.Range{}, lexer.Position{}, []lexer.Token{})); diff != "" {
		t.Fatalf("%q became %q: %s", source, formatted, diff)
	}
	if !slices.Equal(comments(source), comments(formatted)) {
		t.Fatalf("%q lost a comment in %q", source, formatted)
	}
}

// rules generate untidy sources. A capital letter after $ stands for one of its alternatives.
var rules = map[byte][]string{
	'S': {"run", "fetch$_$V as$_x", "use$_$V$_$V", "expect total$_$V", "model toy", "contract A$_B,C",
		"fail s 2 quit", `include "a.trace"`, "during s$_{$S}", "interleave{$N$B$N}", "define d a b {$_$B$N}"},
	'F': {"$G$B$G", "$G$B$N$Gtrace$_\"t\"$N$B$G"},
	'B': {"$S", "$S$N$B", "$S$N$S$N$B"},
	'V': {"1", "-20", "word", `"a # b"`, `"\"\xff你"`, "[]", "{}", `"a"{k:$G$V}`, "[$G$I$G]", "[$I,$G]", "{k$G:$V$Cj:$G$V$G}"},
	'I': {"$V", "$V$C$I"},
	'C': {",", "$G,$G", "$N"},
	'G': {"", "$_", "$N"},
	'N': {"\n", "\r\n", "\n\n\n\t", "# c \n", "\n  #  \"[{\n"},
	'_': {" ", "\t", "   "},
}

func derive(t *rapid.T, text string, depth int) string {
	before, after, found := strings.Cut(text, "$")
	if !found {
		return text
	}
	alternatives := rules[after[0]]
	if depth > 6 {
		alternatives = alternatives[:1]
	}
	return before + derive(t, rapid.SampledFrom(alternatives).Draw(t, after[:1]), depth+1) + derive(t, after[1:], depth)
}

func seeded(t *testing.T, property func(*rapid.T)) {
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(setting); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

func TestFormatKeepsTreeAndComments(t *testing.T) {
	seeded(t, func(t *rapid.T) { checkFormat(t, []byte(derive(t, "$F", 0))) })
}

func drawValue(t *rapid.T, depth int) value.Value {
	text := string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")) + rapid.String().Draw(t, "text")
	var items []value.Value
	var fields []value.Field
	for i := range rapid.IntRange(0, depth).Draw(t, "length") {
		items = append(items, drawValue(t, depth-1))
		fields = append(fields, value.Entry("k"+strconv.Itoa(i), items[i]))
	}
	return rapid.SampledFrom([]value.Value{
		value.List(items...), value.Record(fields...), value.Text(text, fields...), value.Int(-len(text)), value.Word("trace"),
	}).Draw(t, "value")
}

func TestPrintIsFormattedAndReadsBack(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		want := drawValue(t, 3)
		printed := dsl.Print(&dsl.Trace{
			Name:    "a" + rapid.String().Draw(t, "name"),
			Comment: rapid.String().Draw(t, "comment") + "\rstop\r\n\x00\t\n\nstop ",
			Model:   toy,
			Steps:   []dsl.Step{{Expect: &dsl.Expect{Value: want}}},
		})
		if formatted, diags := dsl.Format("", printed); string(formatted) != string(printed) {
			t.Fatalf("printed %q, formatted %q: %v", printed, formatted, diags)
		}
		file, diags := loader.Parse("", printed)
		if len(diags) > 0 || len(file.Traces[0].Steps) != 1 || !file.Traces[0].Steps[0].Expect.Value.Equal(want) {
			t.Fatalf("%s does not read back: %v", printed, diags)
		}
	})
}

func FuzzParse(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*/*.trace")
	for _, path := range append(paths, "testdata/tour.trace", "testdata/tour.expanded") {
		for part := range strings.SplitSeq(readFile(f, path), "\n\n") {
			f.Add([]byte(header + part))
		}
	}
	sealed := loader
	sealed.FS = fstest.MapFS{}
	f.Fuzz(func(t *testing.T, source []byte) {
		file, diags := sealed.Parse("t.trace", source)
		render(file, diags)
		if _, syntax := grammar.Parse("", source); len(syntax) == 0 {
			checkFormat(t, source)
		}
		for _, trace := range file.Traces {
			if trace.Broken && len(diags) == 0 {
				t.Fatal("a trace is broken without an error")
			}
			if printed := dsl.Print(trace); len(diags) == 0 && printAll(mustParse(t, string(printed))) != string(printed) {
				t.Fatalf("%s does not read back", printed)
			}
		}
	})
}
