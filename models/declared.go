package models

import "fzfa-trace/models/value"

// SetVerb is the name of the verb that changes an option: set OPTION VALUE.
// A model may have several of that name, for different options.
const SetVerb = "set"

// SubjectNeed is needed by whatever the reference model cannot stand in for. Every subject meets it.
const SubjectNeed = "subject:under test"

// Option is a variable of the subject that a catalog lets traces set.
type Option struct {
	Name, Variable string
	// Values are all that it may take. Every trace starts with the first.
	Values []value.Value
}

// Memory is what a catalog's declarations keep about one trace.
type Memory struct {
	Variables []value.Value
	Logs      []Log
	// Err is the first error in one of their expressions.
	Err error
}
