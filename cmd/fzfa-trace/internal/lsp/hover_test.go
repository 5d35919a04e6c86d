package lsp

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"go.lsp.dev/protocol"

	"fzfa-trace/grammar"
)

func TestHover(t *testing.T) {
	e := newEditor(t)
	const asked = header + "fetch \"a\" as old\n"
	for name, c := range map[string][]string{
		"step":          {asked + `deliver old [‸"x"]`, `After line 4: snapshot ["x"], total 1`, "* total ", "  token ", "deliver LABEL|all LIST: calls", "!stopped"},
		"verb":          {asked + `deli‸ver old ["x"]`, "deliver LABEL|all LIST: calls", "After line 4"},
		"label":         {asked + `deliver o‸ld ["x"]`, `fetch "a" as old: the label given on line 3`},
		"field":         {asked + "expect to‸ken 7", "token: goes up", "After line 4: token 1", "!*"},
		"contract":      {header + "contract FZFA-‸C01", "FZFA-C01 (", "callback"},
		"inside a list": {asked + "deliver old [\n‸\"x\",\n]", "After line 4: snapshot"},
		"during":        {asked + "during refresh { sto‸p }\ndeliver old [\"x\"]\nrun", "inside refresh"},
		"use":           {"define d {\nfetch \"a\" [\"x\"]\nrun all\n}\n" + header + "d‸", "defined at main.trace:1", "* total ", "  refreshes "},
		"definition":    {"define d q {\nfetch q‸\n}\n" + header + "d \"a\"\nd \"b\"", "as used on line 6", `query "a"`},
		"orders differ": {race + "expect total‸", "The orders differ here in snapshot, total"},
		"orders agree":  {header + "interleave {‸\nstop\nstop\n}", "After this block", "same in all 2 orders"},
		"5,040 orders":  {widest + "expect token‸", "orders differ", "!Compared only"},
		"long orders":   {widest + strings.Repeat("stop\n", 150) + "expect token‸", "Compared only the first"},
		"error below":   {header + "fetch \"a\"‸\ndeliver [\"", "After line 3", "has errors"},
		"idle below":    {header + "fetch \"a\"‸\nfail refresh\nrun", "After line 3"},
		"idle above":    {header + "run\nstop‸", "does not get this far", "!After"},
		"comment":       {asked + "# stop‸", "!stop"},
	} {
		t.Run(name, func(t *testing.T) { wantParts(t, e.hover(c[0]), c[1:]...) })
	}
}

func TestHoverKeepsTextOutOfMarkdown(t *testing.T) {
	const hostile = "``` <script> *a* [b](c) ![d](e) | &amp; www.example.com %s"
	e := newEditor(t, protocol.MarkupKindMarkdown)
	e.save("contracts.hcl", "contract \"MINE\" {\n title = \"t\"\n promise = \"x\\n\\n# "+hostile+"\"\n}\n")
	for _, text := range []string{header + "contract MINE‸", header + `fetch "\n` + hostile + `\n"‸`} {
		var page strings.Builder
		e.check(goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(e.hover(text)), &page))
		plain := regexp.MustCompile(`</?(p|pre|code)\b[^>]*>`).ReplaceAllString(page.String(), "")
		wantParts(t, plain, "!<")
		wantParts(t, html.UnescapeString(plain), hostile)
	}
}

func TestEveryKeywordHasHelp(t *testing.T) {
	if i := slices.IndexFunc(keywords(grammar.Keywords...), func(s symbol) bool { return s.help == "" }); i >= 0 {
		t.Errorf("%s has no help", grammar.Keywords[i])
	}
}
