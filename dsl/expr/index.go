package expr

import (
	"hash/maphash"
	"math"
	"slices"

	"fzfa-trace/models/value"
)

// Index numbers keys in the order in which they are first seen. A key is a fixed number of values,
// compared as == compares them. The zero Index is empty.
type Index struct {
	values []value.Value
	count  int
	// positions has the keys after the first few, by their hashes.
	positions map[uint64]int
}

// few is how many keys are quicker to compare than to hash.
const few = 4

// Add returns the number of a key, and whether it is new.
func (x *Index) Add(key ...value.Value) (position int, added bool) {
	unbounded := Expr{work: math.MaxInt}
	return x.add(&unbounded, key)
}

func (x *Index) add(e *Expr, key []value.Value) (position int, added bool) {
	has := func(position int) bool {
		return slices.EqualFunc(x.values[position*len(key):][:len(key)], key, e.equal)
	}
	for position := range min(few, x.count) {
		if has(position) {
			return position, false
		}
	}
	if x.count >= few {
		slot := e.hash(key)
		for ; x.positions[slot] > 0; slot++ {
			if has(x.positions[slot]) {
				return x.positions[slot], false
			}
		}
		if x.positions == nil {
			x.positions = map[uint64]int{}
		}
		x.positions[slot] = x.count
	}
	x.values, x.count = append(x.values, key...), x.count+1
	return x.count - 1, true
}

// Values returns the values of every key, in order.
func (x *Index) Values() []value.Value { return x.values }

// Reset forgets every key and keeps the memory.
func (x *Index) Reset() {
	x.values, x.count = x.values[:0], 0
	clear(x.positions)
}

var seed = maphash.MakeSeed()

func (e *Expr) hash(values []value.Value) uint64 {
	const prime = 1099511628211
	e.spend(len(values))
	sum := uint64(len(values))
	for _, v := range values {
		sum = (sum*prime + uint64(v.Int())) * prime
		if v.Kind() == value.IntKind {
			continue
		}
		sum += maphash.String(seed, v.Text()) + e.hash(v.Items())
		for _, field := range v.Fields() { // A sum, because their order does not count.
			sum += maphash.String(seed, field.Key) * (e.hash([]value.Value{field.Value}) | 1)
		}
	}
	return sum
}
