package dsl

import (
	"iter"
	"slices"
)

// Orders yields the trace's steps once for each order of its interleave blocks, the written one first.
// Each order is a fresh slice without Interleave steps. A trace that has none yields t.Steps itself.
func (t *Trace) Orders() iter.Seq[[]Step] {
	return func(yield func([]Step) bool) {
		if !slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Interleave != nil }) {
			yield(t.Steps)
			return
		}
		var o odometer
		for yield(o.flatten(t.Steps)) && o.advance() {
			o.visited = 0
		}
	}
}

// odometer holds a schedule for each interleave block: the thread that each of its steps comes from.
type odometer struct {
	schedules [][]int
	// visited counts the blocks that flatten has passed.
	visited int
}

func (o *odometer) flatten(steps []Step) []Step {
	flat := make([]Step, 0, len(steps))
	for _, step := range steps {
		if step.Interleave == nil {
			flat = append(flat, step)
			continue
		}
		threads := make([][]Step, len(step.Interleave))
		for i, thread := range step.Interleave {
			threads[i] = o.flatten(thread)
		}
		for _, i := range o.schedule(threads) {
			flat, threads[i] = append(flat, threads[i][0]), threads[i][1:]
		}
	}
	return flat
}

func (o *odometer) schedule(threads [][]Step) []int {
	if o.visited == len(o.schedules) {
		var written []int
		for i, thread := range threads {
			written = append(written, slices.Repeat([]int{i}, len(thread))...)
		}
		o.schedules = append(o.schedules, written)
	}
	o.visited++
	return o.schedules[o.visited-1]
}

func (o *odometer) advance() bool {
	for _, schedule := range slices.Backward(o.schedules) {
		if nextPermutation(schedule) {
			return true
		}
	}
	return false
}

// nextPermutation steps to the next distinct order, or wraps around to the first and returns false.
func nextPermutation(p []int) bool {
	i := len(p) - 2
	for i >= 0 && p[i] >= p[i+1] {
		i--
	}
	if i < 0 {
		slices.Reverse(p)
		return false
	}
	j := len(p) - 1
	for p[j] <= p[i] {
		j--
	}
	p[i], p[j] = p[j], p[i]
	slices.Reverse(p[i+1:])
	return true
}

// extent measures some steps without listing their orders.
type extent struct {
	// length counts the steps of one order, and total adds those inside during blocks.
	length, total int
	// orders stops growing just past MaxOrders, and widest is the block that took it there.
	orders int
	widest *Origin
}

func measureSteps(steps []Step) extent {
	e := extent{orders: 1}
	for _, step := range steps {
		if step.Interleave == nil {
			e.length++
			e.total++
			if step.Trap != nil {
				e.total += measureSteps(step.Trap.Steps).total
			}
			continue
		}
		merged := 0
		for _, thread := range step.Interleave {
			inner := measureSteps(thread)
			merged += inner.length
			e.total += inner.total
			if e.orders <= MaxOrders {
				e.orders, e.widest = min(e.orders*inner.orders*choose(merged, inner.length), MaxOrders+1), step.Origin
			}
		}
		e.length += merged
	}
	return e
}

// choose is the binomial coefficient, up to just past MaxOrders.
func choose(n, k int) int {
	ways := 1
	for i := 1; i <= k && ways <= MaxOrders; i++ {
		ways = ways * (n - k + i) / i
	}
	return min(ways, MaxOrders+1)
}
