package report_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

func timelineOf(t *testing.T, r *report.Report) jsonTrace {
	return decode(t, write(t, r, "json")).Checks[0].Trace
}

func TestArrowsLeadFromRequestsToAnswers(t *testing.T) {
	for script, want := range map[string][]jsonArrow{
		`producer; fetch "a" as old; deliver old ["x"]; run; fetch "b" as new; deliver new ["y"]; deliver old ["z"]; run`: {
			{1, 2, "callback", false}, {2, 3, "task", false}, {4, 5, "callback", false}, {1, 6, "callback", true}, {5, 7, "task", false},
		},
		`producer; fetch "a"; fetch "b"; deliver all ["x"]; fetch "c"; deliver all ["y"]`: {
			{1, 3, "callback", true}, {2, 3, "callback", false}, {4, 5, "callback", false}, {5, 6, "task", false},
		},
		`producer; fetch "a" as a; stop; deliver a ["x"]`:                          {{1, 3, "callback", true}},
		`poller; start a; advance a; poll; run`:                                    {{2, 4, "task", false}},
		`native; restart "ls"; lookup "a"; lookup "a"; status running; finish`:     {{2, 5, "submit", false}},
		`native; restart "ls"; lookup "a"; next-submit refuse; lookup "b"; finish`: {{2, 5, "submit", false}},
		`native; restart "ls"; lookup "a"; restart "rg"; lookup "a"; finish`:       {{4, 5, "submit", false}},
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
	if len(steps) != 5 || steps[2].Text != "look" || steps[2].Depth != 1 || len(steps[2].Failure.Differences) != 1 {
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
		`2 deliver a ["x"]|producer|producer|true`, "0 stop|source||false", "0 (settle)|||false", "0 (teardown)|||false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEveryStepOfEveryModelIsDrawn(t *testing.T) {
	for _, model := range suite.BuiltIn().Models {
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
	replayer := interp.Runner{Catalog: &catalog.Catalog{}}.Replayer(plan.Trace.Model)
	if plan, err = replayer.Plan(plan.Trace, plan.Steps); err != nil {
		t.Fatal(err)
	}
	trial := interp.Trial{Plan: plan, Verdict: interp.Verdict{Frames: plan.Frames}}
	return &interp.Result{Trace: plan.Trace, Catalog: &catalog.Catalog{}, Status: interp.Passed, Trial: trial}
}

func TestTimelineIsTheSubjectsHistory(t *testing.T) {
	r := run(t, "a.trace", lateAnswer, publishesLate, false)
	if changes := timelineOf(t, r).Steps[3].Changes; len(changes) != 1 || changes[0].Value != `["alpha"]` {
		t.Errorf("got %v, want the snapshot that the subject took", changes)
	}
}

func TestAFailureAtTeardownShowsWhatThatDid(t *testing.T) {
	takesLate := mimic{spoil: func(plan *interp.Plan, seen *interp.Observation) {
		last := &seen.Frames[len(seen.Frames)-1]
		answer := models.Record{Event: plan.Trace.Model.Event("answer"), Args: []value.Value{value.Int(0), value.Int(0), value.Texts("late")}}
		last.Log = append(last.Log, interp.Entry{Record: answer})
		last.Changes = append(last.Changes, interp.Change{Field: plan.Trace.Model.FieldIndex("snapshot"), Value: value.Texts("late")})
	}}
	r := run(t, "a.trace", "trace \"t\"\nmodel producer\nfetch \"a\"\n", takesLate, false)
	if diff := cmp.Diff([]jsonArrow{{1, 3, "callback", true}}, timelineOf(t, r).Arrows); diff != "" {
		t.Error(diff)
	}
	for _, format := range []string{"text", "markdown", "html"} {
		if text := readers[format](t, write(t, r, format)).text; !regexp.MustCompile(`(?s)\(teardown\).*answer \{.*list: \["late"\]\}`).MatchString(text) {
			t.Errorf("%s does not show the late answer:\n%s", format, text)
		}
	}
}
