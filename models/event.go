package models

import "fzfa-trace/models/value"

// Event declares one kind of thing that crosses the subject's boundary, such as a producer being asked.
type Event struct {
	Name string
	Help string
	// Params names what each record of the event carries. A condition reads one as event.NAME.
	Params []string
}

// Record is one occurrence of an event in a history.
type Record struct {
	Event *Event
	// Args has a value for each of the event's Params.
	Args []value.Value
}

// Event returns the event with the given name, or nil.
func (m *Model) Event(name string) *Event {
	for _, event := range m.Events {
		if event.Name == name {
			return event
		}
	}
	return nil
}

// The events that several models record.
var (
	Time  = &Event{Name: "time", Help: "the clock has moved", Params: []string{"now"}}
	Timer = &Event{Name: "timer", Help: "a timer that is not an idle one is set; period is none unless it repeats", Params: []string{"delay", "period"}}
	Raise = &Event{Name: "raise", Help: "a call signals, as fail has prepared", Params: []string{"seam", "signal"}}
)

// WithCommonEvents puts the events of the clock and of traps before a model's own.
func WithCommonEvents(own ...*Event) []*Event { return append([]*Event{Time, Timer, Raise}, own...) }
