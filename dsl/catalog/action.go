package catalog

import (
	"fzfa-trace/dsl/expr"
	"fzfa-trace/models/value"
)

// keys are the values of one event parameter that a history has carried so far.
type keys struct {
	expr.Index
	param string
	// current is the key whose copies of the monitors are being read, or everyKey between actions that have none.
	current int
}

const everyKey = -1

type boundMonitor struct {
	*Monitor
	// keys is nil if there is one copy.
	keys *keys
	// state holds the variables of one copy after another.
	state []value.Value
}

func (m *boundMonitor) addCopy() {
	for _, variable := range m.State {
		m.state = append(m.state, variable.Value)
	}
}

func (m *boundMonitor) current() []value.Value {
	if m.keys == nil {
		return m.state
	}
	return m.state[m.keys.current*len(m.State):]
}

// action checks a rule or updates a monitor.
type action struct {
	*trigger
	when *expr.Expr
	// observed lists the fields that it reads. It is passed over if the subject lacks one.
	observed []int
	keys     *keys
	do       func()
}

// forKeys calls do for the current key, or for every key if there is none, wherever the action's when holds.
func (a *action) forKeys(s *Scope, do func()) {
	switch {
	case !s.shows(a.observed):
	case a.keys == nil || a.keys.current != everyKey:
		if a.when.Holds() {
			do()
		}
	default:
		for a.keys.current = 0; a.keys.current < len(a.keys.Values()); a.keys.current++ {
			if a.when.Holds() {
				do()
			}
		}
		a.keys.current = everyKey
	}
}

type ruleGap struct {
	*Gap
	shape *action
}

type boundRule struct {
	*Rule
	rules     *Rules
	oracle    *BoundOracle
	keys      *keys
	gaps      []*ruleGap
	condition *expr.Expr
	per, show []*expr.Expr
	// seen numbers the keys of an at_most, and counts has the occurrences of each.
	seen   expr.Index
	counts []int
	key    []value.Value
}

func (b *boundRule) check() {
	if b.oracle.exempt {
		return
	}
	if b.oracle.applied = true; !b.broken() {
		return
	}
	violation := Violation{Oracle: b.oracle.Oracle, Message: b.Message}
	for i, show := range b.show {
		violation.Shown = append(violation.Shown, value.Entry(b.Rule.show[i].key, show.Data(true)))
	}
	for i := 0; i < len(b.gaps) && violation.Gap == nil; i++ {
		b.gaps[i].shape.forKeys(b.rules.scope, func() { violation.Gap = b.gaps[i].Gap })
	}
	b.rules.violations = append(b.rules.violations, violation)
}

func (b *boundRule) broken() bool {
	if b.Kind != AtMost {
		return b.condition.Holds() == (b.Kind == Never)
	}
	if b.key = b.key[:0]; b.keys != nil {
		b.key = append(b.key, value.Int(b.keys.current))
	}
	for _, part := range b.per {
		b.key = append(b.key, part.Data(true))
	}
	position, added := b.seen.Add(b.key...)
	if added {
		b.counts = append(b.counts, 0)
	}
	b.counts[position]++
	return b.counts[position] > b.count
}
