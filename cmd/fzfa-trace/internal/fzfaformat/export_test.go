package fzfaformat

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/search"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models/value"
)

var loader = suite.NewLoader()

func parse(t *testing.T, source string) *dsl.Trace {
	t.Helper()
	checked := loader.Check("a.trace", []byte(source))
	if checked.Diagnostics.HasErrors() {
		t.Fatal(checked.Diagnostics)
	}
	return checked.File.Traces[0]
}

func TestExportThenImportBehavesTheSame(t *testing.T) {
	parser := dsl.Loader{Models: suite.BuiltIn().Models}
	for _, target := range targets {
		portable, err := Portable(target.model(), 40)
		if err != nil {
			t.Fatal(err)
		}
		generator, distinct := search.NewGenerator(portable, interp.NewPlanner(portable, nil)), map[string]bool{}
		// The other two targets hold only a few dozen different cases.
		roomy := target == &producerTarget || target == &completionTarget
		for number := 1; number <= 1000 || roomy && len(distinct) < 1000; number++ {
			plan, err := generator.Case(1, number, 40)
			if err != nil {
				t.Fatal(err)
			}
			data, err := Export(plan.Trace, plan.Steps)
			if err != nil {
				t.Fatalf("%v\n%s", err, dsl.Print(plan.Trace))
			}
			distinct[string(data)] = true
			trace, err := Import(data)
			if err != nil {
				t.Fatalf("%v\n%s", err, data)
			}
			printed, _ := parser.Parse("a.trace", dsl.Print(trace))
			trace = printed.Traces[0]
			again, err := interp.NewPlanner(target.model(), nil).Plan(trace, trace.Steps)
			if err != nil || trace.Broken || !sameBehaviour(plan, again) {
				t.Fatalf("%v\n%s\nbecame\n%s", err, dsl.Print(plan.Trace), dsl.Print(trace))
			}
		}
		t.Logf("%s: %d distinct files", target.name, len(distinct))
	}
}

// sameBehaviour compares every field after each step of before with those after the steps that it became.
func sameBehaviour(before, after *interp.Plan) bool {
	model := before.Trace.Model
	want, got, at := before.States(), after.States(), 0
	seen, queued := model.FieldIndex("seen"), model.FieldIndex("queued")
	for i, frame := range before.Frames {
		count := 1
		switch step := frame.Step; {
		case step == nil && i > 0:
			// The steps are over. What follows differs, since a portable model does not settle.
			return after.Frames[at].Step == nil
		case step == nil:
		case step.Verb.Name == "deliver" && step.Args[0].Is("all"):
			count = want[i-1][model.FieldIndex("calls")].Int()
		case step.Verb.Name == "run" && step.Args[0].Is("all"):
			count = want[i-1][queued].Int()
		case step.Verb.Name == "print" && i == 1:
			count = 2 // import spells out "minibuffer none"
		}
		if at += count; at > len(got) {
			return false
		}
		state := slices.Clone(got[at-1])
		if seen >= 0 {
			var log []value.Value
			for _, each := range got[at-count : at] {
				log = append(log, each[seen].Items()...)
			}
			state[seen] = value.List(log...)
		}
		if !slices.EqualFunc(want[i], state, value.Value.Equal) {
			return false
		}
	}
	return false
}

func TestPortableLeavesRoomToFinish(t *testing.T) {
	for _, target := range targets {
		portable, err := Portable(target.model(), 4)
		if err != nil {
			t.Fatal(err)
		}
		generator := search.NewGenerator(portable, interp.NewPlanner(portable, nil))
		for number := range 50 {
			plan, err := generator.Case(1, number, 4)
			if err == nil {
				_, err = Export(plan.Trace, plan.Steps)
			}
			if err != nil {
				t.Fatal(target.name, number, err)
			}
		}
	}
}

