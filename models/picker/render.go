package picker

import (
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/native"
	"fzfa-trace/models/value"
)

// refresh redraws the picker, if it owns the minibuffer, and reports whether the frontend rendered.
func (s *state) refresh() bool {
	if !s.Owned() {
		if s.open {
			s.Reach(refreshWhileNested)
		}
		return false
	}
	if s.frontend.Is("static-ivy") {
		return false
	}
	if !s.frontend.Is("ivy") {
		s.refreshes++
		return s.Call(models.FrontendSeam) && s.lookup()
	}
	query := s.query.Text()
	if !s.update() || !s.Owned() {
		return false
	}
	s.Reach(ivyPush)
	// Ivy no longer holds the answer to what it asked last.
	if !s.asked.Equal(s.query) {
		s.asked = value.Value{}
	}
	s.refreshes++
	s.lend(query != "")
	if !s.Call(models.FrontendSeam) {
		return false
	}
	s.count()
	return true
}

// lookup answers a frontend that pulls, and reports whether it returned.
func (s *state) lookup() bool {
	complete := s.update()
	if s.Unwinding() {
		return false
	}
	if !complete {
		s.Cancel(s.retry)
		s.retry = s.WhenIdle(func() {
			s.Reach(retried)
			s.refresh()
		})
	}
	s.asked = s.query
	s.count()
	s.lend(false)
	return true
}

// count updates the prompt, unless another minibuffer covers it.
func (s *state) count() {
	filtered, total := 0, 0
	for _, e := range s.entries {
		filtered, total = filtered+*e.filtered, total+*e.total
	}
	if s.Owned() && (s.counts.Len() == 0 || s.counts.Items()[0].Int() != filtered || s.counts.Items()[1].Int() != total) {
		s.counts = value.List(value.Int(filtered), value.Int(total))
	}
}

// update brings every source up to date, and reports whether none was interrupted.
func (s *state) update() bool {
	s.drawn = s.query
	if s.edited != nil {
		s.restartEdited()
	}
	complete := true
	for i, e := range s.entries {
		switch {
		case s.Unwinding():
			return false
		case s.edited != nil && e != s.edited:
			s.keep(e, value.List(), 0)
		case e.command != nil:
			complete = s.updateCommand(i, e) && complete
		default:
			complete = s.updateLisp(e) && complete
		}
	}
	s.cutShort = !complete
	return complete && !s.Unwinding()
}

func (s *state) restartEdited() {
	switch e := s.edited; {
	case e.command != nil && !e.command.Command.Equal(s.line):
		e.command.RestartSoon(s.line)
	case e.lisp != nil && !e.lisp.Command.Equal(s.line):
		e.lisp.Restart(s.line, value.Value{})
	}
}

func (s *state) updateCommand(at int, e *entry) bool {
	if e.command.Handle == nil {
		s.keep(e, value.List(), 0)
		return true
	}
	outer := s.calling
	s.calling = e
	outcome := e.command.Lookup(s.query)
	s.calling = outer
	if s.Unwinding() || outcome.Kind == native.Discarded {
		return false
	}
	if outcome.Total.Present() {
		*e.total = outcome.Total.Int()
	}
	if outcome.Kind == native.Final {
		if outcome.Filtered.Present() {
			*e.filtered = outcome.Filtered.Int()
		}
		s.keep(e, completion.Offered(outcome.Candidates, at, len(s.entries)), *e.filtered)
		if lines := outcome.Candidates.Items(); len(lines) > 0 && s.query.Text() != "" && s.likes(lines[0]) {
			e.score = 1
		}
	} else if e.kept.Len() > 0 {
		s.Reach(keptWhilePending)
	}
	return true
}

func (s *state) likes(line value.Value) bool {
	return s.favoured.Present() && strings.Contains(line.Text(), s.favoured.Text())
}

func (s *state) updateLisp(e *entry) bool {
	input := s.query
	if e == s.edited {
		input = s.line
	}
	e.lisp.Fetch(input, value.Value{})
	if s.Unwinding() {
		return false
	}
	if e.lisp.Snapshot.Len() > 0 && s.query.Text() != "" {
		if s.InputPending {
			return false
		}
		s.Score()
	}
	matches := completion.Matching(e.lisp.Snapshot, s.query.Text())
	s.keep(e, matches, matches.Len())
	return true
}

func (s *state) keep(e *entry, list value.Value, filtered int) {
	*e.kept, *e.filtered, e.score = list, filtered, 0
	e.version++
	if e.lisp != nil {
		e.lisp.Twinned = false
	}
	if list.Len() > 0 {
		s.loop.Shown = true
	}
}
