package picker

import (
	"slices"

	"fzfa-trace/dsl/value"
	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/native"
)

// lentTail says which source's candidates end the list that the frontend holds.
// It only feeds a fact: by the contract, no part of that list is the source's own.
type lentTail struct {
	source, version int
	// from and at are where those candidates start, in the source's list and in the frontend's.
	from, at int
	list     value.Value
}

// refresh redraws the picker, if it owns the minibuffer, and reports whether the frontend rendered.
func (s *state) refresh() bool {
	if !s.Owned() {
		if s.open {
			s.Reach(refreshWhileNested)
		}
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
	s.refreshes++
	s.lend(query != "")
	return s.Call(models.FrontendSeam)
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
	s.lend(false)
	return true
}

// update brings every source up to date, and reports whether none was interrupted.
func (s *state) update() bool {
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
	outcome := e.command.Lookup(s.query)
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
	} else if e.kept.Len() > 0 {
		s.Reach(keptWhilePending)
	}
	return true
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
		s.Bridge()
	}
	matches := completion.Matching(e.lisp.Snapshot, s.query.Text())
	s.keep(e, matches, matches.Len())
	return true
}

func (s *state) keep(e *entry, list value.Value, filtered int) {
	*e.kept, *e.filtered = list, filtered
	e.version++
	if e.lisp != nil {
		e.lisp.Twinned = false
	}
	if list.Len() > 0 {
		s.loop.Shown = true
	}
}

// lend gives the frontend every source's list in turn. Ivy has no group headers,
// so for a query it gets each source's best candidate first.
func (s *state) lend(leadersFirst bool) {
	var list []value.Value
	from := 0
	if leadersFirst {
		from = 1
		for _, e := range s.entries {
			list = append(list, e.kept.Items()[:min(1, e.kept.Len())]...)
		}
	}
	s.lent = lentTail{}
	for i, e := range s.entries {
		if e.kept.Len() > from {
			s.lent = lentTail{source: i, version: e.version, from: from, at: len(list), list: *e.kept}
			list = append(list, e.kept.Items()[from:]...)
		} else if !leadersFirst {
			s.lent = lentTail{}
		}
	}
	s.loan, s.mayMutate = completion.Loan{List: value.List(list...)}, true
}

func (s *state) mutate(args models.Args) {
	s.mayMutate = false
	s.loan.Mutate(s.World, args[0])
	e := s.entries[s.lent.source]
	if !s.lent.list.Present() || s.lent.version != e.version || s.lent.list != *e.kept {
		return
	}
	head, tail := e.kept.Items()[:s.lent.from], s.loan.From(s.lent.at)
	left := value.List(slices.Concat(head, tail.Items())...)
	if tail.Kind() == value.RecordKind {
		left = value.Dotted(*e.kept, tail.Get("dotted"))
	}
	if !left.Equal(*e.kept) {
		s.overwritten.Add(s.World, value.Record(
			value.Entry("source", value.Int(s.lent.source)), value.Entry("list", left),
			value.Entry("restarted", value.Bool(e.lisp != nil && e.lisp.Twinned)),
		))
	}
}
