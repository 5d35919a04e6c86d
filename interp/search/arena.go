package search

// arena hands out slices of a block, and can hand the same memory out again.
type arena[T any] struct {
	block []T
	used  int
}

// peek returns room for count items, which stays free until keep is called.
func (a *arena[T]) peek(count int) []T {
	if a.used+count > len(a.block) {
		a.block, a.used = make([]T, max(count, min(2*len(a.block), maxBlock), minBlock)), 0
	}
	return a.block[a.used : a.used+count : a.used+count]
}

const minBlock, maxBlock = 64, 1 << 12

func (a *arena[T]) keep(count int) { a.used += count }

func (a *arena[T]) take(count int) []T {
	items := a.peek(count)
	a.keep(count)
	return items
}

// settle ends a batch. If what was handed out is still in use, the block goes with it.
func (a *arena[T]) settle(inUse bool) {
	if a.used = 0; inUse {
		a.block = nil
	}
}
