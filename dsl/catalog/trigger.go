package catalog

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
)

// triggers lists the names that can follow on, before or after in any of the models.
func triggers(kind string, among ...*models.Model) []string {
	names := []string{anyName}
	for _, m := range among {
		if kind == "on" {
			for _, event := range m.Events {
				names = append(names, event.Name)
			}
			continue
		}
		names = append(names, SettlePhase, TeardownPhase)
		for _, verb := range m.Verbs {
			names = append(names, verb.Name)
		}
	}
	return names
}

func (t *trigger) names(kind string) *[]string {
	switch kind {
	case "on":
		return &t.On
	case "before":
		return &t.Before
	default:
		return &t.After
	}
}

func (r *resolver) addTrigger(t *trigger, kind, written string, at hcl.Range, among []*models.Model) {
	what := "verb"
	if kind == "on" {
		what = "event"
	}
	if len(among) == 0 || r.oneOf(what, triggers(kind, among...))(written, at) {
		*t.names(kind) = append(*t.names(kind), written)
	}
}

// checkTrigger checks a block's when and its other expressions, and notes what they read.
func (r *resolver) checkTrigger(t *trigger, at hcl.Range, among []*models.Model, others []hcl.Expression) {
	in := &context{models: among, history: true, events: t.On}
	for _, written := range append(others, t.when) {
		t.uses = append(t.uses, r.checkExpression(written, in)...)
	}
	t.key = r.keyOf(t.key, t.uses)
	// A model that lacks a parameter of the step reads it as null.
	t.uses = slices.DeleteFunc(t.uses, func(u use) bool { return u.root == "step" })
	fitting := r.someModel(at, in, t.uses)
	for _, kind := range triggerNames {
		for _, name := range *t.names(kind) {
			if len(fitting) > 0 && !slices.Contains(triggers(kind, fitting...), name) {
				r.errorf(at, "Names from different models", "No model with %q has every name used here, so it would never apply.", name)
			}
		}
	}
}

// keyOf returns the one per of the monitors among uses. own is that of the monitor being updated, if any.
func (r *resolver) keyOf(own string, uses []use) string {
	key := own
	for _, u := range uses {
		switch monitor := r.monitor(u.root); {
		case monitor == nil || monitor.Per == "" || monitor.Per == key:
		case key == "":
			key = monitor.Per
		default:
			r.errorf(u.at, "Monitors with different keys", "%s has a copy for each %s, but this block runs for each %s.", u.root, monitor.Per, key)
		}
	}
	return key
}
