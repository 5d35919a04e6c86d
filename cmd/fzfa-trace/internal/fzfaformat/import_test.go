package fzfaformat

import (
	"fmt"
	"strings"
	"testing"

	"fzfa-trace/dsl"
)

// file returns a trace whose initial state is on line 11, and whose actions start on line 13.
func file(target, initial, actions string) string {
	return "\n" + fmt.Sprintf(header, target, initial) + actions + "))\n"
}

func producing(actions string) string {
	return file("state-producer", `(:source-name "state" :step-budget 5)`, actions)
}

func delivering(candidates string) string {
	return producing(`(fetch "a") (deliver 0 (` + candidates + `))`)
}

func printing(context, action string) string {
	return file("message-owner", "(:context "+context+")", action)
}

func polling(generations, replacement string) string {
	return file("state-poller", "(:generations ("+generations+") :initial-handle a)", "(tick) (replace-handle "+replacement+") (run-publication)")
}

func mutating(sources, mutation string) string {
	return file("completion-list", "(:sources ("+sources+"))", `(lookup "") (frontend-mutate `+mutation+`) (lookup "")`)
}

func artifact(trace string) string {
	return `(:artifact-format 1 :failure (:signature "p/01" :oracle "bad %S" :seed 0 :message "bad\nstop"
:expected (:odd) :observed (error #s(source 'x))) :trace ` + trace + ")"
}

// imported returns the printed trace, which must be valid and formatted.
func imported(t *testing.T, data string) (string, error) {
	t.Helper()
	trace, err := Import([]byte(data))
	if err != nil {
		return "", err
	}
	text := dsl.Print(trace)
	if diags := loader.Check("a.trace", text).Diagnostics; diags.HasErrors() {
		t.Errorf("%v in\n%s", diags, text)
	}
	if formatted, _ := dsl.Format("a.trace", text); string(formatted) != string(text) {
		t.Errorf("not formatted:\n%s", text)
	}
	return string(text), nil
}

func TestImport(t *testing.T) {
	for _, c := range []struct{ data, want string }{
		{producing(`(fetch "a") (fetch "a") (restart "b") (deliver 7 ("x")) (deliver 4 nil)`),
			"fetch \"a\" as r1\nfetch \"a\"\nrestart \"b\" as r2\ndeliver r2 [\"x\"]\nexpect snapshot [\"x\"]\nexpect total 1\ndeliver r1 []\n"},
		{producing(`(fetch "a") (deliver 0 nil) (deliver 0 nil) (deliver 0 nil) (run 5) (run 4)`), "run 3\nrun\n"},
		{producing(`(deliver 3 nil) (run 0) (stop)`), "# Dropped action 1, deliver: no producer has been asked.\n# Dropped action 2, run: nothing is queued.\n"},
		{delivering(`#("a" 0 1 (k (0 . 1))) #("a" 0 1 (k (0  . 2)))`), `["a"{k: "(0 . 1)"}, "a"{k: "(0 . 2)"}]`},
		{delivering(`#("a" 0 1 (k (0 . 1))) #("a" 0 1 (k "(0 . 1)"))`), `["a"{k: "(0 . 1) "}, "a"{k: "(0 . 1)"}]`},
		{delivering(`#("你" 0 1 (a nil b 1.5 c 9007199254740993 d -4))`), `["你"{a: nil, b: "1.5", c: "9007199254740993", d: -4}]`},
		{delivering(`#("ab" 0 1 (k v)) #("a" 0 1 (tag 1))`), `["ab"{spans: "(0 1 (k v))"}, "a"{spans: "(0 1 (tag 1))"}]`},
		{mutating(`("b" "a") ("c")`, "dot 7"), "source \"source-1\" [\"c\"]\nlookup \"\"\n"},
		{mutating(`("a")`, "sort nil"), "# Dropped action 2, frontend-mutate: sort would not change the list.\n"},
		{polling("(a . 2) (b . 1) (a . 5)", "b"), "advance old\nadvance old\npoll\nreplace new\nexpect running [2]\nadvance new\nrun\n"},
		{polling("(a . 1)", "a"), "advance old\npoll\nrun\n"},
		{printing("process", `(print "%d%% %s %S %s" 7 "%s" nil done)`), "minibuffer owned\nprint \"7% %s nil done\" from worker\n"},
		{printing("none", `(print "x")`), "minibuffer none\nprint \"x\" from worker\n"},
		{artifact(producing("(stop)")), "# Failure p/01: bad\n# stop\n# Oracle: bad %S\n# Expected: (:odd)\n# Observed: (error #s(source 'x))\n"},
	} {
		if got, err := imported(t, c.data); err != nil || !strings.Contains(got, c.want) {
			t.Errorf("got %v\n%s\nwant in it\n%s", err, got, c.want)
		}
	}
}

