package expr

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/models/value"
)

var given = value.Record(
	value.Entry("n", value.Int(3)),
	value.Entry("word", value.Word("owned")),
	value.Entry("raw", value.Text("e\u0301\xff")),
	value.Entry("list", value.List(value.Tagged(value.Text("ab"), 1), value.Text("b"), value.Tagged(value.Text("c"), 0))),
)

func compiled(t testing.TB, source string) *Expr {
	t.Helper()
	parsed, diags := hclsyntax.ParseExpression([]byte(source), "test.hcl", hcl.InitialPos)
	if diags = append(diags, Check(parsed)...); diags.HasErrors() {
		t.Fatal(diags)
	}
	return Compile(parsed, func(_, member string) Func { return constant(given.Get(member)) })
}

func data(e *Expr) (value.Value, error) {
	return e.try(func(e *Expr) value.Value { return e.Data(true) })
}

func TestValues(t *testing.T) {
	for source, want := range map[string]string{
		`[x.n + 1, x.n - 4, x.n * 2, x.n % 2, -x.n, 6 / x.n]`:                         `[4, -1, 6, 1, -3, 2]`,
		`[x.n / 2 == 1.5, x.n / 2 > 1, 7.5 % 2 * 2, 4294967296 * 4294967296 > 0]`:     `[true, true, 3, true]`,
		`[x.word == "owned", true == "true", x.absent == null, x.absent < 1]`:         `[true, false, true, false]`,
		`[false && [][0], true || [][0]]`:                                             `[false, true]`,
		`"${x.word} ${x.n}%{for s in x.list} ${s.text}%{endfor}%{if false}!%{endif}"`: `"owned 3 ab b c"`,
		`"<${x.raw}>"`:                                                      `"<` + "e\u0301" + `\xff>"`,
		`x.list[*].properties`:                                              `[{tag: 1}, {}, {tag: 0}]`,
		`merge(x.list[0], { text = "z" })`:                                  `"z"{tag: 1}`,
		`{ (x.word) = 1, word = 2, word = 3 }`:                              `{owned: 1, word: 3}`,
		`{ for n in [1, 2, 3] : n % 2 => n... }`:                            `{1: [1, 3], 0: [2]}`,
		`[for k, v in { b = 1, a = 2 } : k]`:                                `["a", "b"]`,
		`[containing(x.list, "b"), length(containing(x.list, ""))]`:         `[["ab"{tag: 1}, "b"], 3]`,
		`having(x.list, "tag", 0)`:                                          `["c"]`,
		`[lookup({ a = null }, "a", 1) == null, lookup({}, "a", 1)]`:        `[true, 1]`,
		`[without([1, 2, 1, 3], 1), range(2), max([1, x.n]...)]`:            `[[2, 3], [0, 1], 3]`,
		`[strcontains(x.word, "wn"), lower("ÉA"), length("你好"), word("a")]`: `[true, "éa", 2, a]`,
		`distinct([x.word, "owned", { a = 1, b = 2 }, { b = 2, a = 1 }])`:   `[owned, {a: 1, b: 2}]`,
		`[contains([1, x.n], 3), anytrue([for s in x.list : s == "b"]), length([for s in x.list : s if s != "b"])]`: `[true, true, 2]`,
	} {
		e := compiled(t, source)
		for range 2 { // Scratch memory is reused.
			if got, err := data(e); err != nil || got.String() != want {
				t.Errorf("%s\ngot  %v, %v\nwant %s", source, got, err, want)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		`x.n / 0`: "Division by zero", `x.n / 2`: "not an integer", `x.word + 1`: "Number required", `x.list[3]`: "no item 3",
		`x.n.a`: `no "a"`, `"a${x.list}"`: "String required", `[for a in x.n : a]`: "List required", `range(9999999999)`: "Too much work",
		`{ for s in x.list : "k" => s }`: "Duplicate key", `slice(x.list, 2, 1)`: "no slice", `length([[], []]...)`: "takes 1",
		`length([for a in range(2000) : length([for b in range(2000) : b])])`: "Too much work", `word("a b")`: "a word",
	} {
		if got, err := data(compiled(t, source)); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "test.hcl:1") {
			t.Errorf("%s: got %v, %v, want %q with a place", source, got, err, want)
		}
	}
}
