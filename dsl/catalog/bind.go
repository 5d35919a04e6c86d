package catalog

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl/expr"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Rules binds the monitors, oracles and gaps that concern m.
func (c *Catalog) Rules(m *models.Model) *Rules {
	if r, ok := c.released(m).Get().(*Rules); ok {
		return r
	}
	r := &Rules{catalog: c, model: m}
	for _, monitor := range c.Monitors {
		if m.In(monitor.Models) {
			r.monitors = append(r.monitors, &boundMonitor{Monitor: monitor, keys: r.keysNamed(monitor.Per)})
		}
	}
	var gaps []*ruleGap
	for _, g := range c.Gaps {
		switch {
		case !m.In(g.Models):
		case g.Accept == nil:
			gaps = append(gaps, &ruleGap{g, r.bindAction(&trigger{when: g.When, uses: g.uses, key: g.key})})
		default:
			r.Gaps = append(r.Gaps, &BoundGap{g, r, r.compile(g.When), r.compile(g.Accept)})
		}
	}
	for _, o := range c.Oracles {
		if m.In(o.Models) {
			r.bindRules(o, slices.DeleteFunc(slices.Clone(gaps), func(g *ruleGap) bool { return !slices.Contains(g.Oracles, o) }))
		}
	}
	for _, monitor := range r.monitors {
		for i := range monitor.updates {
			if u := &monitor.updates[i]; r.fits(&u.trigger) {
				r.actions = append(r.actions, r.bindUpdate(monitor, u))
			}
		}
	}
	slices.Sort(r.reads)
	r.Start()
	return r
}

// Release lets a later call of Catalog.Rules return these, since binding takes longer than judging a trace.
func (r *Rules) Release() {
	for _, oracle := range r.Oracles {
		oracle.applied = false
	}
	r.Start()
	r.catalog.released(r.model).Put(r)
}

func (c *Catalog) released(m *models.Model) *sync.Pool {
	if c.pools == nil {
		return &sync.Pool{}
	}
	pool, _ := c.pools.LoadOrStore(m, &sync.Pool{})
	return pool.(*sync.Pool)
}

// fits reports whether the model has what a block reads, and something that it runs at.
func (r *Rules) fits(t *trigger) bool {
	named := false
	for _, kind := range triggerNames {
		for _, name := range *t.names(kind) {
			if named = true; slices.Contains(triggers(kind, r.model), name) {
				return r.catalog.has(r.model, t.On, t.uses)
			}
		}
	}
	return !named && r.catalog.has(r.model, nil, t.uses)
}

func (r *Rules) bindAction(t *trigger) *action {
	return &action{trigger: t, when: r.compile(t.when), observed: r.observed(t.uses), keys: r.keysNamed(t.key)}
}

func (r *Rules) bindRules(o *Oracle, gaps []*ruleGap) {
	oracle := r.bindOracle(o)
	r.Oracles = append(r.Oracles, oracle)
	for _, t := range o.exemptions {
		if r.fits(t) {
			a := r.bindAction(t)
			a.do = func() { oracle.exempt = true }
			r.actions = append(r.actions, a)
		}
	}
	for _, rule := range o.Rules {
		if !r.fits(&rule.trigger) {
			continue
		}
		a := r.bindAction(&rule.trigger)
		bound := &boundRule{
			Rule: rule, rules: r, oracle: oracle, keys: a.keys, gaps: gaps,
			condition: r.compile(rule.condition), per: mapped(rule.per, r.compile), show: mapped(valuesOf(rule.show), r.compile),
		}
		a.do = bound.check
		r.actions = append(r.actions, a)
		switch rule.Kind {
		case AtMost:
			r.counters = append(r.counters, bound)
		case Eventually:
			r.eventually = append(r.eventually, a)
		}
	}
}

func (r *Rules) bindUpdate(m *boundMonitor, u *update) *action {
	a, values := r.bindAction(&u.trigger), mapped(valuesOf(u.assigns), r.compile)
	variables, next := make([]int, len(values)), make([]value.Value, len(values))
	for i, assign := range u.assigns {
		variables[i] = m.variable(assign.key)
	}
	a.do = func() {
		for i := range values {
			next[i] = values[i].Value()
		}
		state := m.current()
		for i, variable := range variables {
			state[variable] = next[i]
		}
	}
	return a
}

func (r *Rules) keysNamed(param string) *keys {
	if param == "" {
		return nil
	}
	for _, k := range r.keys {
		if k.param == param {
			return k
		}
	}
	r.keys = append(r.keys, &keys{param: param})
	return r.keys[len(r.keys)-1]
}

// observe notes that a field of the subject is read, and returns its position, or -1 if the model observes none such.
func (r *Rules) observe(field string) int {
	i := r.model.FieldIndex(field)
	if i < 0 || r.model.Fields[i].Fact {
		return -1
	}
	if !slices.Contains(r.reads, i) {
		r.reads = append(r.reads, i)
	}
	return i
}

func (r *Rules) observed(uses []use) []int {
	var fields []int
	for _, u := range uses {
		if u.root == "actual" {
			fields = append(fields, r.observe(u.member))
		}
	}
	return fields
}

// compile returns nil for an expression that was left out.
func (r *Rules) compile(written hcl.Expression) *expr.Expr {
	if written == nil {
		return nil
	}
	return expr.Compile(written, r.reader)
}

// at returns null for a position that is not there.
func at(values []value.Value, i int) value.Value {
	if i < 0 || i >= len(values) {
		return value.Value{}
	}
	return values[i]
}

func (r *Rules) reader(root, member string) expr.Func {
	switch n := (name{root, member}); {
	case n == stepVerb:
		return func() value.Value { return r.verbHooks().word }
	case n == stepDepth:
		return func() value.Value { return value.Int(r.scope.Depth) }
	case root == "step":
		last, position := (*models.Verb)(nil), -1
		return func() value.Value {
			if verb := r.scope.Verb; verb != last {
				last, position = verb, verb.ParamIndex(member)
			}
			return at(r.scope.Args, position)
		}
	case root == "event":
		last, position := (*models.Event)(nil), -1
		return func() value.Value {
			if event := r.record.Event; event != last && event != nil {
				last, position = event, slices.Index(event.Params, member)
			}
			return at(r.record.Args, position)
		}
	case root == "option":
		option := r.option(member)
		return func() value.Value { return at(r.options, option) }
	case root == "actual":
		field := r.observe(member)
		return func() value.Value { return at(r.scope.Actual, field) }
	case root == "model" || root == "expected":
		field := r.model.FieldIndex(member)
		r.foreseen = append(r.foreseen, field)
		return func() value.Value { return at(r.scope.Expected, field) }
	}
	m := r.monitors[slices.IndexFunc(r.monitors, func(m *boundMonitor) bool { return m.Name == root })]
	if member == m.Per {
		return func() value.Value { return m.keys.Values()[m.keys.current] }
	}
	variable := m.variable(member)
	if m.keys == nil {
		return func() value.Value { return m.state[variable] }
	}
	return func() value.Value { return m.current()[variable] }
}
