package report

import (
	"slices"

	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// arrow leads from the step that asked for something to the step that answered. Both index a timeline's steps.
type arrow struct {
	From  int       `json:"from"`
	To    int       `json:"to"`
	Kind  arrowKind `json:"kind"`
	Stale bool      `json:"stale"`
}

type arrowKind string

const (
	callbackArrow arrowKind = "callback"
	taskArrow     arrowKind = "task"
	submitArrow   arrowKind = "submit"
)

// pairing finds arrows in a history's events. It keeps the row of the step that each open matter came from.
type pairing struct {
	arrows []arrow
	// asked and answered go by request; newest and submitted go by source.
	asked, newest, submitted map[int]int
	answered                 map[int]bool
	// news is the last step that gave the frontend something to redraw, or 0 if it has redrawn since.
	news int
	// refused is true if the event before was a submit that the matcher refused, whose failure ends no request.
	refused bool
}

func newPairing() *pairing {
	return &pairing{asked: map[int]int{}, newest: map[int]int{}, submitted: map[int]int{}, answered: map[int]bool{}}
}

func param(record models.Record, name string) value.Value {
	if at := slices.Index(record.Event.Params, name); at >= 0 {
		return record.Args[at]
	}
	return value.Value{}
}

func (p *pairing) hear(m *moment, record models.Record) {
	source, request := param(record, "source").Int(), param(record, "request").Int()
	refused := p.refused
	p.refused = false
	switch record.Event.Name {
	case "ask":
		p.asked[request], p.newest[source] = m.row, request
	case "answer":
		stale := p.newest[source] != request || m.line.Phase == interp.Teardown || m.onlyStale()
		// A step that answers every request gets only first answers, or arrows would grow with the square of a trace.
		if step := m.line.Step; !p.answered[request] || step != nil && !slices.ContainsFunc(step.Args, func(v value.Value) bool { return v.Is("all") }) {
			p.draw(p.asked[request], m, callbackArrow, stale)
		}
		if p.answered[request] = true; !stale {
			p.news = m.row
		}
	case "advance":
		p.news = m.row
	case "draw", "refresh":
		if m.Lane == models.TimerLane || m.line.Step == nil {
			p.draw(p.news, m, taskArrow, false)
		}
		p.news = 0
	case "submit":
		// A request that was refused leaves the last one in force.
		if p.refused = param(record, "id").Int() <= 0; !p.refused {
			p.submitted[source] = m.row
		}
	case "match", "lost", "failure":
		if !param(record, "of").Is("command") && !refused {
			p.draw(p.submitted[source], m, submitArrow, false)
		}
	case "kill":
		delete(p.submitted, source)
	}
}

// onlyStale reports whether all that the step does must be ignored, as after a stop, which is no event.
func (m *moment) onlyStale() bool {
	return m.Stale && !slices.ContainsFunc(m.Orderings, func(o models.Ordering) bool { return !isStale(o) })
}

func (p *pairing) draw(from int, to *moment, kind arrowKind, stale bool) {
	a := arrow{From: from, To: to.row, Kind: kind, Stale: stale}
	if from > 0 && from < a.To && (len(p.arrows) == 0 || p.arrows[len(p.arrows)-1] != a) {
		p.arrows = append(p.arrows, a)
	}
}
