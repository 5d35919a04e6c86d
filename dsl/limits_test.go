package dsl_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"fzfa-trace/grammar"
)

// chain defines d0 as first, and each of d1 to dN as next, with @ for the one before.
func chain(n int, params, first, next string) string {
	source := fmt.Sprintf("define d0 %s { %s }\n", params, first)
	for i := 1; i <= n; i++ {
		source += fmt.Sprintf("define d%d %s { %s }\n", i, params, strings.ReplaceAll(next, "@", fmt.Sprint("d", i-1)))
	}
	return source
}

func interleave(lines int) string { return "interleave {\n" + strings.Repeat("run\n", lines) + "}\n" }

func nested(depth int) string {
	return "expect total " + strings.Repeat("[", depth) + strings.Repeat("]", depth)
}

func TestPastALimit(t *testing.T) {
	for _, test := range []struct{ name, source, want string }{
		{"size", strings.Repeat(" ", grammar.MaxFileSize+1), "file too large"},
		{"a million brackets", header + "expect total " + strings.Repeat("[", 1e6), "nesting too deep"},
		{"65 brackets", header + nested(65), "nesting too deep"},
		{"blocks", header + strings.Repeat("during snapshot {\n", 65), "nesting too deep"},
		{"uses", chain(65, "", "run", "@") + header + "d65", "nesting too deep"},
		{"expanded values", chain(40, "v", "expect total v", "@ [[v]]") + header + "d40 1", "nesting too deep"},
		{"word", header + "start " + strings.Repeat("a", 257), "word too long"},
		{"list", header + "expect total [" + strings.Repeat("1 ", 1e6) + "]", "statement too long"},
		{"statements", header + strings.Repeat("run\n", 1e6), "too many steps"},
		{"8 lines", header + interleave(8), "too many orders"},
		{"20 lines", header + interleave(20), "too many orders"},
		{"two blocks", header + interleave(7) + interleave(2), "too many orders"},
		{"orders of steps", header + interleave(7) + strings.Repeat("run\n", 200), "too many steps"},
		{"doubled steps", chain(60, "", "run", "@\n@") + header + "d60", "too many steps"},
		{"doubled values", chain(60, "v", "expect total v", "@ [v, v]") + header + "d60 1", "too many values"},
		{"doubled text", chain(10, "v", "expect total v", "@ [v, v]") + header + `d10 "` + strings.Repeat("x", 1<<20) + `"`, "too many values"},
	} {
		t.Run(test.name, func(t *testing.T) {
			file, diags := loader.Parse("t.trace", []byte(test.source))
			wantError(t, file, diags, test.want)
		})
	}
}

func TestAtALimit(t *testing.T) {
	mustParse(t, header+nested(64))
	mustParse(t, header+interleave(7))
	mustParse(t, chain(63, "", "run", "@")+header+"d63")
}

func TestErrorsAreBounded(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("$\n", 50_000),
		header + strings.Repeat("run 0\n", 20_000),
		chain(17, "", "stpo", "@\n@") + header + "d17",
	} {
		_, diags := loader.Parse("t.trace", []byte(source))
		if len(diags) > grammar.MaxErrors+2 || diags[0].Summary != "too many errors" && diags[1].Summary != "too many errors" {
			t.Errorf("got %d errors, starting with %v", len(diags), diags[0])
		}
	}
}

func TestIncludesAreReadOnceAndBounded(t *testing.T) {
	files := fstest.MapFS{"0.trace": {Data: []byte("define halt { stop }")}}
	for i := 1; i <= 70; i++ {
		files[fmt.Sprint(i, ".trace")] = &fstest.MapFile{Data: fmt.Appendf(nil, "include \"%d.trace\"\n", i-1)}
	}
	for i := 1; i <= 60; i++ {
		file := files[fmt.Sprint(i, ".trace")]
		file.Data = append(file.Data, file.Data...)
	}
	embedded := loader
	embedded.FS = files
	if file, diags := embedded.Load("60.trace"); len(diags) > 0 {
		t.Error(render(file, diags))
	}
	file, diags := embedded.Parse("t.trace", []byte(`include "70.trace"`))
	if len(diags) == 0 || diags[0].Summary != "nesting too deep" {
		t.Error("want nesting too deep, got", render(file, diags))
	}
}
