// Package models says what a reference model is made of. Each subpackage is one model.
//
// A model states a contract as a state machine. It declares its verbs and
// fields once; the checker, generator, shrinker, reference and editor support
// all read those declarations. Models are pure: time, timers and calls out of
// the subject all go through a World.
package models

import (
	"slices"

	"fzfa-trace/models/value"
)

// Model declares one reference model.
type Model struct {
	Name string
	Help string
	// Needs lists what every trace of this model needs: functions of the subject, or a "program:NAME".
	Needs []string
	Verbs []*Verb
	// Fields starts with the common fields: build it with WithCommonFields.
	Fields []Field
	// Events are what the model's histories record.
	Events []*Event
	// Options are those that a catalog has declared.
	Options []*Option
	// Seams are the calls out of the subject that during and fail can name.
	Seams []Seam
	// Orderings are the orderings that the model reports reaching.
	Orderings []Ordering
	// Pinned names the fields that a generated trace spells out with expect, the most telling first.
	Pinned []string
	// PinSettled limits those to the steps that settle, since until then lawful subjects differ.
	PinSettled bool
	// OptIn keeps a slow model out of the default campaign.
	OptIn bool
	// Live sends the model's traces to an Emacs in a terminal instead of a batch worker.
	Live bool
	// AlsoLive says that the model's driver can act out its traces in a terminal too. See Terminal.
	AlsoLive bool
	// TypicalSteps is the mean length of a generated case, for a model that no step finishes.
	TypicalSteps int
	New          func(*World) State
}

// State is a model part-way through a trace.
type State interface {
	// Teardown stops what is running and fires every saved callback and timer.
	Teardown()
	// Finished reports whether the subject has been stopped, which ends a generated trace.
	Finished() bool
	Surroundings() *World
}

// Field is one thing that can be said about a State after each step.
type Field struct {
	Name string
	Help string
	// Needs lists the subject's functions without which the field cannot be observed.
	Needs []string
	// Fact marks a field that describes the trace, for the catalog's conditions. It is never observed.
	Fact bool
	// Private marks a field that shows how the subject works, not what it promises.
	// No built-in oracle reads one, and it is observed only if a trace or a catalog pins it.
	Private bool
	Read    func(State) value.Value
	// Filter, for a field with rows that the scripted scorer has chosen, gives what it has looked for.
	Filter func(State) value.Value
}

// Ordering names an ordering worth reaching. One that starts with "stale-" is work the subject must ignore.
type Ordering string

// In reports whether the model is among some. It goes by name, since each catalog builds its own declared models.
func (m *Model) In(among []*Model) bool {
	return slices.ContainsFunc(among, func(other *Model) bool { return other.Name == m.Name })
}

// Verb returns the verb with the given name, or nil.
func (m *Model) Verb(name string) *Verb {
	for _, verb := range m.Verbs {
		if verb.Name == name {
			return verb
		}
	}
	return nil
}

// FieldIndex returns the position of the named field in m.Fields, or -1.
func (m *Model) FieldIndex(name string) int {
	for i := range m.Fields {
		if m.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

// Read adapts a getter on a concrete state, or on an interface that several states share.
func Read[S any](read func(S) value.Value) func(State) value.Value {
	return func(s State) value.Value { return read(s.(S)) }
}

// Count adapts a getter for an integer field.
func Count[S any](read func(S) int) func(State) value.Value {
	return func(s State) value.Value { return value.Int(read(s.(S))) }
}

// AllNeeds lists everything that some trace of the model can need.
func (m *Model) AllNeeds() []string {
	needs := append([]string(nil), m.Needs...)
	for _, verb := range m.Verbs {
		needs = append(needs, verb.Needs...)
	}
	for _, field := range m.Fields {
		needs = append(needs, field.Needs...)
	}
	return needs
}
