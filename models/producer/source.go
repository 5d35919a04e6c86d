package producer

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Source is the contract of one source whose candidates come from Lisp.
type Source struct {
	// Index is its position among a picker's sources.
	Index                value.Value
	Snapshot, LastResult value.Value
	Total, Filtered      int
	// Twinned is true while Snapshot and LastResult are both a restart's answer.
	Twinned bool
	// Command is the argument of the last restart.
	Command value.Value
	// Fixed is what a list or a function of no arguments yields. It is absent for a producer.
	Fixed value.Value
	// Refresh redraws the frontend.
	Refresh func()
	// Decorate, if set, changes a fetched list before it is published.
	Decorate func(value.Value) value.Value

	asks   *Requests
	isList bool
	// muted is true once fetches are given no refresh function.
	muted        bool
	token, epoch int
	query        value.Value
	stopped      bool
	debouncer    models.Debouncer
	// refreshDue is true while a refresh for the newest request is queued.
	refreshDue bool
	// cutShort is true if the last call did not return, so that the query is still owed.
	cutShort bool
}

// Fetch asks for query unless the last fetch did, and reports whether it asked.
// If answer is present, the producer gives it before it returns.
func (s *Source) Fetch(query, answer value.Value) bool {
	world := s.asks.world
	switch {
	case s.Repeats(query):
		world.Reach(repeatedQuery)
		return false
	case s.query.Equal(query):
		world.Reach(askedAgain)
		world.Unsure = true
	}
	s.query, s.cutShort = query, false
	s.ask(query, answer, false)
	return true
}

// Repeats reports whether query is that of the last fetch, and was put to the producer in full.
func (s *Source) Repeats(query value.Value) bool { return s.query.Equal(query) && !s.cutShort }

// Restart asks again, whatever was asked before.
func (s *Source) Restart(command, answer value.Value) {
	s.asks.world.Reach(restart)
	s.epoch++
	s.Command = command
	s.debouncer.Restarted(s.asks.world)
	s.ask(command, answer, true)
}

// Stop revokes every request.
func (s *Source) Stop() {
	s.debouncer.Cancel(s.asks.world)
	s.epoch++
	s.supersede()
	s.stopped = true
}

func (s *Source) supersede() {
	s.token++
	s.refreshDue = false
}

func (s *Source) ask(query, answer value.Value, isRestart bool) {
	s.supersede()
	s.stopped = false
	r := &request{source: s, token: s.token, isRestart: isRestart, muted: s.muted}
	if s.Fixed.Present() {
		answer = s.Fixed
	} else {
		s.asks.file(r, query)
	}
	if !s.isList {
		if s.asks.Calls++; s.Fixed.Present() {
			s.asks.world.Record(Yield)
		}
		if !s.asks.world.Call(models.ProducerSeam) {
			s.cutShort = s.cutShort || r.token == s.token
			return
		}
	}
	if answer.Present() {
		s.asks.world.Reach(earlyAnswer)
		s.publish(r, answer)
	}
	r.returned = true
}

func (s *Source) publish(r *request, list value.Value) {
	world := s.asks.world
	if !s.Fixed.Present() {
		world.Record(Answer, s.Index, value.Int(r.number), list)
	}
	if r.token != s.token {
		world.Reach(staleDelivery)
		return
	}
	world.Reach(currentDelivery)
	if s.Decorate != nil && !r.isRestart {
		list = s.Decorate(list)
	}
	s.Snapshot, s.Total, s.Twinned = list, list.Len(), r.isRestart
	switch {
	case r.isRestart:
		s.LastResult, s.Filtered = list, list.Len()
		s.Refresh()
	case r.returned && !r.muted:
		s.refreshDue = true
		world.WhenIdle(func() { s.refreshFor(r) })
	}
}

func (s *Source) refreshFor(r *request) {
	if r.token != s.token {
		s.asks.world.Reach(staleRefresh)
		return
	}
	s.asks.world.Reach(queuedRefresh)
	s.refreshDue = false
	s.Refresh()
}
