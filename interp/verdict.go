package interp

import (
	"slices"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models/value"
)

// Verdict is the judgement on one plan.
type Verdict struct {
	// Frames is the history that was judged: the subject's, or the model's if there is no subject.
	Frames  []Frame
	Failure *Failure
	// Others has, in a strict run, the first failure for each other known gap. The trace goes on
	// after a gap, so that none hides another fault, and a fault that is no gap comes first.
	Others []*Failure
	// Gaps lists the known gaps that the plan came by, before any failure.
	Gaps []GapHit
	// Untested is set if the plan has neither passed nor failed.
	Untested *Untested

	// mend is set if the plan must be replayed with these mends before it can be judged to its end.
	mend []Mend
}

// Failures lists Failure and Others.
func (v Verdict) Failures() []*Failure {
	if v.Failure == nil {
		return nil
	}
	return append([]*Failure{v.Failure}, v.Others...)
}

// GapHit is a frame at which the subject showed a known gap's exact shape, or the contract's.
type GapHit struct {
	Gap   *catalog.Gap
	Frame int
	// Resolved is true if the subject kept the contract.
	Resolved    bool
	Differences []Difference
	Asserts     []BrokenAssert
}

// Failure is the first frame of a plan at which something is wrong, with all that is wrong there.
type Failure struct {
	Frame int
	// Step is the expect line if only that failed, and else the frame's step.
	Step        *dsl.Step
	Differences []Difference
	Asserts     []BrokenAssert
	Crash       *Crash
	// InModel is true if there is no subject, so that it is the model that fails.
	InModel bool
	// Live says whether a failure of a model that is AlsoLive shows in a terminal.
	Live Sighting
	// Gap is set if this is a known gap, which only fails a strict run.
	Gap *catalog.Gap
}

// Difference is a field that does not have its expected value.
type Difference struct {
	Field            string
	Expected, Actual value.Value
	// Oracles are those that compare the field here. There are none for an expect line.
	Oracles []*catalog.Oracle
}

// BrokenAssert is an oracle's assert or rule that does not hold.
type BrokenAssert struct {
	Oracle  *catalog.Oracle
	Message string
	// Shown has the values that a rule gives with its message.
	Shown []value.Field
}

// Oracles lists, once each, the oracles that reject the frame.
func (f *Failure) Oracles() []*catalog.Oracle {
	var oracles []*catalog.Oracle
	add := func(oracle *catalog.Oracle) {
		if !slices.Contains(oracles, oracle) {
			oracles = append(oracles, oracle)
		}
	}
	for _, difference := range f.Differences {
		for _, oracle := range difference.Oracles {
			add(oracle)
		}
	}
	for _, broken := range f.Asserts {
		add(broken.Oracle)
	}
	return oracles
}

// Rejects reports whether the oracle fails on the field, or on anything if field is empty.
func (f *Failure) Rejects(oracle *catalog.Oracle, field string) bool {
	if field == "" {
		return slices.Contains(f.Oracles(), oracle)
	}
	return slices.ContainsFunc(f.Differences, func(d Difference) bool {
		return d.Field == field && slices.Contains(d.Oracles, oracle)
	})
}

// Cause is what failures have in common when they are the same failure.
type Cause struct {
	// Oracle is empty for an expect line or a crash.
	Oracle string
	// What is the field, the assert's message or the crash.
	What string
	// Gap names the known gap, in a strict run.
	Gap string
}

func (c Cause) String() string {
	separator := " "
	if strings.Contains(c.What, " ") {
		separator = ": "
	}
	return strings.Join(slices.DeleteFunc([]string{c.Gap, c.Oracle, c.What}, func(s string) bool { return s == "" }), separator)
}

// Causes lists each thing that is wrong, the foremost first.
func (f *Failure) Causes() []Cause {
	if f.Crash != nil {
		what := string(f.Crash.Kind)
		if f.Crash.Kind == LispError {
			// The error's type, without the data that follows it.
			kind, _, _ := strings.Cut(strings.TrimPrefix(f.Crash.Text, "("), " ")
			what += " " + strings.TrimSuffix(kind, ")")
		}
		return []Cause{{What: what}}
	}
	var gap string
	if f.Gap != nil {
		gap = f.Gap.Name
	}
	var causes []Cause
	for _, difference := range f.Differences {
		cause := Cause{What: difference.Field, Gap: gap}
		if len(difference.Oracles) > 0 {
			cause.Oracle = difference.Oracles[0].Name
		}
		causes = append(causes, cause)
	}
	for _, broken := range f.Asserts {
		causes = append(causes, Cause{Oracle: broken.Oracle.Name, What: broken.Message, Gap: gap})
	}
	return causes
}

// Contracts returns the contracts that the failure breaks: those of its oracles, narrowed to the ones
// that the trace names if any of them is among those. An expect line or a crash breaks none.
func (f *Failure) Contracts(cat *catalog.Catalog, trace *dsl.Trace) []*catalog.Contract {
	if f.Gap != nil {
		return []*catalog.Contract{f.Gap.Contract}
	}
	oracles := f.Oracles()
	var broken, named []*catalog.Contract
	for _, contract := range cat.Contracts {
		if !slices.ContainsFunc(contract.Oracles, func(o *catalog.Oracle) bool { return slices.Contains(oracles, o) }) {
			continue
		}
		broken = append(broken, contract)
		if slices.ContainsFunc(trace.Contracts, func(m dsl.Mention) bool { return m.Name == contract.ID }) {
			named = append(named, contract)
		}
	}
	if len(named) > 0 {
		return named
	}
	return broken
}
