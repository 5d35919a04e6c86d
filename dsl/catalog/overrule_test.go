package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func spelled(changes []Change) []string {
	var lines []string
	for _, c := range changes {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(c.How, " ", c.Kind, " ", c.Name, " ", c.Reason)))
	}
	return lines
}

func TestEverythingThatOverrulesIsListed(t *testing.T) {
	c := load(t, `
oracle "events" {
  compare = ["events"] # A faithful copy changes nothing.
}
oracle "published-state" {
  compare = ["total"]
  when    = false
}
disable "oracle" "published-state" { reason = "slow" }
disable "trace" "builtin:producer/late-answer.trace" {
  name   = "late"
  reason = "intended"
}
`+Retirement(load(t, "").Gaps[0]))
	want := []string{
		"replaced oracle published-state", "retired known_gap worker-buffer-message", "disabled oracle published-state slow",
		`disabled trace builtin:producer/late-answer.trace "late" intended`,
	}
	if got := spelled(c.Changes); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if len(c.Gaps)+len(c.Defects) != 0 || len(c.Oracles) != 1 || len(c.Contracts[0].Oracles) != 0 || len(c.Contracts[0].Open) != 1 {
		t.Errorf("still in force: %+v", c)
	}
	if file := "producer/late-answer.trace"; !c.Disables("builtin:"+file, "late") || c.Disables("builtin:"+file, "other") || c.Disables(file, "late") {
		t.Error("the wrong traces are disabled")
	}
}

func TestCompare(t *testing.T) {
	base := load(t, "retired \"worker-buffer-message\" {}\noracle \"a\" { compare = [\"total\"] }\noracle \"b\" { compare = [\"total\"] }")
	head := load(t, "# b\noracle \"b\" {\ncompare = [\"total\"]\n}\noracle \"events\" { compare = [\"token\", \"events\"] }\noracle \"c\" { compare = [\"total\"] }")
	want := []string{"removed oracle a", "added oracle c", "replaced oracle events", "removed retired worker-buffer-message"}
	if got := spelled(Compare(base, head)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAPinIsInForceOnlyIfAUserRefersToIt(t *testing.T) {
	pinned := func(source string) bool {
		return slices.ContainsFunc(load(t, source).Oracles, func(o *Oracle) bool { return o.Name == "token" })
	}
	if pinned("") || !pinned(contractHead+"oracles = [oracle.token]\n}") {
		t.Error("the pin is in force when it should not be, or the reverse")
	}
}
