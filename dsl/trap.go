package dsl

import (
	"slices"
	"strconv"

	"github.com/alecthomas/participle/v2/lexer"

	"fzfa-trace/grammar"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var callParam = models.Param{Type: models.Number}

func (b *builder) during(s *grammar.Statement, in context) (Step, bool) {
	trap, ok := b.trap(s.During.Seam, s.During.Call, in)
	if ok && !trap.Seam.RunsTimers() {
		ok = false
		b.errorf(grammar.RangeOf(s.During.Seam), "nothing runs inside that call", "It can only signal. Write: fail %s.", trap.Seam)
	}
	in.inDuring, in.inInterleave = true, false
	body := b.body(s, &in)
	trap.Steps = b.statements(nil, body, in)
	return Step{Trap: trap}, ok && len(trap.Steps) > 0
}

func (b *builder) fail(s *grammar.Fail, in context) (Step, bool) {
	trap, ok := b.trap(s.Seam, s.Call, in)
	trap.Signal = models.Error
	if s.Quit {
		trap.Signal = models.Quit
	}
	return Step{Trap: trap}, ok
}

func (b *builder) trap(seam, call lexer.Token, in context) (*Trap, bool) {
	trap := &Trap{Seam: models.Seam(seam.Value), Call: 1}
	if seams := b.trace.Model.Seams; !slices.Contains(seams, trap.Seam) {
		b.errorf(grammar.RangeOf(seam), "unknown seam "+strconv.Quote(seam.Value), "The %s model has no such seam. %s",
			b.trace.Model.Name, suggest(seam.Value, namesOf(seams, func(s models.Seam) string { return string(s) })))
		return trap, false
	}
	if call.Value == "" {
		return trap, true
	}
	if arg, ok := in.scope.param(call.Value); ok {
		trap.Call = arg.value.Int()
	} else {
		trap.Call, _ = strconv.Atoi(call.Value) // A word gives 0, which is refused below.
	}
	if err := callParam.Accepts(value.Int(trap.Call)); err != nil {
		b.errorf(grammar.RangeOf(call), "invalid call number", "%v It says which coming call is meant. Only fail takes a word here: quit.", err)
		return trap, false
	}
	return trap, true
}
