package grammar

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/hashicorp/hcl/v2"
)

var update = flag.Bool("update", false, "rewrite the EBNF in docs/language.md")

func TestDocsHoldTheCurrentEBNF(t *testing.T) {
	const path = "../docs/language.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	block := regexp.MustCompile("(?s)```ebnf\n.*?```")
	want := "```ebnf\n" + EBNF() + "\n```"
	if *update {
		if err := os.WriteFile(path, block.ReplaceAllLiteral(page, []byte(want)), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(block.Find(page)), want); diff != "" {
		t.Errorf("run: go test ./grammar -update\n%s", diff)
	}
}

// The EBNF describes whole files, though Parse gives participle one statement at a time.
func TestWholeGrammarAgreesWithParse(t *testing.T) {
	source := []byte(`include "a.trace"
define d a b { fetch a as b }
trace "t"
model m
contract A, B
interleave {
  d "x"{k: 1} [1, {k: v}]
  sequence {
    during s 2 { stop }
    fail s quit
  }
}
expect f
`)
	piecewise, r := read("", source)
	if len(r.diags) > 0 || len(piecewise.Statements) != 7 {
		t.Fatal(len(piecewise.Statements), r.diags)
	}
	peeker, err := lexer.Upgrade(&feed{tokens: r.tokens})
	if err != nil {
		t.Fatal(err)
	}
	whole, err := participle.MustBuild[File](options...).ParseFromLexer(peeker)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(whole, piecewise, cmpopts.IgnoreTypes(hcl.Range{}), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestErrorPositions(t *testing.T) {
	_, diags := Parse("", []byte("\ufeffa $\r\n\tb \"你\" , c\r\nd [\n1,\n:]\nexpect"))
	var got []hcl.Pos
	for _, d := range diags {
		got = append(got, d.Subject.Start)
	}
	want := []hcl.Pos{
		{Line: 1, Column: 3, Byte: 5}, {Line: 2, Column: 8, Byte: 17}, {Line: 5, Column: 1, Byte: 29}, {Line: 6, Column: 1, Byte: 32},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTraceComment(t *testing.T) {
	for above, want := range map[string]string{
		"# a\n#\n#b\n":     "a\n\nb",
		"# a\n\n# b\n":     "b",
		"# a\n\n":          "",
		"stop # a\n":       "",
		"stop # a\n# b \n": "b",
	} {
		file, _ := Parse("", []byte(above+`trace "t"`))
		if got := file.Statements[len(file.Statements)-1].Trace.Comment; got != want {
			t.Errorf("%q: got %q, want %q", above, got, want)
		}
	}
}
