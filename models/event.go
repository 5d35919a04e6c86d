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
