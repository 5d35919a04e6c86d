package interp

import (
	"slices"

	"fzfa-trace/dsl/catalog"
)

// weighGaps gives each known gap of a frame one of three outcomes. In its exact shape it excuses its fields.
// In the contract's shape it is resolved. In any other, it excuses nothing, and the oracles take over.
func (j *Judge) weighGaps(frame *Frame, at int, verdict *Verdict) error {
	for _, shape := range frame.Gaps {
		var differing []int
		exact, visible := true, false
		for _, accepted := range shape.Accept {
			if actual := j.actual[accepted.Field]; actual.Present() {
				visible = visible || !catalog.Matches(accepted.Value, j.expected[accepted.Field])
				exact = exact && catalog.Matches(accepted.Value, actual)
				if !actual.Equal(j.expected[accepted.Field]) {
					differing = append(differing, accepted.Field)
				}
			}
		}
		if !visible || len(differing) > 0 && !exact {
			continue
		}
		scope := scopeOf(frame.Step, at, j.expected, j.actual)
		oracles, err := j.applying(&scope)
		if err != nil {
			return err
		}
		hit := GapHit{Gap: shape.Gap, Frame: at, Resolved: len(differing) == 0}
		for _, field := range differing {
			hit.Differences = append(hit.Differences, j.difference(field, oracles))
		}
		verdict.Gaps = append(verdict.Gaps, hit)
		j.wrong = slices.DeleteFunc(j.wrong, func(field int) bool { return slices.Contains(differing, field) })
		if j.strict && !hit.Resolved && !slices.ContainsFunc(verdict.Others, func(f *Failure) bool { return f.Gap == hit.Gap }) {
			verdict.Others = append(verdict.Others, &Failure{Frame: at, Step: frame.Step, Differences: hit.Differences, Gap: hit.Gap})
		}
	}
	return nil
}
