// Package declared turns what a catalog declares about a model into a models.Model:
// a whole model, or the verbs, fields and options that are added to one written in Go.
package declared

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Spec is the checked declarations of one model.
type Spec struct {
	// Base is the model to add to. If its New is nil, the Spec is all that there is.
	Base models.Model
	// State holds the variables that conditions read as state.NAME, with their first values.
	State []value.Field
	// Finished says when a generated trace ends. It may be nil.
	Finished hcl.Expression
	Verbs    []Verb
	Fields   []Field
	Options  []*models.Option
}

// Verb is a verb without its Check and Apply, and what to make those from.
type Verb struct {
	models.Verb
	Requires []Requirement
	Effects  []Effect
}

// Requirement is a condition without which a step is impossible.
type Requirement struct {
	Condition hcl.Expression
	Refusal   models.Refusal
}

// EffectKind is the type of an effect's block.
type EffectKind string

// The kinds of effect.
const (
	Set    EffectKind = "set"
	Call   EffectKind = "call"
	Record EffectKind = "record"
	Log    EffectKind = "log"
	Reach  EffectKind = "reach"
)

// Effect is one thing that a lawful subject does in a step.
type Effect struct {
	Kind EffectKind
	// Name is the seam, event, field or ordering. It is empty for Set.
	Name string
	// When may be nil.
	When   hcl.Expression
	Keys   []string
	Values []hcl.Expression
}

// Field is a field without its Read. With neither Value nor Log, only the subject knows it.
type Field struct {
	models.Field
	Value hcl.Expression
	// Log means that it lists what the step's log effects have added.
	Log bool
}

// Build returns the model. The Spec must not be changed afterwards.
func Build(spec *Spec) *models.Model {
	model := spec.Base
	b := &builder{Spec: spec, model: &model}
	b.evaluators.New = b.newEvaluator
	if model.New == nil {
		finished := b.add(spec.Finished)
		model.New = func(world *models.World) models.State { return &state{world, b, finished} }
	}
	model.Verbs, model.Fields = slices.Clone(model.Verbs), slices.Clone(model.Fields)
	for i := range spec.Fields {
		model.Fields = append(model.Fields, b.field(i))
	}
	for i := range spec.Verbs {
		model.Verbs = append(model.Verbs, b.verb(&spec.Verbs[i]))
	}
	model.Options = spec.Options
	for _, option := range spec.Options {
		model.Verbs = append(model.Verbs, b.set(option))
	}
	return &model
}

// builder is shared by every state of its model.
type builder struct {
	*Spec
	model       *models.Model
	expressions []hcl.Expression
	// evaluators has the expressions compiled, once for each goroutine that is using them.
	evaluators sync.Pool
}

// memory returns what the declarations keep about one trace.
func (b *builder) memory(s models.State) *models.Memory {
	memory := &s.Surroundings().Declared
	if memory.Variables == nil {
		memory.Variables = make([]value.Value, 0, len(b.State)+len(b.Options))
		for _, variable := range b.State {
			memory.Variables = append(memory.Variables, variable.Value)
		}
		for _, option := range b.Options {
			memory.Variables = append(memory.Variables, option.Values[0])
		}
		memory.Logs = make([]models.Log, len(b.Fields))
	}
	return memory
}

func (b *builder) field(i int) models.Field {
	field, written := b.Fields[i].Field, b.add(b.Fields[i].Value)
	switch {
	case b.Fields[i].Log:
		field.Read = func(s models.State) value.Value { return b.memory(s).Logs[i].Value(s.Surroundings()) }
	case written == leftOut:
		field.Read = func(models.State) value.Value { return value.Value{} }
	default:
		field.Read = func(s models.State) value.Value { return b.value(written, step{state: s}) }
	}
	return field
}

// state is the state of a model that has no Go.
type state struct {
	*models.World
	builder  *builder
	finished expression
}

func (*state) Teardown() {}

func (s *state) Finished() bool {
	return s.finished != leftOut && s.builder.holds(s.finished, step{state: s})
}
