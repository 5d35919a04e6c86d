package mutate_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"fzfa-trace/dsl"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/mutate"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

// wrapper passes each fetch through fzfa-test--fetch, whose body follows.
const wrapper = `
(defvar fzfa-test--special)
(defalias 'fzfa-test--original (symbol-function 'fzfa--source-fetch))
(defun fzfa--source-fetch (&rest arguments) (fzfa-test--fetch arguments))
(defmacro fzfa-test--no-nil (&rest body) (if (memq nil body) (error "No nil") (cons 'progn body)))
(defun fzfa-test--special () fzfa-test--special)
(defun fzfa-test--idle (&rest _) nil)
(defun fzfa-test--late-p (_arguments) (> fzfa-trace-producer-calls 20))
(defun fzfa-test--fetch (arguments)
`

func read(t *testing.T, config emacs.Config) *mutate.Source {
	t.Helper()
	contents, err := config.Package.Read(config.Dir)
	if err != nil {
		t.Fatal(err)
	}
	source, err := mutate.Parse(config.Dir, contents)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func newRun(t *testing.T, body string) *mutate.Run {
	t.Helper()
	config := emacstest.Config(t, wrapper+body+")")
	set, err := read(t, config).Generate([]string{"fzfa-test--fetch"}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	runner := emacstest.Runner(t, config)
	runner.Strict = true
	return &mutate.Run{Runner: runner, Set: set, Models: []*models.Model{suite.BuiltIn().Model("producer"), suite.BuiltIn().Model("message")}, Seed: 1, Cases: 600, Steps: 40}
}

const everyFate = `
  (let ((fzfa-test--special t) looping (same 1) (one t) (other t))
    (fzfa-test--special)
    (setq same 1)
    (while looping (ignore same))
    (fzfa-test--no-nil (fzfa-test--idle 1) t)
    (fzfa-test--idle 2)
    (setq one nil other nil)
    (list (and one other (error "Only both faults together come here")))
    (list (and (fzfa-test--late-p arguments) (fzfa-test--idle 3) (error "Few cases come here")))
    (apply #'fzfa-test--original arguments))`

func TestFates(t *testing.T) {
	outcome, err := newRun(t, everyFate).Do(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	mutants := map[string]*mutate.Mutant{}
	for _, mutant := range outcome.Mutants {
		mutants[mutant.Change] = mutant
	}
	const call, rare = "drop the call (apply #'fzfa-test--original arguments)", "drop the test (fzfa-test--idle 3) from and"
	for change, want := range map[string]mutate.Fate{
		call:                                mutate.Caught,
		rare:                                mutate.Caught,
		"force looping to t":                mutate.TimedOut,
		"drop the call (fzfa-test--idle 1)": mutate.Unviable,
		"drop the call (fzfa-test--idle 2)": mutate.Missed,
		"drop the write (setq same 1)":      mutate.Missed,
		"drop the write (setq one nil)":     mutate.Missed,
		"drop the write (setq other nil)":   mutate.Missed,
	} {
		if got := mutants[change]; got == nil || got.Fate != want {
			t.Fatalf("%s: got %+v, want %s", change, got, want)
		}
	}
	if same, idle := mutants["drop the write (setq same 1)"], mutants["drop the call (fzfa-test--idle 2)"]; same.Reached != 0 || idle.Reached == 0 {
		t.Errorf("a write of the same value is reached by %d traces, and a call by %d", same.Reached, idle.Reached)
	}
	steps := slices.DeleteFunc(mutants[call].Smallest.Steps, func(step dsl.Step) bool { return step.Verb == nil })
	if len(steps) != 1 || steps[0].Verb.Name != "fetch" {
		t.Errorf("the smallest trace is not one fetch: %+v", steps)
	}
}

func TestInterruptLeavesMutantsUntried(t *testing.T) {
	run := newRun(t, everyFate)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	run.Progress = func(int) { cancel() }
	outcome, err := run.Do(ctx)
	if err != nil || outcome.Untried == 0 {
		t.Fatalf("got %+v, %v", outcome, err)
	}
	for _, mutant := range outcome.Mutants {
		if mutant.Fate == mutate.Missed && mutant.Reached > 0 {
			t.Errorf("%s is missed without having faced its traces", mutant.Change)
		}
	}
}

func TestFailingBaseline(t *testing.T) {
	var baseline *mutate.BaselineError
	if _, err := newRun(t, "(when arguments nil)").Do(t.Context()); !errors.As(err, &baseline) || baseline.Reloaded {
		t.Errorf("got %v", err)
	}
}
