package catalog

import (
	"slices"
	"strings"
	"testing"
)

const (
	gapHead      = "known_gap \"g\" {\ncontract = contract.FZFA-C10\n"
	contractHead = "contract \"A\" {\ntitle = \"t\"\npromise = \"p\"\n"
)

func asserting(condition string) string {
	return "oracle \"o\" {\nassert {\ncondition = " + condition + "\nmessage = \"broken\"\n}\n}\n"
}

func ruling(trigger, condition string) string {
	return "oracle \"o\" {\nnever {\n" + trigger + "\ncondition = " + condition + "\n}\n}\n"
}

func declaring(inVerb string) string {
	return "model \"m\" {\nstate = { open = false }\nverb \"v\" {\n" + inVerb + "\n}\n}\n"
}

func TestEachMistakeGetsOneExactError(t *testing.T) {
	// The range that an error blames is marked «so».
	for _, test := range []struct{ source, want string }{
		{contractHead + "oracles = [oracle.«publishd-state»]\n}", "published-state"},
		{contractHead + "oracles = [«\"events\"»]\n}", "oracle.NAME"},
		{contractHead + "reach = [«\"stale-delivry\"»]\n}", "stale-delivery"},
		{contractHead + "«status» = \"qualified\"\n}", "Status is computed"},
		{contractHead + "«nearbi» = []\n}", "nearby"},
		{contractHead + "open = «\"x\"»\n}", "List required"},
		{contractHead + "open = [«3»]\n}", "String required"},
		{contractHead + "open = «[for x in [] : x]»\n}", "List required"},
		{"oracle \"o\" {\nmodel = «\"produser\"»\ncompare = [\"total\"]\n}", "producer"},
		{"oracle \"o\" {\nmodel = «[]»\ncompare = [\"total\"]\n}", "No model"},
		{`oracle "o" { compare = [«"totl"»] }`, "total"},
		{`oracle "o" { compare = [«"minibuffer"»] }`, "never observed"},
		{`«oracle "o"» { compare = [] }`, "cannot fail"},
		{`oracle «"a b"» { compare = ["total"] }`, "Invalid name"},
		{"oracle \"o\" { compare = [\"total\"] }\noracle «\"o\"» { compare = [\"token\"] }", "contracts.hcl:1"},
		{`«orakle» "o" {}`, "oracle"},
		{asserting(`actual.«last-reslt» == []`), "last-result"},
		{asserting(`actual«["totl"]» == 1`), "total"},
		{asserting(`actual.«minibuffer» == "none"`), "never observed"},
		{asserting(`«actul».total == 1`), "Did you mean"},
		{asserting(`«actual» == {}`), "Incomplete name"},
		{asserting(`step.«qery» == ""`), "query"},
		{asserting(`step.verb == «"fech"»`), "fetch"},
		{asserting(`«"wroker"» != step.from`), "worker"},
		{asserting(`«lenght»([]) == 0`), "length"},
		{asserting(`true ? alltrue([for x in [] : «rank»(x)]) : true`), "Unknown function"},
		{asserting(`«length([], [])» == 0`), "takes 1"},
		{asserting(`«actual.total == length(actual.events)»`), "different models"},
		{asserting(`«1e999999999» == 1`), "Number too long"},
		{asserting(`[for a in [] : [for b in [] : [for c in [] : «[»for d in [] : d]]]] == []`), "At most 3"},
		{"defect \"d\" {\ninject = «\"kill-emacs\"»\ncaught_by = oracle.events\n}", "fzfa-trace-defect-"},
		{"defect \"d\" {\ninject = \"fzfa-trace-defect-x\"\ncaught_by = oracle.published-state\nfields = [«\"events\"»]\n}", "Unknown field"},
		{"known_gap \"g\" {\ncontract = contract.«FZFA-C1O»\nwhen = true\naccept = { events = [] }\n}", "FZFA-C10"},
		{gapHead + "when = true\naccept = { events = [] }\nmend = «\"fzfa-trace-mend-a (b)\"»\n}", "fzfa-trace-mend-"},
		{gapHead + "when = «actual».events == []\naccept = { events = [] }\n}", "cannot read actual"},
		{gapHead + "when = true\naccept = { events = «actual».events }\n}", "cannot read actual"},
		{gapHead + "when = true\naccept = { «evnts» = [] }\n}", "events"},
		{gapHead + "when = true\naccept = { «minibuffer» = 1 }\n}", "never observed"},
		{gapHead + "when = true\naccept = { events = [], «events» = [] }\n}", "Duplicate field"},
		{gapHead + "when = true\naccept = { «(step.text)» = [] }\n}", "Name required"},
		{gapHead + "when = true\naccept = «{}»\n}", "Record required"},
		{gapHead + "model = «[\"message\", \"producer\"]»\nwhen = true\naccept = { events = [] }\n}", "does not fit"},
		{gapHead + "oracle = «oracle.events»\nwhen = true\nmodel = \"message\"\n}", "has no rule"},
		{gapHead + "when = true\naccept = { events = [] }\nrequires = «\"ivy<1\"»\n}", "library:NAME"},
		{ruling(`on = «"aks"»`, "true"), "ask"},
		{ruling(`after = «"fech"»`, "true"), "fetch"},
		{ruling(`on = "ask"`, "event.«list» == []"), "Unknown parameter"},
		{ruling(`after = "*"`, "«event».list == []"), "No event here"},
		{ruling(`after = "*"`, "«model».total == 0"), "cannot read the model"},
		{ruling(`after = "*"`, "option.«x» == 0"), "Unknown option"},
		{asks + ruling(`on = "ask"`, "asks.«lve» == 0"), "live"},
		{asks + "monitor \"m\" {\nper = \"request\"\nstate = { a = 0 }\non \"ask\" { a = asks.«live» }\n}", "different keys"},
		{"monitor \"m\" {\nstate = { count = 0 }\non \"ask\" { «cont» = 1 }\n}", "count"},
		{"monitor \"m\" {\nper = «\"sorce\"»\nstate = { a = 0 }\n}", "source"},
		{"oracle \"o\" {\n«never» { condition = true }\n}", "no trigger"},
		{"oracle \"o\" {\nmodel = \"message\"\n«eventually» { condition = true }\n}", "Nothing settles"},
		{`retired «"worker-bufer-message"» {}`, "worker-buffer-message"},
		{`disable "oracle" «"evnts"» { reason = "r" }`, "events"},
		{`disable "trace" «"producer/late.trace"» { reason = "r" }`, "late-answer"},
		{`driver «"absent.el"» {}`, "Unknown Elisp file"},
		{`binding «"nobody"» { to = "x" }`, "driver uses"},
		{`«verb "poke"» {}`, "No model"},
		{`verb «"fetch"» { model = "producer" }`, "Duplicate verb"},
		{`model «"producer"» {}`, "built in"},
		{`«model "m"» {}`, "no verb"},
		{declaring(`«param "p"» {}`), "no values"},
		{declaring(`param "p" { type = «"txt"» }`), "text"},
		{declaring("param \"p\" {\ntype = \"number\"\nvalues = [«\"1\"»]\n}"), "whole number"},
		{declaring(`param "p" { words = [«"a) (b"»] }`), "Invalid word"},
		{declaring(`set { open = state.«opn» }`), "open"},
		{declaring(`set { «opn» = true }`), "open"},
		{declaring(`set { open = step.«p» }`), "Unknown parameter"},
		{declaring(`record «"tme"» { now = 1 }`), "time"},
		{"«option \"o\"» {\nmodel = \"producer\"\nvariable = \"v\"\nvalues = [1]\n}", "two values"},
		{"option \"o\" {\nmodel = \"producer\"\nvariable = «\"(f)\"»\nvalues = [1, 2]\n}", "Invalid symbol"},
		{contractHead + "}\n«known_gap \"g\"» {\ncontract = contract.A\nwhen = true\naccept = { events = [] }\n}", "no model"},
	} {
		before, rest, _ := strings.Cut(test.source, "«")
		blamed, after, _ := strings.Cut(rest, "»")
		c, diags := NewLibrary(builtin, known).For(userDir(t, before+blamed+after))
		if c != nil || len(diags) != 1 || !strings.Contains(diags[0].Summary+diags[0].Detail, test.want) ||
			diags[0].Subject.Start.Byte != len(before) || diags[0].Subject.End.Byte != len(before+blamed) {
			t.Errorf("%s\ngot %v, want one error with %q", test.source, diags.Errs(), test.want)
		}
	}
}

