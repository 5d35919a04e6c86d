package search_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/search"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/models/native"
	"fzfa-trace/models/producer"
)

func newGenerator(model *models.Model) *search.Generator {
	return search.NewGenerator(model, interp.NewPlanner(model, nil))
}

func generate(t testing.TB, generator *search.Generator, number int) (*interp.Plan, string) {
	t.Helper()
	plan, err := generator.Case(7, number, 30)
	if err != nil {
		t.Fatal(err)
	}
	trace, err := search.Present(plan.Trace.Model, plan.Steps)
	if err != nil {
		t.Fatal(err)
	}
	trace.Name = "generated"
	return plan, string(dsl.Print(trace))
}

// A generator improvises its traps while the model runs. Read back, they must spring at the same calls.
func TestGeneratedTracesReadBackAsTheyWerePlayed(t *testing.T) {
	for _, model := range suite.BuiltIn().Models {
		t.Run(model.Name, func(t *testing.T) {
			generator := newGenerator(model)
			for number := 1; number <= 150; number++ {
				plan, text := generate(t, generator, number)
				file, diags := dsl.Loader{Models: suite.BuiltIn().Models}.Parse("t.trace", []byte(text))
				if formatted, _ := dsl.Format("t.trace", []byte(text)); diags.HasErrors() || string(formatted) != text {
					t.Fatalf("not a formatted trace: %v\n%s", diags, text)
				}
				again, err := interp.NewPlanner(model, nil).Plan(file.Traces[0], file.Traces[0].Steps)
				if err != nil || fmt.Sprint(again.States()) != fmt.Sprint(plan.States()) {
					t.Fatalf("it plays differently: %v\n%s", err, text)
				}
				if length := search.Length(plan); length < 1 || length > 30 {
					t.Fatalf("%d steps, want 1 to 30:\n%s", length, text)
				}
			}
		})
	}
}

func TestGeneratedExpectsHold(t *testing.T) {
	for _, model := range suite.BuiltIn().Models {
		_, text := generate(t, newGenerator(model), 3)
		if result := emacstest.Run(t, interp.Runner{}, text)[0]; result.Status != interp.Passed {
			t.Errorf("%+v in\n%s", result.Failure, text)
		}
	}
}

func TestACaseNeedsNoneBeforeIt(t *testing.T) {
	for _, model := range suite.BuiltIn().Models {
		inTurn := newGenerator(model)
		for number := 1; number <= 40; number++ {
			_, want := generate(t, inTurn, number)
			if _, got := generate(t, newGenerator(model), number); got != want {
				t.Fatalf("case %d of %s alone:\n%s\nin turn:\n%s", number, model.Name, got, want)
			}
		}
	}
}

// The hash pins what a seed means on every machine. It changes only when the generator is meant to.
func TestASeedMeansTheSameEverywhere(t *testing.T) {
	hash, generator := sha256.New(), newGenerator(producer.Model)
	for number := 1; number <= 100; number++ {
		_, text := generate(t, generator, number)
		hash.Write([]byte(text))
	}
	if got, want := fmt.Sprintf("%x", hash.Sum(nil)[:8]), "52e1b6a30ba18d99"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGeneratorsReachEveryEvent(t *testing.T) {
	for _, model := range suite.BuiltIn().Models {
		generator, reached := newGenerator(model), map[models.Ordering]int{}
		for number := 1; number <= 2000; number++ {
			plan, err := generator.Case(1, number, 40)
			if err != nil {
				t.Fatal(err)
			}
			search.CountOrderings(reached, plan)
		}
		for _, event := range model.Orderings {
			// An ordering that is named for a verb of hand-written traces is theirs alone.
			name, _, _ := strings.Cut(string(event), "-")
			if verb := model.Verb(name); slices.Contains(native.UnrealOrderings, event) {
				if reached[event] > 0 {
					t.Errorf("%s reaches %s, which the real fzf-native never leads to", model.Name, event)
				}
			} else if reached[event] == 0 && (verb == nil || verb.Weight > 0) {
				t.Errorf("%s never reaches %s", model.Name, event)
			}
		}
	}
}

func TestGenerationEndsAtTheFirstStop(t *testing.T) {
	generator := newGenerator(producer.Model)
	for number := 1; number <= 300; number++ {
		plan, text := generate(t, generator, number)
		for _, step := range plan.Steps[:len(plan.Steps)-1] {
			if step.Verb != nil && step.Verb.Name == "stop" {
				t.Fatalf("a step follows stop:\n%s", text)
			}
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, model := range suite.BuiltIn().Models {
		b.Run(model.Name, func(b *testing.B) {
			generator, steps := newGenerator(model), 0
			for number := 1; b.Loop(); number++ {
				plan, err := generator.Case(1, number, 100)
				if err != nil {
					b.Fatal(err)
				}
				steps += plan.StepCount()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/step")
		})
	}
}
