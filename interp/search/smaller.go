package search

import (
	"iter"
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// candidates yields traces that may be smaller. They need not be playable.
type candidates = iter.Seq[[]dsl.Step]

// passes are the ways to shrink, cheapest first.
var passes = []func([]dsl.Step) candidates{withoutRuns, withSimplerSteps, withoutPairs}

// withoutRuns removes runs of steps: long ones first, and later ones first.
func withoutRuns(steps []dsl.Step) candidates {
	return func(yield func([]dsl.Step) bool) {
		for length := len(steps) / 2; length >= 1; length /= 2 {
			for end := len(steps); end >= length; end -= length {
				if !yield(slices.Concat(steps[:end-length], steps[end:])) {
					return
				}
			}
		}
	}
}

// maxPaired is the longest trace in which every pair of steps is tried.
const maxPaired = 30

// withoutPairs removes two steps at once, such as a change and the one that undoes it.
func withoutPairs(steps []dsl.Step) candidates {
	return func(yield func([]dsl.Step) bool) {
		for i := 0; i < len(steps) && len(steps) <= maxPaired; i++ {
			for j := i + 1; j < len(steps); j++ {
				if !yield(slices.Concat(steps[:i], steps[i+1:j], steps[j+1:])) {
					return
				}
			}
		}
	}
}

// withSimplerSteps changes one step at a time, at any depth.
func withSimplerSteps(steps []dsl.Step) candidates {
	var all []*dsl.Step
	interp.Walk(steps, func(step *dsl.Step) { all = append(all, step) })
	return func(yield func([]dsl.Step) bool) {
		for _, target := range all {
			for _, replacement := range simplerSteps(target, all) {
				changed := rewrite(steps, func(original *dsl.Step, step dsl.Step) []dsl.Step {
					if original == target {
						return replacement
					}
					return []dsl.Step{step}
				})
				if !yield(changed) {
					return
				}
			}
		}
	}
}

func simplerSteps(step *dsl.Step, all []*dsl.Step) [][]dsl.Step {
	simpler := [][]dsl.Step{nil}
	if trap := step.Trap; trap != nil {
		simpler = append(simpler, trap.Steps)
		if trap.Call > 1 {
			earlier := *trap
			earlier.Call--
			simpler = append(simpler, []dsl.Step{{Trap: &earlier}})
		}
	}
	for i, arg := range step.Args {
		param := &step.Verb.Params[i]
		for _, other := range simplerArgs(param, arg, all) {
			if !other.Present() && param.Optional || other.Present() && param.Accepts(other) == nil {
				changed := *step
				changed.Args = slices.Clone(step.Args)
				changed.Args[i] = other
				simpler = append(simpler, []dsl.Step{changed})
			}
		}
	}
	return simpler
}

func simplerArgs(param *models.Param, arg value.Value, all []*dsl.Step) []value.Value {
	simpler := append([]value.Value{{}}, simplerValues(arg)...)
	if param.Type == models.Label {
		for _, step := range all {
			if step.Label != "" && arg.Is("all") {
				simpler = append(simpler, value.Word(step.Label))
			}
		}
	}
	return simpler
}

var simplest = value.Texts("a", "b", "").Items()

func simplerValues(v value.Value) []value.Value {
	var simpler []value.Value
	switch v.Kind() {
	case value.IntKind:
		simpler = append(simpler, value.Int(1), value.Int(v.Int()/10))
	case value.TextKind:
		for i := range v.Fields() {
			simpler = append(simpler, value.Text(v.Text(), slices.Delete(slices.Clone(v.Fields()), i, i+1)...))
		}
		if runes := []rune(v.Text()); len(runes) > 1 {
			for _, text := range simplest {
				simpler = append(simpler, value.Text(text.Text(), v.Fields()...))
			}
			simpler = append(simpler, value.Text(string(runes[:len(runes)/2]), v.Fields()...), value.Text(string(runes[len(runes)/2:]), v.Fields()...))
		}
	case value.ListKind:
		items := v.Items()
		simpler = append(simpler, value.List(), value.List(items[:len(items)/2]...), value.List(items[len(items)/2:]...))
		for i, item := range items[:min(len(items), maxPaired)] {
			simpler = append(simpler, value.List(slices.Delete(slices.Clone(items), i, i+1)...))
			for _, other := range simplerValues(item) {
				if other.Text() != "" {
					simpler = append(simpler, value.List(slices.Replace(slices.Clone(items), i, i+1, other)...))
				}
			}
		}
	}
	return simpler
}
