package catalog

import (
	"slices"

	"fzfa-trace/dsl/expr"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Rules are the monitors, oracles and gaps of one model. They follow one history at a time,
// so each goroutine needs its own. Their errors are hcl.Diagnostics.
//
// A slice of violations is valid until the next call.
type Rules struct {
	Oracles []*BoundOracle
	// Gaps are those that accept values. The others show in violations.
	Gaps []*BoundGap

	catalog *Catalog
	model   *models.Model
	reads   []int
	// foreseen lists the fields of the reference model that anything compares or reads.
	foreseen []int
	// actions has every rule, and then every update of a monitor, which is the order in which they run.
	actions    []*action
	eventually []*action
	verbs      []*verbHooks
	events     []*eventHooks
	lastVerb   *verbHooks

	monitors []*boundMonitor
	keys     []*keys
	counters []*boundRule
	// options has the value of each of the model's.
	options []value.Value

	scope      *Scope
	record     models.Record
	violations []Violation
}

type verbHooks struct {
	verb          *models.Verb
	phase         string
	word          value.Value
	before, after []*action
}

type eventHooks struct {
	event   *models.Event
	actions []*action
	// keyParams has, for each of Rules.keys, the position of its parameter in the event, or -1.
	keyParams []int
}

// Start begins a new history.
func (r *Rules) Start() {
	r.options = r.options[:0]
	for _, option := range r.model.Options {
		r.options = append(r.options, option.Values[0])
	}
	for _, oracle := range r.Oracles {
		oracle.exempt = false
	}
	for _, k := range r.keys {
		k.Reset()
		k.current = everyKey
	}
	for _, m := range r.monitors {
		if m.state = m.state[:0]; m.keys == nil {
			m.addCopy()
		}
	}
	for _, rule := range r.counters {
		rule.seen.Reset()
		rule.counts = rule.counts[:0]
	}
}

// Before takes the beginning of a step.
func (r *Rules) Before(s *Scope) ([]Violation, error) {
	r.scope = s
	if len(r.options) > 0 && s.Verb != nil && s.Verb.Name == models.SetVerb {
		if option := r.option(s.Args[0].Text()); option >= 0 {
			r.options[option] = s.Args[1]
		}
	}
	return r.run(r.verbHooks().before)
}

func (r *Rules) option(name string) int {
	return slices.IndexFunc(r.model.Options, func(option *models.Option) bool { return option.Name == name })
}

// After takes the end of a step. It neither compares nor asserts.
func (r *Rules) After(s *Scope) ([]Violation, error) {
	r.scope = s
	return r.run(r.verbHooks().after)
}

// Settled checks the eventually rules.
func (r *Rules) Settled(s *Scope) ([]Violation, error) {
	r.scope = s
	return r.run(r.eventually)
}

// On takes an event that happens during a step.
func (r *Rules) On(s *Scope, record models.Record) ([]Violation, error) {
	hooks := r.eventHooks(record.Event)
	r.scope, r.record = s, record
	for i, k := range r.keys {
		if key := at(record.Args, hooks.keyParams[i]); key.Present() {
			r.choose(k, key)
		}
	}
	violations, err := r.run(hooks.actions)
	for _, k := range r.keys {
		k.current = everyKey
	}
	r.record = models.Record{}
	return violations, err
}

// Reads returns the positions, in ascending order, of the subject's fields that anything compares or reads.
func (r *Rules) Reads() []int { return r.reads }

// Foresees reports whether anything compares or reads a field of the reference model.
func (r *Rules) Foresees(field int) bool { return slices.Contains(r.foreseen, field) }

// Applied reports whether the oracle has judged anything since these Rules were made: a rule or an
// assert was evaluated, or Applies said yes with a field to compare.
func (r *Rules) Applied(o *Oracle) bool {
	return slices.ContainsFunc(r.Oracles, func(bound *BoundOracle) bool { return bound.Oracle == o && bound.applied })
}

func (r *Rules) run(actions []*action) ([]Violation, error) {
	r.violations = r.violations[:0]
	if len(actions) == 0 {
		return nil, nil
	}
	err := r.perform(actions)
	return r.violations, err
}

func (r *Rules) perform(actions []*action) (err error) {
	defer expr.Recover(&err)
	for _, a := range actions {
		a.forKeys(r.scope, a.do)
	}
	return nil
}

func (r *Rules) triggeredBy(kind, name string) []*action {
	return slices.DeleteFunc(slices.Clone(r.actions), func(a *action) bool { return !listed(*a.names(kind), name) })
}

func (r *Rules) verbHooks() *verbHooks {
	if last := r.lastVerb; last != nil && last.verb == r.scope.Verb && last.phase == r.scope.Phase {
		return last
	}
	return r.findVerbHooks()
}

func (r *Rules) findVerbHooks() *verbHooks {
	verb, phase := r.scope.Verb, r.scope.Phase
	for _, r.lastVerb = range r.verbs {
		if r.lastVerb.verb == verb && r.lastVerb.phase == phase {
			return r.lastVerb
		}
	}
	name := phase
	if verb != nil {
		name = verb.Name
	}
	r.lastVerb = &verbHooks{verb, phase, value.Text(name), r.triggeredBy("before", name), r.triggeredBy("after", name)}
	r.verbs = append(r.verbs, r.lastVerb)
	return r.lastVerb
}

func (r *Rules) eventHooks(event *models.Event) *eventHooks {
	for _, hooks := range r.events {
		if hooks.event == event {
			return hooks
		}
	}
	hooks := &eventHooks{event: event, actions: r.triggeredBy("on", event.Name)}
	for _, k := range r.keys {
		hooks.keyParams = append(hooks.keyParams, slices.Index(event.Params, k.param))
	}
	r.events = append(r.events, hooks)
	return hooks
}

// choose makes a key the current one. A new key gets a copy of each monitor that is kept by it.
func (r *Rules) choose(k *keys, key value.Value) {
	var added bool
	if k.current, added = k.Add(key); added {
		for _, m := range r.monitors {
			if m.keys == k {
				m.addCopy()
			}
		}
	}
}

// shows reports whether the subject has all of the fields.
func (s *Scope) shows(fields []int) bool {
	return !slices.ContainsFunc(fields, func(field int) bool { return !at(s.Actual, field).Present() })
}