func TestExportRefusals(t *testing.T) {
	// Each case is a model and its steps. The one at fault, if any, is marked.
	for steps, want := range map[string]string{
		"producer; during producer { stop } #; fetch \"a\"":       "this during",
		"producer; fail producer #; fetch \"a\"":                  "this fail",
		"producer; classify #":                                    "this classify",
		`producer; fetch "a" ["x"] #`:                             "never answers before",
		`producer; fetch "a"; stop; deliver all [] #`:             "nothing after a stop",
		`producer; fetch "a"; expect total 1 #`:                   "the model gives 0",
		"producer; run all":                                       "no action does anything",
		`completion; source "s" ["a"]; lookup "a" #`:              "only the empty query",
		`completion; source "s" ["a"]; lookup ""; mutate dot`:     "ends too soon",
		"poller; start a; start b #":                              "this start",
		"poller; start a; poll; advance a #":                      "this advance",
		"poller; start a; poll; replace b; advance a #":           "cannot change once",
		`message; print "a" from other #`:                         "only from",
		`message; print "a" from worker; print "b" from worker #`: "this print",
		"grep; cap none":                                          "no target for the grep model",
		"producer" + strings.Repeat(`; restart "a"`, 450) + strings.Repeat(`; deliver all ["a long candidate"]`, 450): "at most 4 MiB",
	} {
		source := "trace \"t\"\nmodel " + strings.ReplaceAll(steps, "; ", "\n")
		trace := parse(t, source)
		_, err := Export(trace, trace.Steps)
		line, wantLine := 0, 0
		if refused, ok := errors.AsType[*interp.StepError](err); ok {
			line = refused.Step.Origin.Range.Start.Line
		}
		if before, _, marked := strings.Cut(source, "#"); marked {
			wantLine = 1 + strings.Count(before, "\n")
		}
		if err == nil || !strings.Contains(err.Error(), want) || line != wantLine {
			t.Errorf("%.80s: got %v at line %d, want %s at line %d", steps, err, line, want, wantLine)
		}
	}
}

// readBack reads an exported file, checks its candidates, and prints it again as fzfa's fuzzer would.
const readBack = `(with-temp-buffer
  (insert-file-contents (getenv "FILE"))
  (let* ((trace (read (current-buffer)))
         (got (nth 2 (nth 1 (plist-get trace :actions))))
         (want (list (propertize (string #x4f60 #x1f600) 'origin -1 'face 'bold 'none nil 'note "a\"b")
                     (string ?\" ?\\ ?\n ?\r 0 ?7 ?% ?s ?# ?.)
                     (propertize (unibyte-string 255 ?a) 'k 1)
                     (propertize (string #xe9 #x3fffff ?a) 'k 2)
                     "")))
    (unless (and (looking-at "\n\\'") (equal-including-properties got want))
      (error "Read %S" got))
    (let ((coding-system-for-write 'utf-8-unix) (print-escape-newlines t))
      (with-temp-file (getenv "FILE") (prin1 trace (current-buffer))))))`

func TestEmacsReadsAnExport(t *testing.T) {
	trace := parse(t, `trace "t"
model producer
fetch "a" as r
deliver r ["你😀"{origin: -1, face: bold, none: nil, note: "a\"b"}, "\"\\\n\r\x007%s#.", "\xffa"{k: 1}, "é\xffa"{k: 2}, ""]`)
	path := filepath.Join(t.TempDir(), "a.sexp")
	data, err := Export(trace, trace.Steps)
	if err := errors.Join(err, os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	emacs := exec.Command(emacstest.Emacs(t), "-Q", "--batch", "--eval", readBack)
	emacs.Env = append(os.Environ(), "FILE="+path)
	if output, err := emacs.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if data, err = os.ReadFile(path); err != nil {
		t.Fatal(err)
	}
	again, err := Import(data)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := again.Steps[1].Args[1], trace.Steps[1].Args[1]; !got.Equal(want) {
		t.Errorf("got %s, want %s", got, want)
	}
}
