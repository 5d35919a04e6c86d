package report

import (
	"cmp"
	"slices"

	"fzfa-trace/dsl/catalog"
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

// causeKind orders causes of one severity, the most harmful first.
type causeKind int

const (
	crashes causeKind = iota
	breaksRule
	showsGap
	breaksExpect
	weakensChecks
)

// causeKey is what failures have in common when they have one cause.
type causeKey struct {
	kind     causeKind
	severity catalog.Severity
	what     string
	// alone is set for a failure that no other can share.
	alone *check
}

func keyOf(c *check) causeKey {
	if c.result == nil {
		return causeKey{kind: weakensChecks, alone: c}
	}
	switch failure := c.result.Failure; {
	case failure.Crash != nil:
		return causeKey{kind: crashes, severity: catalog.High, what: failure.Causes()[0].What}
	case failure.Gap != nil:
		return causeKey{kind: showsGap, severity: failure.Gap.Severity, what: failure.Gap.Name}
	case len(failure.Oracles()) > 0:
		// One fault trips many oracles, in many models, but few promises.
		if broken := failure.Contracts(c.result.Catalog, c.result.Trace); len(broken) > 0 {
			return causeKey{kind: breaksRule, severity: broken[0].Severity, what: "contract " + broken[0].ID}
		}
		return causeKey{kind: breaksRule, what: "oracle " + failure.Oracles()[0].Name}
	case failure.InModel:
		return causeKey{kind: breaksExpect, alone: c}
	default:
		return causeKey{kind: breaksExpect, what: c.result.Trace.Model.Name + " " + failure.Causes()[0].What}
	}
}

// causes groups the failures. What the base did not have leads; then the most harmful, and then what fails most.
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
		return cmp.Or(groups[a][0].age()-groups[b][0].age(), int(b.severity-a.severity), int(a.kind-b.kind), len(groups[b])-len(groups[a]))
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
		broken := result.Failure.Contracts(result.Catalog, result.Trace)
		c.Harm = harm(result.Failure, broken)
		for _, contract := range broken {
			c.Contracts = append(c.Contracts, promise{contract.ID, contract.Title, oneLine(contract.Promise)})
		}
	}
	return c
}

// harm says what a user would see of a failure, if the catalog does. Of several oracles, those of the first broken contract speak.
func harm(failure *interp.Failure, broken []*catalog.Contract) string {
	if failure.Gap != nil && failure.Gap.Harm != "" {
		return oneLine(failure.Gap.Harm)
	}
	var sentences, others []string
	add := func(oracle *catalog.Oracle, sentence string) {
		if len(broken) > 0 && !slices.Contains(broken[0].Oracles, oracle) {
			others = append(others, sentence)
		} else {
			sentences = append(sentences, sentence)
		}
	}
	for _, assert := range failure.Asserts {
		add(assert.Oracle, assert.Message)
	}
	for _, oracle := range failure.Oracles() {
		add(oracle, oracle.Harm)
	}
	return oneLine(cmp.Or(append(sentences, others...)...))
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