func TestEveryErrorIsReportedInOrder(t *testing.T) {
	_, diags := NewLibrary(builtin, known).For(userDir(t, contractHead+"oracles = [oracle.x]\nreach = [\"y\"]\n}\n"+asserting("f(actual.z)")))
	var got []string
	for _, d := range diags {
		got = append(got, d.Summary)
	}
	if want := []string{"Unknown oracle", "Unknown ordering", "Unknown function", "Unknown field"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLimits(t *testing.T) {
	sources := map[string]string{
		strings.Repeat("#", maxFileBytes+1):              "Catalog too large",
		strings.Repeat("verb \"v\" {}\n", maxDeclared+1): "Too many blocks",
		"\xff\xfeo\x00": "Not UTF-8",
	}
	for _, piece := range []string{"[", "(", "{a=", "!", " -", "a?b:", "1+", `"${`, "[*]", "[a]", "(]", "{for a in b:\n!"} {
		sources["a = b"+strings.Repeat(piece, 5000)] = "Nested too deeply"
	}
	sources[`a = "`+strings.Repeat("%{if a}", 5000)] = "Nested too deeply"
	for source, want := range sources {
		if _, diags := NewLibrary(builtin, known).For(userDir(t, source)); len(diags) != 1 || diags[0].Summary != want {
			t.Errorf("%.20q: got %v, want %s", source, diags, want)
		}
	}
	load(t, asserting("alltrue(["+strings.Repeat("!(1 > 2), ", 500)+"])")) // Wide is not deep.
}
