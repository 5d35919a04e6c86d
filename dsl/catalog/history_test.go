package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const asks = `
monitor "asks" {
  per   = "source"
  state = { live = 0, before = 0, list = [] }
  on "ask" {
    live   = event.request
    before = asks.live
  }
  on "answer" {
    when = event.request == asks.live
    list = event.list
  }
  before "run" "teardown" { live = 0 }
}
`

// play runs a history, one line for each call, and returns each violation with the number of its line.
func play(t testing.TB, r *Rules, history ...string) []string {
	t.Helper()
	var found []string
	s := fetched(value.Texts("a"), 1)
	r.Start()
	for i, line := range history {
		var violations []Violation
		var err error
		switch words := strings.Fields(line); words[0] {
		case "before":
			s.Verb, s.Phase = producer.Verb(words[1]), words[1]
			violations, err = r.Before(s)
		case "after":
			violations, err = r.After(s)
		case "settled":
			violations, err = r.Settled(s)
		default:
			violations, err = r.On(s, recordOf(words))
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, v := range violations {
			text := fmt.Sprint(i, " ", v.Oracle.Name, " ", value.Record(v.Shown...))
			if v.Gap != nil {
				text += " " + v.Gap.Name
			}
			found = append(found, text)
		}
	}
	return found
}

func recordOf(words []string) models.Record {
	record := models.Record{Event: producer.Event(words[0])}
	for i, word := range words[1:] {
		switch record.Event.Params[i] {
		case "request":
			record.Args = append(record.Args, value.Int(int(word[0]-'0')))
		case "list":
			record.Args = append(record.Args, value.Texts(word))
		default:
			record.Args = append(record.Args, value.Word(word))
		}
	}
	return record
}

func TestRules(t *testing.T) {
	for name, test := range map[string]struct {
		rule, gap     string
		history, want []string
	}{
		"a rule sees the state before its trigger, for the event's key": {
			rule:    "never {\non = \"answer\"\ncondition = event.request != asks.live\nshow = { old = asks.before, list = asks.list }\n}",
			history: []string{"ask a 1", "ask b 2", "answer a 1 x", "ask a 3", "answer b 2 y", "answer a 1 z"},
			want:    []string{`5 o {old: 1, list: ["x"]}`},
		},
		"a trigger without a key runs for every key": {
			rule:    "never {\non = \"draw\"\ncondition = event.list != asks.list\nshow = { source = asks.source }\n}",
			history: []string{"draw x", "ask a 1", "ask b 2", "ask c 3", "answer b 2 x", "draw x"},
			want:    []string{"5 o {source: a}", "5 o {source: c}"},
		},
		"a step updates every copy": {
			rule:    "eventually { condition = asks.live == 0 }",
			history: []string{"ask a 1", "ask b 2", "settled", "before fetch", "before teardown", "settled"},
			want:    []string{"2 o {}", "2 o {}"},
		},
		"occurrences are counted by key": {
			rule:    "at_most {\ncount = 1\non = \"ask\"\nwhen = event.request < 5\nper = [event.source, event.request]\n}",
			history: []string{"ask a 1", "ask b 1", "ask a 2", "ask a 7", "ask a 7", "ask a 1"},
			want:    []string{"5 o {}"},
		},
		"any step includes the phases": {
			rule:    "never {\nafter = \"*\"\ncondition = actual.total == 1 && step.depth == 0\nshow = { verb = step.verb }\n}",
			history: []string{"before fetch", "after", "before settle", "after"},
			want:    []string{`1 o {verb: "fetch"}`, `3 o {verb: "settle"}`},
		},
		"a gap has an exact shape": {
			rule:    "never {\non = \"answer\"\ncondition = event.request != asks.live\n}",
			gap:     gapHead + "oracle = oracle.o\nwhen = event.request == asks.before\n}",
			history: []string{"ask a 1", "ask b 1", "ask a 2", "ask a 3", "ask b 4", "answer a 1 x", "answer a 2 x"},
			want:    []string{"5 o {}", "6 o {} g"},
		},
	} {
		c := load(t, asks+"oracle \"o\" {\n"+test.rule+"\n}\n"+test.gap)
		rules, o := c.Rules(producer), c.Oracles[len(c.Oracles)-1]
		if rules.Applied(o) {
			t.Errorf("%s: applied before any history", name)
		}
		for range 2 { // Start forgets the first history.
			if got := play(t, rules, test.history...); !slices.Equal(got, test.want) {
				t.Errorf("%s: got %q, want %q", name, got, test.want)
			}
		}
		if !rules.Applied(o) {
			t.Errorf("%s: never applied", name)
		}
		if violations, err := c.Rules(message).Settled(printing("a", "owner")); len(violations) > 0 || err != nil {
			t.Errorf("%s: on a model without the events: %v, %v", name, violations, err)
		}
	}
}

func lawfulHistory(t testing.TB) func() {
	rules := load(t, asks+`oracle "o" {
  never {
    on        = "answer"
    condition = event.request > asks.live || !alltrue([for s in event.list : contains(["x", step.query], s)])
  }
  at_most {
    count = 1
    on    = "ask"
    per   = [event.source, event.request]
  }
}`).Rules(producer)
	var records []models.Record
	for _, line := range []string{"ask a 1", "ask b 2", "answer a 1 x", "answer b 2 x"} {
		records = append(records, recordOf(strings.Fields(line)))
	}
	s := fetched(value.List(), 0)
	return func() {
		rules.Start()
		for _, record := range records {
			if violations, err := rules.On(s, record); len(violations) > 0 || err != nil {
				t.Fatal(violations, err)
			}
		}
	}
}

func TestALawfulHistoryDoesNotAllocate(t *testing.T) {
	if allocations := testing.AllocsPerRun(3, lawfulHistory(t)); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkFourEvents(b *testing.B) {
	run := lawfulHistory(b)
	for b.Loop() {
		run()
	}
}
