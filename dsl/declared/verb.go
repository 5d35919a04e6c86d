package declared

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

func (b *builder) verb(declared *Verb) *models.Verb {
	verb := &declared.Verb
	var conditions []expression
	for _, required := range declared.Requires {
		conditions = append(conditions, b.add(required.Condition))
	}
	verb.Check = func(s models.State, args models.Args) error {
		for i, condition := range conditions {
			if !b.holds(condition, step{s, verb, args}) {
				return &declared.Requires[i].Refusal
			}
		}
		return nil
	}
	var whens []expression
	var effects []func(step)
	for _, effect := range declared.Effects {
		whens, effects = append(whens, b.add(effect.When)), append(effects, b.effect(effect))
	}
	verb.Apply = func(s models.State, args models.Args) {
		world, at := s.Surroundings(), step{s, verb, args}
		if verb.Labelled {
			world.Issue(world.Observed)
		}
		for i := 0; i < len(effects) && !world.Unwinding(); i++ {
			if b.holds(whens[i], at) {
				effects[i](at)
			}
		}
	}
	return verb
}

func (b *builder) effect(effect Effect) func(step) {
	var expressions []expression
	for _, written := range effect.Values {
		expressions = append(expressions, b.add(written))
	}
	entries := func(at step) []value.Field {
		fields := make([]value.Field, len(expressions))
		for i, x := range expressions {
			fields[i] = value.Entry(effect.Keys[i], b.value(x, at))
		}
		return fields
	}
	switch effect.Kind {
	case Set:
		return func(at step) {
			for _, entry := range entries(at) {
				b.memory(at.state).Variables[b.variable(entry.Key)] = entry.Value
			}
		}
	case Call:
		return func(at step) { at.state.Surroundings().Call(models.Seam(effect.Name)) }
	case Record:
		event := b.model.Event(effect.Name)
		return func(at step) {
			if world := at.state.Surroundings(); world.Recording {
				world.Record(event, value.ListOf(event.Params, value.Record(entries(at)...).Get).Items()...)
			}
		}
	case Log:
		field := slices.IndexFunc(b.Fields, func(f Field) bool { return f.Name == effect.Name })
		return func(at step) {
			b.memory(at.state).Logs[field].Add(at.state.Surroundings(), value.Record(entries(at)...))
		}
	default:
		return func(at step) { at.state.Surroundings().Reach(models.Ordering(effect.Name)) }
	}
}
