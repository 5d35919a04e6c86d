package interp

import (
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Buffers holds the parts of many plans and histories, so that each batch of a search can use the memory of the last.
type Buffers struct {
	Frames  Buffer[Frame]
	Entries Buffer[Entry]
	Changes Buffer[Change]
	Args    Buffer[value.Value]
	Steps   Buffer[dsl.Step]

	plans     Buffer[Plan]
	lines     Buffer[Line]
	lineLists Buffer[*Line]
	verbs     Buffer[*models.Verb]
	actions   Buffer[Action]
	orderings Buffer[models.Ordering]
}

// Reset lets later plans and histories overwrite those so far.
func (b *Buffers) Reset() {
	*b = Buffers{
		b.Frames[:0], b.Entries[:0], b.Changes[:0], b.Args[:0], b.Steps[:0],
		b.plans[:0], b.lines[:0], b.lineLists[:0], b.verbs[:0], b.actions[:0], b.orderings[:0],
	}
}

// Buffer holds many slices end to end.
type Buffer[T any] []T

// Keep returns a copy of items.
func (b *Buffer[T]) Keep(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	*b = append(*b, items...)
	return slices.Clip((*b)[len(*b)-len(items):])
}

// New returns a copy of item.
func (b *Buffer[T]) New(item T) *T {
	*b = append(*b, item)
	return &(*b)[len(*b)-1]
}
