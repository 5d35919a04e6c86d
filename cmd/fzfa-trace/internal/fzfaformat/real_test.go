package fzfaformat

import (
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
)

func writing(limit, expected, actions string) string {
	return file("native-producer", "(:kind k :failure nil :max-line-source explicit :max-line-length "+limit+
		" :expected-present t :expected-candidates ("+expected+") :interim-present nil :interim-candidates nil)",
		actions+" (poll-until-terminal) (redraw 2) (stop)")
}

func scheduling(scenario, actions string) string {
	return file("real-schedule", "(:scenario "+scenario+")", actions)
}

func typing(frontend, actions string) string {
	return file("live-frontend", "(:frontend "+frontend+` :target "ab" :candidates ("ab" "x-0") :watchdog-seconds 5)`, actions)
}

func searching(actions string) string {
	return file("ugrep-command", `(:sentinel "s" :header-line "h" :header-count 8 :late-tail-hex "00")`, actions+" (run-ugrep)")
}

// realTargets maps what must be in each imported trace to its file.
var realTargets = map[string]string{
	"cap 3 cut\nopen\nemit \"\\xc3\"\nemit \"\\xa9long\\n\"\nexpect rows [\"élo\"]\nexit 7\nexpect reports 1\nredraw\nexpect reports 0\nredraw\nquit\n": writing(
		"-3", `(:text "élo")`, `(emit :bytes-hex "c3" :pause 0.01) (emit :pause 0.01 :bytes-hex "a96c6f6e670a") (exit 7)`),
	"# Dropped action 1, emit: it writes nothing.\n# The file expects other rows than these expect lines do: [\"\\xff\"]\n": writing(
		"nil", `(:bytes-hex "ff")`, `(emit :bytes-hex "" :pause 0) (exit 0)`),
	"exit\nquit\nopen list\nexpect rows [\"é\", \"a\"]\nquit\nopen function\n": file("source-differential",
		`(:rows ((:text "é") (:bytes-hex "61")) :query "a")`, "(compare list) (compare zero) (compare sync) (compare async) (compare command)"),
	"deliver r2 [\"result:b\"]\n": scheduling("callback-order", `(fetch "a" 0.05) (after 0.002 fetch "b" 0.002) (await)`),
	"stop\ndeliver r1 [\"late\"]": scheduling("callback-stop", `(fetch "a" 0.05) (after 0.002 kill-buffer-and-stop) (await)`),
	"expect rows [\"a\"]\nedit\nemit \"c\\n\"\nexpect rows [\"c\"]\nexit\n": scheduling("command-restart",
		`(start ("610a" "620a") 0.05) (after-partial restart 0.002 ("630a") 0.0 ("c")) (await)`),
	"expect rows [\"a\"]\nquit\n": scheduling("command-stop", `(start ("610a" "620a") 0.05) (after-partial kill-buffer-and-stop 0.002) (await)`),
	"open\nedit\nedit\nedit\nemit \"c\\n\"\n": scheduling("debounce",
		`(debounce "610a") (after 0.002 debounce "620a") (after 0.004 debounce "630a") (await ("c"))`),
	"write \"a.txt\"\nwrite-late \"b.info\"\nsearch\n": searching(`(write-normal "a.txt") (write-late "b.info") (write-late "late.bin")`),
	"type \"a\"\nexpect shown [\"ab\"]\nerase\nexpect shown [\"ab\", \"x-0\"]\n": file("live-icomplete",
		`(:frontend icomplete-vertical :target "a" :candidates ("ab" "x-0") :icomplete-prospects-height 10 :max-mini-window-height 10 :watchdog-seconds 5)`,
		`(key 97 "a") (key 127 "") (key 13 "")`),
	"vertico\n":                        typing("vertico", `(key 97 "a") (accept "ab")`),
	"accept\nexpect accepted \"ab\"\n": typing("helm", `(key 97 "a") (key 98 "ab") (accept "ab")`),
}

func TestImportOfProcessesAndFrontends(t *testing.T) {
	for want, data := range realTargets {
		if got, err := imported(t, data); err != nil || !strings.Contains(got, want) {
			t.Errorf("got %v\n%s\nwant in it\n%s", err, got, want)
		}
	}
	for data, want := range map[string]string{
		writing("nil", "", `(emit :bytes-hex "6" :pause 0) (exit 0)`):     "pairs of hexadecimal digits",
		writing("nil", "", `(emit :bytes-hex "61" :pause 0) (exit 256)`):  "at most 255",
		writing("t", "", `(emit :bytes-hex "61" :pause 0) (exit 0)`):      "nil or an integer",
		writing("nil", "", `(exit 0)`):                                    "one or more emit",
		scheduling("other", ""):                                           "one of the scenarios",
		scheduling("callback-stop", `(fetch "a" 1) (after 0 go) (await)`): "expected (kill-buffer-and-stop)",
		searching(`(write-normal "../outside")`):                          "stays inside",
		typing("default", ""):                                             "Emacs 31",
		typing("helm", `(key 24 "")`):                                     "Only the letters",
		typing("helm", `(key 97 "b")`):                                    "another input",
	} {
		if _, err := imported(t, data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRealImportsPass(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.RealConfig(t, ""))
	for _, data := range realTargets {
		text, err := imported(t, data)
		if err != nil {
			t.Fatal(err)
		}
		if result := emacstest.Run(t, runner, text)[0]; result.Status == interp.Failed || len(result.Missing) > 0 {
			t.Errorf("%s, lacking %q:\n%s", result.Status, result.Missing, text)
		}
	}
}
