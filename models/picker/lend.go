package picker

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/value"
)

// lentTail says which source's candidates end the list that the frontend holds.
// It only feeds a fact: by the contract, no part of that list is the source's own.
type lentTail struct {
	source, version int
	// from and at are where those candidates start, in the source's list and in the frontend's.
	from, at int
	list     value.Value
}

var ownerBuffer = value.Word("owner")

// ranked orders the sources by their scores, or as declared if there is no query.
// A list that is kept while its successor is pending keeps its score too.
func (s *state) ranked() []*entry {
	better := func(a, b *entry) int { return b.score - a.score }
	if slices.IsSortedFunc(s.entries, better) {
		return s.entries
	}
	if s.drawn.Text() == "" {
		s.Reach(scoreOutlived)
		return s.entries
	}
	return slices.SortedStableFunc(slices.Values(s.entries), better)
}

// lend gives the frontend every source's list in turn. Ivy has no group headers,
// so for a query it gets each source's best candidate first.
func (s *state) lend(leadersFirst bool) {
	var list []value.Value
	ranked, from := s.ranked(), 0
	if leadersFirst {
		from = 1
		for _, e := range ranked {
			list = append(list, e.kept.Items()[:min(1, e.kept.Len())]...)
		}
	}
	s.lent = lentTail{}
	for _, e := range ranked {
		if e.kept.Len() > from {
			s.lent = lentTail{source: slices.Index(s.entries, e), version: e.version, from: from, at: len(list), list: *e.kept}
			list = append(list, e.kept.Items()[from:]...)
		} else if !leadersFirst {
			s.lent = lentTail{}
		}
	}
	s.loan, s.mayMutate = completion.Loan{List: value.List(list...)}, true
	s.Record(drawEvent, s.loan.List, ownerBuffer)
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
