package report_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
	"fzfa-trace/models/all"
)

func timelineOf(t *testing.T, r *report.Report) jsonTrace {
	return decode(t, write(t, r, "json")).Checks[0].Trace
}

func TestArrowsLeadFromRequestsToAnswers(t *testing.T) {
	for script, want := range map[string][]jsonArrow{
		`producer; fetch "a" as old; deliver old ["x"]; fetch "b" as new; deliver new ["y"]; deliver old ["z"]; run 2; run`: {
			{1, 2, "callback", false}, {3, 4, "callback", false}, {1, 5, "callback", true}, {4, 6, "task", false}, {2, 7, "task", true},
		},
		`producer; fetch "a"; fetch "b"; deliver all ["x"]; fetch "c"; deliver all ["y"]; run all`: {
			{1, 3, "callback", true}, {2, 3, "callback", false}, {4, 5, "callback", false}, {3, 6, "task", true}, {5, 6, "task", false},
		},
		`poller; start a; advance a; poll; replace b; run`:                             {{3, 5, "task", true}},
		`native; restart "ls"; lookup "a"; lookup "a"; status running; finish`:         {{2, 5, "submit", false}},
		`native; restart "ls"; lookup "a"; next-submit refuse; lookup "b"; finish`:     {{2, 5, "submit", false}},
		`native; restart "ls"; lookup "a"; next-submit zero; lookup "b"; finish`:       {{2, 5, "submit", false}},
		`native; restart "ls"; lookup "a"; restart "rg"; lookup "a"; status cancelled`: {{4, 5, "submit", false}},
	} {
		source := "trace \"t\"\nmodel " + strings.ReplaceAll(script, "; ", "\n")
		if diff := cmp.Diff(want, timelineOf(t, run(t, "a.trace", source, nil, false)).Arrows); diff != "" {
			t.Errorf("%s:\n%s", script, diff)
		}
	}
}

func TestAnExpectThatOpensACallFailsAtAStepOfItsOwn(t *testing.T) {
	const source = "trace \"t\"\nmodel producer\nduring producer {\nexpect token 5\n}\nfetch \"a\"\n"
	steps := timelineOf(t, run(t, "a.trace", source, nil, false)).Steps
	if len(steps) != 4 || steps[2].Text != "look" || steps[2].Depth != 1 || len(steps[2].Failure.Differences) != 1 {
		t.Errorf("got %+v, want a failure at a look inside the fetch", steps)
	}
}

func TestStepsNestAsTheyRun(t *testing.T) {
	// The second block is written at the top, but its call is made by a step of the first.
	const source = `trace "t"
model producer
during producer {
  fetch "b"
}
during producer 2 {
  deliver a ["x"]
}
fetch "a" as a
stop
`
	var got []string
	for _, step := range timelineOf(t, run(t, "a.trace", source, nil, false)).Steps {
		got = append(got, fmt.Sprintf("%d %s|%s|%s|%v", step.Depth, step.Text, step.Lane, step.Inside, step.Stale))
	}
	want := []string{
		"0 (start)|||false", `0 fetch "a" as a|frontend||false`, `1 fetch "b"|frontend|producer|false`,
		`2 deliver a ["x"]|producer|producer|true`, "0 stop|source||false", "0 (teardown)|||false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEveryStepOfEveryModelIsDrawn(t *testing.T) {
	for _, model := range all.Models {
		generator, r, steps := search.NewGenerator(model, interp.NewPlanner(model, nil)), &report.Report{}, 0
		for number := 1; number <= 30; number++ {
			result := generated(t, generator, number)
			r.Results, steps = append(r.Results, result), steps+result.Plan.StepCount()
		}
		inLane := regexp.MustCompile(`<div class="step (frontend|source|producer|timers)`)
		if drawn := len(inLane.FindAllString(write(t, r, "html"), -1)); drawn != steps {
			t.Errorf("%s: %d of %d steps are in a lane", model.Name, drawn, steps)
		}
	}
}

func generated(t *testing.T, generator *search.Generator, number int) *interp.Result {
	plan, err := generator.Case(1, number, 60)
	if err != nil {
		t.Fatal(err)
	}
	return &interp.Result{Trace: plan.Trace, Catalog: &catalog.Catalog{}, Status: interp.Passed, Trial: interp.Trial{Plan: plan}}
}

// TestTaskArrowsAreNeverWrong checks generated traces against the tasks in the model's own queue.
func TestTaskArrowsAreNeverWrong(t *testing.T) {
	for _, name := range []string{"producer", "poller", "picker"} {
		model, drawn := all.Named(name), 0
		generator := search.NewGenerator(model, interp.NewPlanner(model, nil))
		for number := 1; number <= 400; number++ {
			result := generated(t, generator, number)
			arrows := timelineOf(t, &report.Report{Results: []*interp.Result{result}}).Arrows
			truth := trueTaskArrows(t, result.Plan)
			for _, a := range arrows {
				if a.Kind != "task" {
					continue
				}
				if drawn++; !truth[[2]int{a.From, a.To}] {
					t.Errorf("%s case %d: step %d did not run a task of step %d", name, number, a.To, a.From)
				}
			}
		}
		if drawn < 100 {
			t.Errorf("%s: only %d arrows", name, drawn)
		}
	}
}

// trueTaskArrows pairs the step that put each task in the queue with the step that took it out. It spoils the plan.
func trueTaskArrows(t *testing.T, plan *interp.Plan) map[[2]int]bool {
	pairs, origins, rows, current := map[[2]int]bool{}, map[reflect.Value]int{}, 0, 0
	look := func(state models.State) {
		var tasks []reflect.Value
		for _, task := range reflect.ValueOf(state.Surroundings().Clock).FieldByName("queue").Seq2() {
			tasks = append(tasks, task.Elem())
			if origins[task.Elem()] == 0 {
				origins[task.Elem()] = current
			}
		}
		for task, from := range origins {
			if !slices.Contains(tasks, task) {
				pairs[[2]int{from, current}] = true
				delete(origins, task)
			}
		}
	}
	watch := func(verb *models.Verb) *models.Verb {
		watched := *verb
		watched.Apply = func(state models.State, args models.Args) {
			look(state)
			outer := current
			rows++
			current = rows
			verb.Apply(state, args)
			look(state)
			current = outer
		}
		return &watched
	}
	interp.Walk(plan.Steps, func(step *dsl.Step) {
		if step.Verb != nil {
			step.Verb = watch(step.Verb)
		}
	})
	planner := interp.NewPlanner(plan.Trace.Model, nil)
	planner.Look = watch(planner.Look)
	if _, err := planner.Plan(plan.Trace, plan.Steps); err != nil {
		t.Fatal(err)
	}
	return pairs
}