func TestImportIgnoresHowAFileIsSaved(t *testing.T) {
	data := delivering("\"two\nlines\" \"a\rb\"")
	want, err := imported(t, data)
	if err != nil || !strings.Contains(want, `["two\nlines", "a\rb"]`) {
		t.Fatal(want, err)
	}
	for _, variant := range []string{"\ufeff" + data, strings.ReplaceAll(data, "\n", "\r\n"), strings.TrimSpace(data), ";; note\n" + data} {
		if got, err := imported(t, variant); got != want {
			t.Errorf("%q: got %v\n%s", variant, err, got)
		}
	}
}

func TestImportRefusals(t *testing.T) {
	valid := producing("(stop)")
	edited := func(old, replacement string) string { return strings.Replace(valid, old, replacement, 1) }
	large := `(fetch "a") (restart "b") (deliver 1 ("` + strings.Repeat("x", 1<<20) + `"))` + strings.Repeat("(deliver 0 nil)", 1000)
	for _, c := range []struct{ data, want string }{
		{edited(":format 1", ":format 2 :more 0"), "2:10: trace format 2 cannot be imported"},
		{strings.Replace(artifact(valid), "format 1", "format 3", 1), "1:19: failure artifact format 3 cannot be imported"},
		{strings.Replace(artifact(valid), ":seed 0", ":seed 4", 1), "1:72: the failure's seed"},
		{edited("state-producer", "coverage"), "3:10: the target coverage cannot be imported"},
		{edited(":root-seed 0", ""), "2:1: the trace lacks the key :root-seed"},
		{edited(":root-seed", ":case-seed"), "5:2: the trace repeats the key :case-seed"},
		{edited(":root-seed", ":seed"), "4:2: the trace has no key :seed"},
		{edited(":lang nil", ""), "8:11: the locale lacks the key :lang"},
		{edited(":step-budget 5", ":step-budget"), "11:39: the key :step-budget has no value"},
		{valid + "()", "14:1: more follows the first form"},
		{valid + strings.Repeat(" ", MaxSize), "at most 4 MiB"},
		{"\xff\xfe(\x00", "1:1: the file is not UTF-8"},
		{producing("#.(kill-emacs)"), "13:3: #. asks for evaluation"},
		{producing("#1=(stop) #1#"), "13:3: shared structure"},
		{producing("(stop) . x"), "13:2: expected a proper list"},
		{producing("(stop) (stop)"), "13:10: no action may follow (stop)"},
		{producing("(run -1)"), "13:8: expected a whole number"},
		{producing("(fetch)"), "13:3: expected (fetch QUERY)"},
		{producing("(classify)"), "13:3: expected one of the actions"},
		{producing("(run 0)"), "no action does anything"},
		{producing(strings.Repeat("(run 0)", maxActions+1)), "50,000 actions"},
		{producing(large), "more than 8 MiB"},
		{delivering("1"), "13:27: expected a string"},
		{delivering(`#("a" 0 9 (k v))`), "13:33: expected a start and an end"},
		{delivering(`"a\U00100000"`), "13:15: a trace cannot hold this. A candidate cannot end"},
		{mutating("", "sort nil"), "Add a source first"},
		{mutating(`("a")`, "shuffle nil"), "expected one of the operations"},
		{mutating(`("a")`, "nconc 1"), "only dot has an argument"},
		{polling("(a . 1)", "b"), "the handle b is not among"},
		{polling("(a . 99999999999)", "a"), "at most 10000"},
		{printing("other", `(print "x")`), "expected one of the contexts"},
		{printing("none", `(print "%999999999d" 1)`), "the directive %999999999d cannot be imported"},
		{printing("none", `(print "%s")`), "too few arguments"},
		{printing("none", `(print "%s" (kill-emacs))`), "%s cannot be imported with this argument"},
	} {
		if _, err := imported(t, c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

// FuzzImport requires that whatever is not refused becomes a valid, formatted trace.
func FuzzImport(f *testing.F) {
	f.Add(artifact(delivering(`#("a" 0 1 (k (0 . 1) l m))`)))
	f.Add(mutating(`("b" "a") nil`, "dot 1"))
	for _, data := range realTargets {
		f.Add(data)
	}
	f.Add(polling("(a . 1) (b . 0)", "b"))
	f.Add(printing("owner", `(print "%d %s" 1 "a")`))
	f.Fuzz(func(t *testing.T, data string) { _, _ = imported(t, data) })
}
