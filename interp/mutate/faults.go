package mutate

import (
	"regexp"
	"strings"
)

// fault is the replacement of one form.
type fault struct {
	site                *form
	replacement, change string
	matters             condition
}

// condition says when a fault makes a difference at its site. fzfa-trace-probe knows these words.
type condition string

const (
	whenReached   condition = "reached"
	whenNil       condition = "nil"
	whenNonNil    condition = "non-nil"
	whenOverwrite condition = "overwrites"
)

// maxQuoted is how much of a form a change quotes.
const maxQuoted = 70

func quote(f *form) string {
	text := []rune(strings.Join(strings.Fields(f.String()), " "))
	if len(text) > maxQuoted {
		return string(text[:maxQuoted]) + "..."
	}
	return string(text)
}

var (
	constant  = regexp.MustCompile(`^(?:t$|nil$|[:"?'#\[` + "`" + `]|[-+]?\.?[0-9])`)
	predicate = regexp.MustCompile(`^(?:eq|eql|equal|not|null|memq|member|[<>/]?=|[<>]|.*-p|(?:cons|list|string|integer|number|symbol|function|f?bound)p)$`)
	// A call to one of these has no effect to drop.
	pure   = regexp.MustCompile(`^(?:list|cons|c[ad]+r|nth|aref|append|concat|format|length|mapcar|plist-get|gethash|ignore|[-+*/])$`)
	copier = regexp.MustCompile(`^(?:copy-(?:sequence|tree|alist|hash-table)|cl-copy-list|seq-copy)$`)
)

// force fixes the answer of a test. The test still runs, so that its effects are not a second fault.
func (w *walker) force(test *form, answer bool, change string) {
	switch {
	case constant.MatchString(test.text):
	case answer:
		w.faults = append(w.faults, fault{test, "(or " + test.String() + " t)", change, whenNil})
	default:
		w.faults = append(w.faults, fault{test, "(and " + test.String() + " nil)", change, whenNonNil})
	}
}

func (w *walker) forceBoth(test *form) {
	w.force(test, true, "force "+quote(test)+" to t")
	w.force(test, false, "force "+quote(test)+" to nil")
}

func (w *walker) guard(test *form) {
	w.forceBoth(test)
	w.step(test, tested).decides = true
}

// connective drops each test of an and or an or. The last operand may be the value instead of a test.
func (w *walker) connective(f *form, u use) {
	operands, isAnd := f.from(1), f.head() == "and"
	for i, operand := range operands {
		last := i == len(operands)-1
		if !last || u == tested || predicate.MatchString(operand.head()) {
			w.force(operand, isAnd, "drop the test "+quote(operand)+" from "+f.head())
		}
		switch {
		case last:
			w.step(operand, u)
		case isAnd || u == tested:
			w.step(operand, tested)
		default:
			w.step(operand, used)
		}
	}
}

// assignment drops each pair of a setq or a setf, after giving each a form of its own.
func (w *walker) assignment(f *form) {
	if len(f.items) > 3 {
		pairs := []*form{{text: "progn"}}
		for i := 1; i < len(f.items); i += 2 {
			pair := &form{text: "(", items: []*form{f.items[0], f.items[i], f.item(i + 1)}, at: f.items[i].at, end: f.item(i + 1).end}
			pairs = append(pairs, pair)
			w.assignment(pair)
		}
		f.items = pairs
		return
	}
	place, value, matters := f.item(1), f.item(2), whenReached
	// The probe reads the place an extra time, which is safe for a variable or a slot of one.
	if f.head() != "setq-local" && (!place.isList() || len(place.items) == 2 && len(place.items[1].items) == 0) {
		matters = whenOverwrite
	}
	w.faults = append(w.faults, fault{f, value.String(), "drop the write " + quote(f), matters})
	w.walk(value, used)
}

// update drops a write such as push, leaving what it would have read.
func (w *walker) update(f *form, read string, operands []*form) {
	w.faults = append(w.faults, fault{f, read, "drop the write " + quote(f), whenReached})
	w.each(operands, used)
}

func (w *walker) call(f *form, u use) {
	name := f.head()
	switch {
	case copier.MatchString(name) || name == "append" && len(f.items) == 3 && f.items[2].text == "nil":
		w.faults = append(w.faults, fault{f, f.item(1).String(), "drop the copy " + quote(f), whenNonNil})
	case (u == unused || u == closing) && !pure.MatchString(name) && !predicate.MatchString(name):
		w.faults = append(w.faults, fault{f, "nil", "drop the call " + quote(f), whenReached})
	}
	w.each(f.from(1), used)
}
