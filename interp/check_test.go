package interp_test

import (
	"strings"
	"testing"

	"fzfa-trace/interp/suite"
)

// Each trace has one line that can do nothing, marked with part of the reason.
var idleTraces = map[string]string{
	"label on a repeated fetch": "producer\nfetch \"a\"\nfetch \"a\" as again ### issues no request",
	"run beyond the queue":      "producer\nfetch \"a\" as r\ndeliver r []\nrun 2 ### Fewer tasks",
	"deliver to nobody":         "producer\ndeliver all [] ### No producer has been asked",
	"trap that never springs":   "producer\nfetch \"a\"\nfail producer ### No later step",
	"trap on a later call":      "producer\nfail producer 2 ### No later step\nfetch \"a\"",
	"two fails on one call":     "producer\nfail producer\nfail producer quit ### same call\nfetch \"a\"",
	"label before its request":  "producer\nfetch \"a\" as r\ninterleave {\ndeliver s [] ### The order is\nfetch \"b\" as s\n}",
	"late choice of source":     "producer\nfetch \"a\"\nsource list [\"a\"] ### first step",
	"sort of a sorted list":     "completion\nsource \"s\" [\"a\", \"b\"]\nlookup \"\"\nmutate sort ### would not change",
	"mutation before a lookup":  "completion\nsource \"s\" [\"b\", \"a\"]\nmutate nconc ### would not change",
	"owner without minibuffer":  "message\nprint \"x\" from owner ### No minibuffer is owned",
	"unknown handle":            "poller\nstart a\nadvance b ### No handle has that name",
	"wait for nothing":          "native\nwait 5 ### waiting changes nothing",
	"finish twice":              "native\nrestart \"ls\"\nlookup \"\"\nfinish\nfinish ### No request is in flight",
	"lookup while nested":       "picker\nproducer \"p\"\nopen\nnest plain\nlookup \"\" ### nested over it",
	"bare expect":               "producer\nfetch \"a\"\nexpect total ### --update",
	"unknown contract":          "producer\ncontract FZFA-C1 ### FZFA-C01\nstop",
}

func TestIdleStepsAreErrors(t *testing.T) {
	for name, body := range idleTraces {
		t.Run(name, func(t *testing.T) {
			source := "trace \"t\"\nmodel " + body + "\n"
			before, after, _ := strings.Cut(source, "### ")
			reason, _, _ := strings.Cut(after, "\n")
			diags := suite.NewLoader().Check("t.trace", []byte(source)).Diagnostics
			if len(diags) != 1 || diags[0].Subject.Start.Line != 1+strings.Count(before, "\n") || !strings.Contains(diags[0].Detail, reason) {
				t.Errorf("got %v, want one error on the marked line that says %q", diags.Errs(), reason)
			}
		})
	}
}

func TestWorkToIgnoreIsNotIdle(t *testing.T) {
	source := "trace \"t\"\nmodel producer\nfetch \"a\" as r\nfetch \"a\"\nstop\nstop\ndeliver r []\nrun all\n"
	if diags := suite.NewLoader().Check("t.trace", []byte(source)).Diagnostics; len(diags) > 0 {
		t.Error(diags.Errs())
	}
}

func TestReentryHasALimit(t *testing.T) {
	source := "trace \"t\"\nmodel producer\n"
	for call := range 9 {
		source += "during producer " + string(rune('1'+call)) + " { restart \"a\" }\n"
	}
	diags := suite.NewLoader().Check("t.trace", []byte(source+"restart \"a\"\n")).Diagnostics
	if len(diags) != 1 || !strings.Contains(diags[0].Detail, "inside 8 other calls") {
		t.Errorf("got %v, want the limit", diags.Errs())
	}
}

func TestWorkThatGrowsWithTheSquareOfATraceIsRefused(t *testing.T) {
	for name, source := range map[string]string{
		"callbacks":  "model producer\n" + strings.Repeat("restart \"a\"\ndeliver all [\"a\"]\n", 8000),
		"candidates": "model native\nrestart \"ls\"\n" + strings.Repeat("emit [\"a\"]\nlookup \"a\"\nfinish\nlookup \"a\"\n", 8000),
	} {
		diags := suite.NewLoader().Check("test.trace", []byte("trace \"t\"\n"+source)).Diagnostics
		if len(diags) != 1 || diags[0].Summary != "this trace does too much" {
			t.Errorf("%s: got %v", name, diags)
		}
	}
}
