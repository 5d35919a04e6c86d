package models

import "fzfa-trace/models/value"

// Positions of the fields that every model has.
const (
	RaisedField = iota
	InsideField
	LeaksField
)

// WithCommonFields puts the fields that every model has before a model's own.
func WithCommonFields(own ...Field) []Field {
	return append([]Field{
		RaisedField: {
			Name: "raised", Help: "how the step ended: none, or the error or quit that fail prepared",
			Read: func(s State) value.Value { return wordOrNone(string(s.Surroundings().Raised)) },
		},
		InsideField: {
			Name: "inside", Help: "the seam that the step ran inside, or none",
			Read: func(s State) value.Value { return wordOrNone(string(s.Surroundings().Inside)) },
		},
		LeaksField: {
			Name: "leaks", Help: "what was left behind at teardown",
			Read: func(State) value.Value { return value.List() },
		},
	}, own...)
}

func wordOrNone(word string) value.Value {
	if word == "" {
		return value.None
	}
	return value.Word(word)
}

// OrNone returns the word none in place of an absent value.
func OrNone(v value.Value) value.Value {
	if v.Present() {
		return v
	}
	return value.None
}

// Slots names the accessors of fzfa-source slots, for Needs.
func Slots(names ...string) []string {
	accessors := make([]string, len(names))
	for i, name := range names {
		accessors[i] = "fzfa-source-" + name
	}
	return accessors
}

// Input is the verb that makes a key wait to be read.
var Input = &Verb{
	Name: "input", Help: "a key starts waiting to be read, or has been read",
	Params: []Param{{Name: "state", Words: []string{"pending", "none"}}},
	Lane:   FrontendLane, Weight: 4, Concurrent: true,
	Check: func(s State, args Args) error {
		return Unless(s.Surroundings().InputPending != args[0].Is("pending"), "The keyboard is already in that state.")
	},
	Apply: func(s State, args Args) { s.Surroundings().InputPending = args[0].Is("pending") },
}
