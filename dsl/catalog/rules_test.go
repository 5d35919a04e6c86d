package catalog

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

func lastOracle(t testing.TB, source string) *BoundOracle {
	t.Helper()
	oracles := load(t, source).Rules(producer).Oracles
	return oracles[len(oracles)-1]
}

func TestConditions(t *testing.T) {
	tagged := value.Tagged(value.Text("b"), 1)
	scope := fetched(value.List(tagged, value.Text("a"), tagged, value.Text("q\u0301")), 4)
	for _, condition := range []string{
		`step.verb == "fetch" && step.query == "a"`,
		`actual.last-result == [] && model.token == "none" && expected["total"] == 4`,
		`actual.snapshot[0] == { text = "b", properties = { tag = 1 } }`,
		`text(actual.snapshot) == ["b", "a", "b", "q\u0301"] && text("a") == "a"`,
		`length(distinct(actual.snapshot)) == 3 && distinct([1, "1", 1]) == [1, "1"]`,
		`sort([10, 9]) == [9, 10] && sort(["b", "a"]) == ["a", "b"]`,
		`contains(actual.snapshot, "a") && !contains(actual.snapshot, "b") && !contains([], 1) && contains([[1]], [1])`,
		`concat([1], [], ["a"]) == [1, "a"] && flatten([[1], [], [["a"]]]) == [1, "a"]`,
		`reverse([1, "a"]) == ["a", 1] && slice([1, "a", 3], 1, 2) == ["a"]`,
		`min(3, 2) == 2 && max([1, 5]) == 5 && max(0, []) == 0`,
		`keys(merge({ a = 1 }, {}, { b = "x" })) == ["a", "b"] && keys({}) == []`,
		`alltrue([]) && !anytrue([]) && anytrue([false, true]) && !alltrue([true, false])`,
		`alltrue([for l in [sort([]), distinct([]), reverse([]), flatten([]), concat([], []), slice([], 0, 0), text([])] : l == []])`,
		`(true ? 3 : "none") == 3 && (false ? [] : ["a"]) == ["a"] && (true ? true : [][0])`,
		`{ for i, s in text(actual.snapshot) : s => i if s == "a" } == { a = 1 }`,
	} {
		for want, written := range []string{condition, "!(" + condition + ")"} {
			if broken, err := lastOracle(t, asserting(written)).Broken(scope); err != nil || len(broken) != want {
				t.Errorf("%s: got %q, %v", written, broken, err)
			}
		}
	}
}

func TestEvaluationErrorsAreNeverPasses(t *testing.T) {
	many := "[" + strings.Repeat("1,", 2000) + "]"
	for _, condition := range []string{
		`actual.total`, `"true"`, `null`, `actual.snapshot[3] == 1`, `length(actual.total) == 0`, `max([]) == 0`,
		`max([1, 2, "a"]) == 0`, `alltrue([1])`, `sort([1, "a"]) == []`, `1 ? true : true`, `text(1) == ""`,
		`contains([1], [][0])`, `actual.token > 1`, `true && [][0]`, `[][0] || false`,
		`false || [for l in [` + many + `] : [for a in l : [for b in l : b]]] == []`,
	} {
		oracle := lastOracle(t, asserting(condition))
		for range 2 { // An error leaves nothing behind.
			if _, err := oracle.Broken(fetched(value.List(), 0)); err == nil || !strings.Contains(err.Error(), "contracts.hcl:3") {
				t.Errorf("%.60s: got %v, want an error with its place", condition, err)
			}
		}
	}
}

