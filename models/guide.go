package models

import "math/rand/v2"

// Guide is a State that knows what is worth doing next. Work that takes several steps in a
// row would seldom get to its end if a generator drew each of them by weight alone.
type Guide interface {
	// Next names a verb that carries on the work under way, or that would disturb it. It may return "".
	Next(*rand.Rand) string
	// Rare reports whether a call to the seam takes so many steps to come to that none should be passed over.
	Rare(Seam) bool
}
