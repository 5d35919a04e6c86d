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
	values    []value.Value
	positions map[uint64]int
}

// Add returns the number of a key, and whether it is new.
func (x *Index) Add(key ...value.Value) (position int, added bool) {
	return x.add(&Expr{work: math.MaxInt}, key)
}

func (x *Index) add(e *Expr, key []value.Value) (position int, added bool) {
	if x.positions == nil {
		x.positions = map[uint64]int{}
	}
	for slot := e.hash(key); ; slot++ {
		position, taken := x.positions[slot]
		if !taken {
			position = len(x.positions)
			x.positions[slot], x.values = position, append(x.values, key...)
			return position, true
		}
		if slices.EqualFunc(x.values[position*len(key):][:len(key)], key, e.equal) {
			return position, false
		}
	}
}

// Values returns the values of every key, in order.
func (x *Index) Values() []value.Value { return x.values }

// Reset forgets every key and keeps the memory.
func (x *Index) Reset() {
	x.values = x.values[:0]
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
