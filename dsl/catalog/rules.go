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
	// actions has every rule, and then every update of a monitor, which is the order in which they run.
	actions    []*action
	eventually []*action
	verbs      map[string]*verbHooks
	events     map[*models.Event]*eventHooks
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
	word          value.Value
	before, after []*action
}

type eventHooks struct {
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

// Applied reports whether the oracle has judged anything since these Rules were made: a rule or an
// assert was evaluated, or Applies said yes with a field to compare.
func (r *Rules) Applied(o *Oracle) bool {
	return slices.ContainsFunc(r.Oracles, func(bound *BoundOracle) bool { return bound.Oracle == o && bound.applied })
}

func (r *Rules) run(actions []*action) ([]Violation, error) {
	r.violations = r.violations[:0]
	for _, a := range actions {
		if err := a.forKeys(r.scope, a.do); err != nil {
			return r.violations, err
		}
	}
	return r.violations, nil
}

func (r *Rules) triggeredBy(kind, name string) []*action {
	return slices.DeleteFunc(slices.Clone(r.actions), func(a *action) bool { return !listed(*a.names(kind), name) })
}

func (r *Rules) verbHooks() *verbHooks {
	verb := r.scope.Phase
	if r.scope.Verb != nil {
		verb = r.scope.Verb.Name
	}
	if r.lastVerb == nil || r.lastVerb.word.Text() != verb {
		if r.lastVerb = r.verbs[verb]; r.lastVerb == nil {
			r.lastVerb = &verbHooks{value.Text(verb), r.triggeredBy("before", verb), r.triggeredBy("after", verb)}
			r.verbs[verb] = r.lastVerb
		}
	}
	return r.lastVerb
}

func (r *Rules) eventHooks(event *models.Event) *eventHooks {
	hooks := r.events[event]
	if hooks == nil {
		hooks = &eventHooks{actions: r.triggeredBy("on", event.Name)}
		for _, k := range r.keys {
			hooks.keyParams = append(hooks.keyParams, slices.Index(event.Params, k.param))
		}
		r.events[event] = hooks
	}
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

// holds evaluates a when, which is true if it was left out.
func holds(when *expr.Expr) (bool, error) {
	if when == nil {
		return true, nil
	}
	return when.Holds()
}
