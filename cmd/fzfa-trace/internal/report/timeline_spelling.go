package report

import (
	"slices"
	"strconv"
	"strings"

	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// eventsSpelled is how many of one step's events a person is shown.
const eventsSpelled = 8

// Happened spells the step's events for a person, but for the ticks of the clock.
func (m *moment) Happened() []string {
	var lines []string
	events := slices.DeleteFunc(slices.Clone(m.Log), func(entry logged) bool { return entry.Event == models.Time.Name })
	for i, entry := range events {
		if i == eventsSpelled && i+1 < len(events) {
			return append(lines, "("+Plural(len(events)-i, "more event")+")")
		}
		var values []string
		for _, v := range entry.Values {
			values = append(values, v.Field+": "+v.Value)
		}
		if line := entry.Event; len(values) > 0 {
			lines = append(lines, Clip(line+" {"+strings.Join(values, ", ")+"}"))
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

// Changed spells the fields that the step changed, for a person. The nesting of steps shows "inside" already.
func (m *moment) Changed() []string {
	var lines []string
	for _, c := range m.Changes {
		if c.Field != "inside" && m.row > 0 {
			lines = append(lines, c.Field+" "+Clip(c.Value))
		}
	}
	return lines
}

// Effects has what happened in the step, and then what it changed.
func (m *moment) Effects() []string { return append(m.Happened(), m.Changed()...) }

// Rows returns the steps that a reader needs: all but the phases in which there is nothing to see.
func (t *timeline) Rows() []*moment {
	return slices.DeleteFunc(slices.Clone(t.Steps), func(m *moment) bool {
		holdsSteps := m.row+1 < len(t.Steps) && t.Steps[m.row+1].Depth > m.Depth
		return m.line.Step == nil && m.Failure == nil && len(m.Gaps) == 0 && !holdsSteps && (m.row == 0 || len(m.Happened()) == 0)
	})
}

// Line is the number of the step's line, or empty.
func (m *moment) Line() string {
	if m.Place == nil {
		return ""
	}
	return strconv.Itoa(m.Place.Line)
}

var phaseRemarks = map[interp.Phase]string{
	interp.Settle:   "the user pauses, and timers fire",
	interp.Teardown: "all is stopped; then saved callbacks get a late answer, and timers fire",
}

// Remark says what a phase does, or which call a step runs inside. It may be empty.
func (m *moment) Remark() string {
	if m.Inside != "" {
		return "during " + string(m.Inside)
	}
	return phaseRemarks[m.line.Phase]
}

// Marks names what is notable about the step.
func (m *moment) Marks() []string {
	var marks []string
	if m.Skipped {
		marks = append(marks, "found nothing to act on")
	} else if m.Stale {
		marks = append(marks, "stale")
	}
	for _, gap := range m.Gaps {
		marks = append(marks, gap.Label())
	}
	return marks
}
