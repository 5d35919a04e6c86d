package report

import (
	"cmp"
	"slices"

	"fzfa-trace/interp"
	"fzfa-trace/interp/mutate"
)

// cause is one thing that is wrong, with the checks that fail because of it.
type cause struct {
	Message   string    `json:"message"`
	Harm      string    `json:"harm,omitempty"`
	Contracts []promise `json:"contracts,omitempty"`
	// Checks indexes the document's checks. The first has the shortest trace.
	Checks []int  `json:"checks"`
	Repeat string `json:"repeat,omitempty"`
	// Changed has the functions that differ from the base's and ran in the shortest trace.
	Changed []mutate.Spot `json:"changed,omitempty"`

	Shortest *check   `json:"-"`
	Others   []*check `json:"-"`
}

type promise struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Promise string `json:"promise"`
}

// severity orders causes, the most harmful first.
type severity int

const (
	crashes severity = iota
	breaksRule
	showsGap
	breaksExpect
	weakensChecks
)

// causeKey is what failures have in common when they have one cause.
type causeKey struct {
	severity
	what string
	// alone is set for a failure that no other can share.
	alone *check
}

func keyOf(c *check) causeKey {
	if c.result == nil {
		return causeKey{severity: weakensChecks, alone: c}
	}
	switch failure := c.result.Failure; {
	case failure.Crash != nil:
		return causeKey{severity: crashes, what: failure.Causes()[0].What}
	case failure.Gap != nil:
		return causeKey{severity: showsGap, what: failure.Gap.Name}
	case len(failure.Oracles()) > 0:
		// One fault trips many oracles, in many models, but few promises.
		if broken := failure.Contracts(c.result.Catalog, c.result.Trace); len(broken) > 0 {
			return causeKey{severity: breaksRule, what: "contract " + broken[0].ID}
		}
		return causeKey{severity: breaksRule, what: "oracle " + failure.Oracles()[0].Name}
	case failure.InModel:
		return causeKey{severity: breaksExpect, alone: c}
	default:
		return causeKey{severity: breaksExpect, what: c.result.Trace.Model.Name + " " + failure.Causes()[0].What}
	}
}

// causes groups the failures. Among those of one severity, what the base did not have leads, and then what fails most.
func causes(d *document) []*cause {
	var keys []causeKey
	groups := map[causeKey][]*check{}
	for _, c := range d.where(func(c *check) bool { return c.Status == interp.Failed && !c.explained }) {
		key := keyOf(c)
		if groups[key] = append(groups[key], c); len(groups[key]) == 1 {
			keys = append(keys, key)
		}
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b *check) int { return cmp.Or(a.age()-b.age(), a.length()-b.length()) })
	}
	slices.SortStableFunc(keys, func(a, b causeKey) int {
		return cmp.Or(groups[a][0].age()-groups[b][0].age(), int(a.severity-b.severity), len(groups[b])-len(groups[a]))
	})
	var all []*cause
	for _, key := range keys {
		all = append(all, newCause(groups[key]))
	}
	return all
}

// age is 1 for a failure that the base has too.
func (c *check) age() int {
	if c.Shift == stillFailing {
		return 1
	}
	return 0
}

// length counts the steps up to the failure.
func (c *check) length() int {
	if c.result == nil {
		return 0
	}
	return c.result.Failure.Frame
}

func newCause(checks []*check) *cause {
	first := checks[0]
	c := &cause{Message: first.Message, Repeat: first.Repeat, Shortest: first, Others: checks[1:]}
	for _, one := range checks {
		c.Checks = append(c.Checks, one.Index)
	}
	if result := first.result; result != nil {
		c.Harm = harm(result.Failure)
		for _, contract := range result.Failure.Contracts(result.Catalog, result.Trace) {
			c.Contracts = append(c.Contracts, promise{contract.ID, contract.Title, oneLine(contract.Promise)})
		}
	}
	return c
}

// harm says what a user would see of a failure, if the catalog does.
func harm(failure *interp.Failure) string {
	if failure.Gap != nil && failure.Gap.Harm != "" {
		return oneLine(failure.Gap.Harm)
	}
	if len(failure.Asserts) > 0 {
		return oneLine(failure.Asserts[0].Message)
	}
	for _, oracle := range failure.Oracles() {
		if oracle.Harm != "" {
			return oneLine(oracle.Harm)
		}
	}
	return ""
}

// Sentences says what a cause means, for the formats that are not drawn.
func (c *cause) Sentences() []string {
	var lines []string
	for _, contract := range c.Contracts {
		lines = append(lines, contract.ID+" promises: "+contract.Promise)
	}
	if c.Harm != "" {
		lines = append(lines, "For a user: "+c.Harm)
	}
	return lines
}

// Spread says how many other traces show the cause, or is empty.
func (c *cause) Spread() string {
	if len(c.Others) == 0 {
		return ""
	}
	return "It also fails " + Plural(len(c.Others), "other trace") + "."
}

// leads reports whether a check is the one that shows its cause.
func (d *document) leads(c *check) bool {
	return slices.ContainsFunc(d.Causes, func(one *cause) bool { return one.Shortest == c })
}