func TestAssertIsPassedOverOnlyForWhatIsLacking(t *testing.T) {
	unobserved := fetched(value.List(), 1)
	unobserved.Actual = make([]value.Value, len(producer.Fields))
	omitted := &Scope{Verb: producer.Verb("run"), Args: models.Args{{}}}
	for _, test := range []struct {
		condition string
		scope     *Scope
		broken    int
	}{
		{`actual.total == 9`, unobserved, 0},
		{`model.total == 9`, unobserved, 1},
		{`model.minibuffer == "none"`, unobserved, 0},
		{`step.n == 9`, unobserved, 0},
		{`step.n == 9`, omitted, 1},
		{`step.verb != "teardown"`, &Scope{Phase: "teardown"}, 1},
		{`step.verb != ""`, &Scope{}, 1},
	} {
		if got, err := lastOracle(t, asserting(test.condition)).Broken(test.scope); err != nil || len(got) != test.broken {
			t.Errorf("%s: got %q, %v, want %d broken", test.condition, got, err, test.broken)
		}
	}
}

func TestWhenIsFalseForALackingParameter(t *testing.T) {
	for _, when := range []string{`step.n == 2`, `step.n > 1`, `contains([2], step.n)`} {
		oracle := lastOracle(t, "oracle \"o\" {\ncompare = [\"events\", \"token\"]\nwhen = "+when+"\n}")
		run := &Scope{Verb: producer.Verb("run"), Args: models.Args{value.Int(2)}}
		for _, scope := range []*Scope{run, fetched(value.List(), 0), {Phase: "teardown"}} {
			if got, err := oracle.Applies(scope); err != nil || got != (scope == run) {
				t.Errorf("%s on %+v: got %v, %v", when, scope, got, err)
			}
		}
		if !slices.Equal(oracle.Fields, []int{4}) {
			t.Errorf("fields = %v, want token alone", oracle.Fields)
		}
	}
}

func TestGapAcceptsItsExactShape(t *testing.T) {
	gap := load(t, "").Rules(message).Gaps[0]
	if applies, err := gap.Applies(printing("hi", "owner")); applies || err != nil {
		t.Errorf("from the owner: %v, %v", applies, err)
	}
	logged := func(text value.Value, echo bool) value.Value {
		return value.List(value.Record(value.Entry("kind", value.Word("log")), value.Entry("text", text),
			value.Entry("echo", value.Bool(echo)), value.Entry("buffer", value.Word("worker"))))
	}
	const text = "e\u0301\xff"
	shape, err := gap.Shape(printing(text, "worker"))
	if err != nil || len(shape) != 1 || shape[0].Field != 0 || !Matches(shape[0].Value, logged(value.Text(text), true)) {
		t.Fatalf("shape = %v, %v", shape, err)
	}
	for _, other := range []value.Value{
		logged(value.Text(text), false), logged(value.Text("é\xff"), true), logged(value.Tagged(value.Text(text), 0), true), value.List(), {},
	} {
		if Matches(shape[0].Value, other) {
			t.Errorf("the gap accepts %v", other)
		}
	}
	if _, err := gap.Shape(&Scope{Phase: "teardown"}); err == nil {
		t.Error("a shape with null in it is not an error")
	}
}

// repeats returns calls that cycle through a few scopes, as a campaign does.
func repeats(t testing.TB) map[string]func() error {
	c := load(t, "")
	gap, oracle := c.Rules(message).Gaps[0], c.Rules(producer).Oracles[1]
	var prints, fetches [6]*Scope
	for i := range prints {
		prints[i] = printing(strconv.Itoa(i), []string{"owner", "worker", "other"}[i%3])
		fetches[i] = fetched(value.Texts("alpha", "beta", strconv.Itoa(i)), 3)
	}
	i := 0
	next := func() int { i++; return i % len(prints) }
	return map[string]func() error{
		"Applies": func() error { _, err := gap.Applies(prints[next()]); return err },
		"Broken":  func() error { _, err := oracle.Broken(fetches[next()]); return err },
	}
}

func TestRepeatsDoNotAllocate(t *testing.T) {
	for name, call := range repeats(t) {
		allocations := testing.AllocsPerRun(1, func() {
			for range 12 {
				if err := call(); err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocations != 0 {
			t.Errorf("%s allocates %v times", name, allocations)
		}
	}
}

func BenchmarkRepeat(b *testing.B) {
	for name, call := range repeats(b) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := call(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
