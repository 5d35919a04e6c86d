package traces_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// forgery is a subject whose history is the reference model's, with each record of one event replaced.
type forgery struct {
	event string
	forge func(models.Record) []models.Record
}

func (f forgery) Replay(_ context.Context, plans []*interp.Plan, _ interp.Setup) ([]interp.Observation, error) {
	plan := plans[0]
	own, err := interp.Runner{Catalog: suite.BuiltIn()}.Replayer(plan.Trace.Model).Plan(plan.Trace, plan.Steps)
	for i := range own.Frames {
		var log []interp.Entry
		for _, entry := range own.Frames[i].Log {
			if entry.Event == nil || entry.Event.Name != f.event {
				log = append(log, entry)
				continue
			}
			for _, record := range f.forge(entry.Record) {
				log = append(log, interp.Entry{Record: record})
			}
		}
		own.Frames[i].Line, own.Frames[i].Log = plan.Frames[i].Line, log
	}
	return []interp.Observation{{Frames: own.Frames}}, err
}

func (forgery) Lacks([]string) []string { return nil }
func (forgery) Describe() string        { return "a forgery" }

func times(event string, count int) forgery {
	return forgery{event, func(r models.Record) []models.Record { return slices.Repeat([]models.Record{r}, count) }}
}

func with(event, param string, v value.Value) forgery {
	return forgery{event, func(r models.Record) []models.Record {
		r.Args = slices.Clone(r.Args)
		r.Args[slices.Index(r.Event.Params, param)] = v
		return []models.Record{r}
	}}
}

// ruleTest has steps, apart by semicolons, whose forged history one oracle must reject in so many words.
type ruleTest struct {
	steps        string
	subject      forgery
	oracle, says string
}

func testRules(t *testing.T, model string, tests []ruleTest) {
	t.Helper()
	for _, test := range tests {
		source := "trace \"t\"\nmodel " + model + "\n" + strings.ReplaceAll(test.steps, "; ", "\n") + "\n"
		if honest := emacstest.Run(t, interp.Runner{Subject: forgery{}}, source)[0]; honest.Failure != nil {
			t.Errorf("%s: the honest history fails: %v", test.steps, honest.Failure.Causes())
		}
		failure := emacstest.Run(t, interp.Runner{Subject: test.subject}, source)[0].Failure
		if failure == nil {
			t.Errorf("%s: a forged %s passes", test.steps, test.subject.event)
		} else if cause := failure.Causes()[0]; cause.Oracle != test.oracle || !strings.Contains(cause.What, test.says) {
			t.Errorf("%s: a forged %s gives %q, want %s and %q", test.steps, test.subject.event, cause, test.oracle, test.says)
		}
	}
}

func TestProducerRules(t *testing.T) {
	const answered = `fetch "a" as r; deliver r ["x"]`
	testRules(t, "producer", []ruleTest{
		{answered, with("answer", "request", value.Int(7)), "newest-answer", "not the answer to its newest"},
		{answered, times("draw", 2), "newest-answer", "redrawn although"},
		{answered, times("draw", 0), "answer-arrives", "never drawn"},
		{`fetch "a"`, times("ask", 0), "answer-arrives", "never asked"},
		{`fetch "a"`, times("ask", 2), "called-once", "asked again"},
		{`edit "a"`, times("ask", 0), "line-runs", "never put to the producer"},
		{`edit "a"; wait 200`, with("time", "now", value.Int(199)), "restart-pace", "still typing"},
		{`restart "a"; edit "b"; wait 500`, with("time", "now", value.Int(499)), "restart-pace", "still typing"},
	})
}

func TestNativeRules(t *testing.T) {
	const found, failed = `restart "ls"; emit ["a"]; lookup "a"; finish; lookup "a"`, `restart "ls"; lookup "a"; status failed; lookup "a"`
	testRules(t, "native", []ruleTest{
		{found, with("match", "list", value.Texts("b")), "own-result", "has not found"},
		{found, with("match", "total", value.Int(9)), "own-result", "has not found"},
		{found, with("output", "total", value.Int(9)), "own-result", "count of lines"},
		{failed, times("failure", 0), "told-once", "nothing has failed"},
		{found, times("submit", 2), "no-repeated-work", "starts all over"},
		{found, times("snapshot", 2), "no-repeated-work", "copied again"},
		{failed, times("report", 2), "told-once", "twice"},
		{failed, times("report", 0), "failure-told", "never told"},
		{`restart "ls"; lookup "a"; exit 7`, times("report", 0), "failure-told", "never told"},
		{found, with("spawn", "line-length", value.None), "settings-seen", "length of a line"},
		{found, with("snapshot", "look", value.List()), "settings-seen", "highlighted"},
		{`restart "ls"; restart "rg"`, times("kill", 0), "commands-stopped", "left running"},
		{`make name`, with("make", "parts", value.Texts("x")), "options-taken", "is ignored"},
		{`restart "ls"`, times("refresh", 0), "line-runs", "old command's rows"},
		{`restart "ls"`, with("spawn", "command", value.Text("rg")), "line-runs", "not the one on the line"},
		{`edit "ls"; wait 200`, with("time", "now", value.Int(199)), "restart-pace", "still typing"},
	})
}

func TestPollerRules(t *testing.T) {
	testRules(t, "poller", []ruleTest{
		{`start a; advance a`, times("render", 0), "generation-rendered", "never drawn"},
		{`start a; advance a`, times("render", 4), "generation-rendered", "again and again"},
		{`start a; shown; poll; run; advance a; wait 200; poll; run`, with("time", "now", value.Int(199)), "redraw-pace", "flickers"},
	})
}

func TestPickerRules(t *testing.T) {
	const (
		answered = `producer "p"; open; lookup "a" as old; lookup "ab" as new; deliver old ["abs"]; deliver new ["abc"]`
		found    = `command "ls"; open; emit ["a"]; lookup "a"`
	)
	testRules(t, "picker", []ruleTest{
		{`source "s" ["a"]; open`, times("prompt", 0), "rows-arrive", "does not open"},
		{`source "s" ["a"]; open; lookup "a"`, times("draw", 0), "rows-arrive", "does not show"},
		{`source "s" ["a"]; open; lookup "a"`, with("draw", "list", value.Texts("b")), "rows-stay", "neither"},
		{`source "s" ["a"]; open; lookup "a"`, with("draw", "buffer", value.Word("other")), "owner-redraws", "gone to"},
		{`source "s" ["a"]; open; lookup "a"`, with("score", "case", value.Word("ignore")), "settings-seen", "scored"},
		{answered, times("draw", 0), "rows-arrive", "never drawn"},
		{answered, times("draw", 9), "rows-stay", "again and again"},
		{`producer "p"; open`, times("ask", 0), "rows-arrive", "never asked"},
		{found, times("draw", 0), "rows-arrive", "never drawn"},
		{found, with("match", "list", value.Texts("b")), "own-rows", "has not found"},
		{found, with("match", "filtered", value.Int(9)), "rows-arrive", "counts"},
		{found + `; close quit`, times("kill", 0), "commands-stopped", "left running"},
	})
}
