package report

import (
	"slices"
	"strconv"
	"strings"

	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// timeline is the history of one order of a trace. Its steps are in the order in which they begin.
type timeline struct {
	// Name is quoted as in the header, so that raw bytes survive.
	Name      string    `json:"name"`
	Comment   string    `json:"comment,omitempty"`
	Model     string    `json:"model"`
	Contracts []string  `json:"contracts,omitempty"`
	Place     *place    `json:"place,omitempty"`
	Orders    int       `json:"orders"`
	Steps     []*moment `json:"steps"`
	Arrows    []arrow   `json:"arrows,omitempty"`
}

// moment is one step of a timeline, or its start, settle or teardown.
type moment struct {
	Text      string            `json:"text"`
	Place     *place            `json:"place,omitempty"`
	Lane      models.Lane       `json:"lane,omitempty"`
	Depth     int               `json:"depth,omitempty"`
	Inside    models.Seam       `json:"inside,omitempty"`
	Compared  bool              `json:"compared"`
	Skipped   bool              `json:"skipped,omitempty"`
	Stale     bool              `json:"stale,omitempty"`
	Orderings []models.Ordering `json:"events,omitempty"`
	Log       []logged          `json:"log,omitempty"`
	Changes   []change          `json:"changes,omitempty"`
	Gaps      []gapMark         `json:"gaps,omitempty"`
	Failure   *fault            `json:"failure,omitempty"`

	line *interp.Line
	row  int
}

type change struct {
	Field string `json:"field"`
	Value string `json:"value"`
}

// logged is something that crossed the subject's boundary.
type logged struct {
	Event  string   `json:"event"`
	Values []change `json:"values,omitempty"`
}

func isStale(event models.Ordering) bool { return strings.HasPrefix(string(event), "stale-") }

// historyWalk turns a history, which has each step as it ends, into a timeline.
type historyWalk struct {
	*timeline
	*pairing
	model *models.Model
	// foreseen has the orderings that the model reaches at each step.
	foreseen map[*interp.Line][]models.Ordering
	// running has the steps that have begun and not ended.
	running []*moment
	inside  models.Seam
}

func newTimeline(result *interp.Result) *timeline {
	trace := result.Trace
	t := &timeline{
		Name: strconv.Quote(trace.Name), Comment: trace.Comment, Model: trace.Model.Name, Place: placeOf(trace.Range), Orders: result.Orders,
	}
	for _, mention := range trace.Contracts {
		t.Contracts = append(t.Contracts, mention.Name)
	}
	w := historyWalk{timeline: t, pairing: newPairing(), model: trace.Model, foreseen: map[*interp.Line][]models.Ordering{}}
	for _, frame := range result.Plan.Frames {
		w.foreseen[frame.Line] = frame.Orderings
	}
	w.begin(result.Frames[0].Line)
	judged, byFrame := lastJudged(result), make([]*moment, len(result.Frames))
	for i := range result.Frames {
		byFrame[i] = w.take(&result.Frames[i])
		byFrame[i].Compared = i <= judged
	}
	for _, hit := range result.Gaps {
		byFrame[hit.Frame].Gaps = append(byFrame[hit.Frame].Gaps, newGapMark(hit))
	}
	if failure := result.Failure; failure != nil {
		// A rule can break at an event of a step that is still running when the frame ends.
		at := byFrame[failure.Frame]
		if own := slices.IndexFunc(t.Steps, func(m *moment) bool { return m.line.Step == failure.Step }); own >= 0 && failure.Step != nil {
			at = t.Steps[own]
		}
		at.Failure = newFault(result)
	}
	t.Arrows = w.arrows
	return t
}

// lastJudged returns the last frame that the oracles saw, or -1.
func lastJudged(result *interp.Result) int {
	if len(result.Missing) > 0 {
		return -1
	}
	last := len(result.Frames) - 1
	if result.Failure != nil {
		last = result.Failure.Frame
	}
	for _, hit := range result.Gaps {
		if hit.Gap.Ends && !hit.Resolved {
			last = min(last, hit.Frame)
		}
	}
	return last
}

func (w *historyWalk) begin(line *interp.Line) {
	m := &moment{Text: line.Heading(w.model), Depth: len(w.running), Orderings: w.foreseen[line], line: line, row: len(w.Steps)}
	m.Stale = slices.ContainsFunc(m.Orderings, isStale)
	if step := line.Step; step != nil {
		if m.Lane = step.Verb.Lane; step.Origin != nil {
			m.Place = placeOf(step.Origin.Range)
		}
	}
	w.Steps, w.running = append(w.Steps, m), append(w.running, m)
}

// take reads one frame, and returns the step that ends with it.
func (w *historyWalk) take(frame *interp.Frame) *moment {
	for _, entry := range frame.Log {
		if entry.Begins != nil {
			w.begin(entry.Begins)
			continue
		}
		if len(w.running) == 0 {
			w.begin(frame.Line)
		}
		w.log(w.running[len(w.running)-1], entry.Record)
	}
	// A step that was skipped, or in which the subject was lost, ends without having begun.
	if len(w.running) == 0 || w.running[len(w.running)-1].line != frame.Line {
		w.begin(frame.Line)
	}
	m := w.running[len(w.running)-1]
	w.running, m.Skipped = w.running[:len(w.running)-1], frame.Skipped
	for _, c := range frame.Changes {
		if c.Field == models.InsideField {
			w.inside = models.Seam(c.Value.Text())
		}
		if field := w.model.Fields[c.Field]; !field.Fact {
			m.Changes = append(m.Changes, change{field.Name, c.Value.String()})
		}
	}
	if m.Depth > 0 && !m.Skipped {
		m.Inside = w.inside
	}
	return m
}

func (w *historyWalk) log(m *moment, record models.Record) {
	entry := logged{Event: record.Event.Name}
	for i, name := range record.Event.Params {
		entry.Values = append(entry.Values, change{name, record.Args[i].String()})
	}
	m.Log = append(m.Log, entry)
	w.hear(m, record)
}
