package picker

import (
	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/native"
	"fzfa-trace/models/poller"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

// entry is one source of either kind, with its part of what the picker shows.
type entry struct {
	lisp    *producer.Source
	command *native.Source
	// kept is the last complete list. The counts live in the source, because a restart writes them too.
	kept            *value.Value
	filtered, total *int
	// version goes up whenever kept becomes another list.
	version int
	// score is that of kept's first candidate, for the query that it answers.
	score int
}

type state struct {
	*models.World
	*native.Backend
	completion.SourceNames
	asks    *producer.Requests
	loop    *poller.Loop
	entries []*entry

	frontend, favoured value.Value
	// edited is the one source on show while its command line is being edited, or nil.
	edited *entry
	// line and query are what the user has typed. drawn is the query of the last update.
	line, query, drawn value.Value
	nested             value.Value
	open, closed       bool
	// polling is true from when the poll timer is set, which is before the minibuffer opens.
	polling   bool
	retry     *models.Task
	refreshes int

	loan      completion.Loan
	lent      lentTail
	mayMutate bool
	// printed is observed. The other logs are facts.
	printed, abandoned, overwritten models.Log
}

func newState(world *models.World) models.State {
	s := &state{
		World: world, Backend: native.NewBackend(world), asks: producer.NewRequests(world),
		query: value.Text(""), drawn: value.Text(""), loan: completion.Loan{List: value.List()},
	}
	s.loop = poller.NewLoop(world, s.Owned, s.refresh)
	return s
}

func (s *state) addLisp(name value.Value, source *producer.Source) {
	at := len(s.entries)
	source.Refresh = func() { s.refresh() }
	source.Decorate = func(list value.Value) value.Value { return completion.Offered(list, at, len(s.entries)) }
	s.Names = append(s.Names, name)
	s.entries = append(s.entries, &entry{lisp: source, kept: &source.LastResult, filtered: &source.Filtered, total: &source.Total})
}

func (s *state) addCommand(name value.Value) {
	source, kept := s.NewSource(s.refreshAfterRestart), value.List()
	s.loop.Sources = append(s.loop.Sources, source)
	s.Names = append(s.Names, name)
	s.entries = append(s.entries, &entry{command: source, kept: &kept, filtered: &source.Filtered, total: &source.Total})
}

// start spawns every command, sets the poll timer and pauses for their first lines.
// If any of that signals, the picker never opens and what has been started must stop.
func (s *state) start(editing value.Value) {
	s.Opened = true
	if editing.Present() {
		s.edited, s.line = s.entries[s.Index(editing)], value.Text("")
		if s.edited.command != nil {
			s.line = editing
		}
	}
	for i, e := range s.entries {
		if e.command != nil && !e.command.Start(s.Names[i]) {
			s.Reach(failedOpen)
			for _, number := range s.RunningNumbers().Items() {
				s.abandoned.Add(s.World, number)
			}
			s.stop()
			return
		}
	}
	s.polling = s.Call(models.TimerSeam)
	if s.open = s.polling && s.Call(models.PauseSeam); !s.open {
		s.Reach(failedOpen)
		s.stop()
	}
}

func (s *state) stop() {
	s.open, s.polling, s.closed, s.nested = false, false, true, value.Value{}
	s.Cancel(s.retry)
	for _, e := range s.entries {
		if e.command != nil {
			e.command.Stop()
		} else {
			e.lisp.Stop()
		}
	}
}

func (s *state) Teardown() {
	s.stop()
	s.asks.Sweep()
}

func (s *state) Finished() bool       { return s.closed }
func (s *state) Owned() bool          { return s.open && !s.nested.Present() }
func (s *state) LimitFixed() bool     { return s.Opened }
func (s *state) Printed() *models.Log { return &s.printed }

// Addressed returns the named command source, or the first one.
func (s *state) Addressed(name value.Value) *native.Source {
	if !name.Present() && len(s.loop.Sources) > 0 {
		return s.loop.Sources[0]
	}
	if at := s.Index(name); at >= 0 {
		return s.entries[at].command
	}
	return nil
}
