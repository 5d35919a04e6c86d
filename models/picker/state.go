package picker

import (
	"slices"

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
	// calling is the command source whose lookup is under way, or nil.
	calling *entry
	// line and query are what the user has typed. drawn is the query of the last update.
	line, query, drawn value.Value
	// asked is the query for which the frontend last got an answer.
	asked, counts value.Value
	// specs has a list, or the word producer or command, for each source.
	specs []value.Value
	// reopens is true if a generated trace goes on after this picker has ended.
	reopens, away bool
	nested        value.Value
	open, closed  bool
	// polling is true from when the poll timer is set, which is before the minibuffer opens.
	polling   bool
	retry     *models.Task
	refreshes int

	loan      completion.Loan
	lent      lentTail
	mayMutate bool
	// cutShort is true if the last update was interrupted.
	cutShort bool
	// printed is observed. The other logs are facts.
	printed, abandoned, overwritten models.Log
}

func newState(world *models.World) models.State {
	s := &state{
		World: world, Backend: native.NewBackend(world), asks: producer.NewRequests(world),
		query: value.Text(""), drawn: value.Text(""), loan: completion.Loan{List: value.List()},
	}
	s.newLoop()
	return s
}

var producerSpec, commandSpec = value.Word("producer"), value.Word("command")

func (s *state) addSource(name, spec value.Value) {
	s.Names, s.specs = append(s.Names, name), append(s.specs, spec)
	s.addEntry(spec)
}

func (s *state) addEntry(spec value.Value) {
	at, refresh := len(s.entries), func() { s.refresh() }
	if spec == commandSpec {
		source, kept := s.NewSource(at, refresh), value.List()
		s.loop.Sources = append(s.loop.Sources, source)
		s.entries = append(s.entries, &entry{command: source, kept: &kept, filtered: &source.Filtered, total: &source.Total})
		return
	}
	source := s.asks.NewProducer()
	if spec != producerSpec {
		source = s.asks.NewList(spec)
	}
	source.Index, source.Refresh = value.Int(at), refresh
	source.Decorate = func(list value.Value) value.Value { return completion.Offered(list, at, len(s.entries)) }
	s.entries = append(s.entries, &entry{lisp: source, kept: &source.LastResult, filtered: &source.Filtered, total: &source.Total})
}

// renew makes the sources afresh for another picker. What the last one has left waiting stays with that one's.
func (s *state) renew() {
	s.Reach("second-picker")
	s.entries, s.edited, s.closed, s.reopens, s.mayMutate = nil, nil, false, false, false
	s.query, s.drawn, s.asked, s.counts, s.loan = value.Text(""), value.Text(""), value.Value{}, value.Value{}, completion.Loan{List: value.List()}
	s.newLoop()
	for _, spec := range s.specs {
		s.addEntry(spec)
	}
}

func (s *state) newLoop() {
	var loop *poller.Loop
	loop = poller.NewLoop(s.World, func() bool { return s.loop == loop && s.Owned() }, s.refresh)
	s.loop = loop
}

func (s *state) recordCall() {
	only, line, frontend := -1, value.None, s.frontend
	if s.edited != nil {
		only, line = slices.Index(s.entries, s.edited), s.line
	} else if len(s.entries) == 1 {
		only = 0
	}
	if !frontend.Present() {
		frontend = value.Word("vertico")
	}
	s.Record(callEvent, frontend, value.Int(only), line)
	for i, spec := range s.specs {
		if spec.Kind() == value.ListKind {
			s.Record(offerEvent, value.Int(i), value.Word("list"), spec)
		} else {
			s.Record(offerEvent, value.Int(i), spec, value.List())
		}
	}
}

// start spawns every command, sets the poll timer and pauses for their first lines.
// If any of that signals, the picker never opens and what has been started must stop.
func (s *state) start(editing value.Value) {
	if s.Opened {
		s.renew()
	}
	s.Opened = true
	if editing.Present() {
		s.edited, s.line = s.entries[s.Index(editing)], value.Text("")
		if s.edited.command != nil {
			s.line = editing
		}
	}
	if s.Recording {
		s.recordCall()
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
		return
	}
	s.Record(promptEvent)
}

// Progress implements models.Settler.
func (s *state) Progress() {
	if s.Owned() && !s.asked.Equal(s.query) {
		s.away = false
		s.lookup()
	}
	if s.Finish(); s.polling {
		s.loop.Tick()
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

func (s *state) Finished() bool       { return s.closed && !s.reopens }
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
