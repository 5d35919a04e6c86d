package mutate

import (
	"regexp"
	"slices"
	"strings"
)

// use is what becomes of a form's value.
type use int

const (
	used use = iota
	// tested means that only nil or not matters.
	tested
	unused
	// returned goes to a caller, which may or may not want it.
	returned
	// closing is returned from the end of a when or of a run of effects, so is most likely an effect too.
	closing
)

// walker visits the evaluated positions of a definition, and gathers their faults and steps.
type walker struct {
	// macros has the subject's own.
	macros map[string]*form
	faults []fault
	steps  []*step
	// last is the latest step that must have begun for the current form to run.
	last *step
}

// step is a form that may or may not be run. It stands in a known special form, so it is safe to wrap.
type step struct {
	*form
	// after is the latest step that must have begun first. It is nil for a function's first.
	after *step
	// decides is true of a test that chooses between two ways.
	decides bool
}

var (
	// opaque forms hold no code, or none that is the subject's behaviour.
	opaque = regexp.MustCompile(`^(?:quote|declare|declare-function|interactive|defvar|rx|cl-assert|cl-check-type|cl-declare|eval-when-compile|bound-and-true-p|cl-(?:symbol-)?macrolet|cl-callf2?|cl-do\*?)$`)
	// A declaration has its meaning only where it stands.
	declaration = regexp.MustCompile(`^(?:declare|declare-function|cl-declare|interactive|defvar|:documentation)$`)
	logging     = regexp.MustCompile(`--?(?:log|debug)$`)
)

// bodyAfter gives, for forms that end in a body, how many evaluated arguments come first.
var bodyAfter = map[string]int{
	"progn": 0, "save-excursion": 0, "save-restriction": 0, "save-current-buffer": 0, "save-match-data": 0,
	"save-window-excursion": 0, "save-selected-window": 0, "ignore-errors": 0, "while-no-input": 0,
	"with-temp-buffer": 0, "with-no-warnings": 0, "with-local-quit": 0, "with-silent-modifications": 0,
	"catch": 1, "cl-block": 1, "with-current-buffer": 1, "with-selected-window": 1, "with-selected-frame": 1,
	"minibuffer-with-setup-hook": 1, "with-demoted-errors": 1, "with-eval-after-load": 1,
}

func (w *walker) each(forms []*form, u use) {
	for _, f := range forms {
		w.walk(f, u)
	}
}

func (w *walker) step(f *form, u use) *step {
	s := &step{form: f, after: w.last}
	w.steps, w.last = append(w.steps, s), s
	w.walk(f, u)
	return s
}

// keepLast returns a function that forgets the steps since this call, for what follows them does not depend on them.
func (w *walker) keepLast() func() {
	last := w.last
	return func() { w.last = last }
}

func (w *walker) body(forms []*form, u use) {
	if len(forms) == 0 {
		return
	}
	before, last := forms[:len(forms)-1], forms[len(forms)-1]
	if u == returned && slices.ContainsFunc(before, func(f *form) bool { return f.isList() && !opaque.MatchString(f.head()) }) {
		u = closing
	}
	defer w.keepLast()()
	for _, f := range before {
		if !f.isString() && !declaration.MatchString(f.head()) {
			w.step(f, unused)
		}
	}
	// A test that a function returns decides in its caller, as one given to seq-filter does.
	if (u == returned || u == closing) && predicate.MatchString(last.head()) {
		w.forceBoth(last)
	}
	if !declaration.MatchString(last.head()) {
		w.step(last, u)
	}
}

func (w *walker) walk(f *form, u use) {
	defer w.keepLast()()
	name := f.head()
	switch macro := w.macros[name]; {
	case f.text == "#'":
		w.walk(f.items[0], used)
	case f.text == "`":
		w.template(f.items[0])
	case name == "" || opaque.MatchString(name) || isLogging(f):
	case macro != nil:
		w.macroBody(f, macro.item(2).items, u)
	default:
		inner := u
		if u == closing {
			inner = returned
		}
		if !w.branch(f, inner) && !w.scope(f, inner) && !w.write(f) {
			w.call(f, u)
		}
	}
}

// macroBody visits the body in a call of one of the subject's macros, if its parameters end in one.
func (w *walker) macroBody(call *form, parameters []*form, u use) {
	at := slices.IndexFunc(parameters, func(f *form) bool { return strings.HasPrefix(f.text, "&") })
	if at < 0 || at != len(parameters)-2 || parameters[at+1].text != "body" || parameters[at].text == "&optional" {
		return
	}
	faults := w.faults
	w.body(call.from(1+at), u)
	// Only a macro that takes nothing but a body is sure to use its value as progn does.
	if at > 0 {
		w.faults = faults
	}
}

// isLogging recognises a call such as my--log, and a when that is there only for those or for a debug option.
func isLogging(f *form) bool {
	if name := f.head(); name != "when" && name != "unless" {
		return logging.MatchString(name)
	}
	return logging.MatchString(f.item(1).text) || !slices.ContainsFunc(f.from(2), func(inner *form) bool { return !isLogging(inner) })
}

// template visits what a backquote unquotes.
func (w *walker) template(f *form) {
	switch f.text {
	case ",", ",@":
		w.walk(f.items[0], used)
	case "`":
	default:
		for _, item := range f.items {
			w.template(item)
		}
	}
}

// branch visits a form if it chooses what to run.
func (w *walker) branch(f *form, u use) bool {
	oneArmed := u
	if u == returned {
		oneArmed = closing
	}
	switch f.head() {
	case "and", "or":
		w.connective(f, u)
	case "not", "null":
		w.walk(f.item(1), tested)
	case "when", "unless":
		w.guard(f.item(1))
		w.body(f.from(2), oneArmed)
	case "while":
		w.guard(f.item(1))
		w.body(f.from(2), unused)
	case "if":
		w.guard(f.item(1))
		w.arms(f.from(2), u)
	case "when-let*", "when-let", "and-let*", "while-let":
		w.testedBindings(f.item(1))
		w.body(f.from(2), oneArmed)
	case "if-let*", "if-let":
		w.testedBindings(f.item(1))
		w.arms(f.from(2), u)
	case "cond":
		for _, clause := range f.from(1) {
			w.guard(clause.item(0))
			w.body(clause.from(1), u)
		}
	case "pcase", "pcase-exhaustive", "cl-case", "cl-ecase", "cl-typecase", "cl-etypecase":
		w.walk(f.item(1), used)
		w.clauses(f.from(2), 1, u)
	case "condition-case", "condition-case-unless-debug":
		w.walk(f.item(2), u)
		w.clauses(f.from(3), 1, u)
	case "cl-loop":
		w.loop(f.from(1))
	default:
		return false
	}
	return true
}

// arms visits what follows the test of an if.
func (w *walker) arms(forms []*form, u use) {
	then := min(1, len(forms))
	w.body(forms[:then], u)
	w.body(forms[then:], u)
}

// scope visits a form if it binds names or wraps a body.
func (w *walker) scope(f *form, u use) bool {
	switch name := f.head(); name {
	case "lambda", "pcase-lambda":
		w.body(f.from(2), returned)
	case "let", "let*", "letrec", "dlet", "pcase-let", "pcase-let*", "cl-letf", "cl-letf*":
		w.clauses(f.item(1).items, 1, used)
		w.body(f.from(2), u)
	case "named-let":
		w.clauses(f.item(2).items, 1, used)
		w.body(f.from(3), used)
	case "cl-flet", "cl-flet*", "cl-labels":
		w.clauses(f.item(1).items, 2, returned)
		w.body(f.from(2), u)
	case "dolist", "dotimes", "pcase-dolist", "seq-doseq", "cl-dolist", "cl-dotimes":
		w.each(f.item(1).from(1), used)
		w.body(f.from(2), unused)
	case "cl-destructuring-bind", "cl-multiple-value-bind", "seq-let":
		w.walk(f.item(2), used)
		w.body(f.from(3), u)
	case "ignore-error", "with-suppressed-warnings", "with-timeout":
		w.body(f.from(2), u)
	case "unwind-protect", "prog1":
		w.walk(f.item(1), u)
		w.body(f.from(2), unused)
	default:
		count, known := bodyAfter[name]
		if !known {
			return false
		}
		for i := range count {
			w.walk(f.item(1+i), used)
		}
		w.body(f.from(1+count), u)
	}
	return true
}

// write visits a form if it stores into a place.
func (w *walker) write(f *form) bool {
	switch f.head() {
	case "setq", "setf", "setq-local":
		w.assignment(f)
	case "cl-incf", "cl-decf", "incf", "decf":
		w.update(f, f.item(1).String(), f.from(2))
	case "push", "cl-pushnew":
		w.update(f, "(cons "+f.item(1).String()+" "+f.item(2).String()+")", []*form{f.item(1)})
	case "pop":
		w.update(f, "(car "+f.item(1).String()+")", nil)
	default:
		return false
	}
	return true
}

// clauses visits lists that have a body after so many names or patterns.
func (w *walker) clauses(clauses []*form, skip int, u use) {
	for _, clause := range clauses {
		w.body(clause.from(skip), u)
	}
}

// testedBindings visits those of when-let*. A named value is not forced to t, which would only be of the wrong type.
func (w *walker) testedBindings(bindings *form) {
	list := bindings.items
	if len(list) == 2 && !list[0].isList() {
		// when-let takes one binding without a list around it. In when-let* these are two, which are left alone.
		return
	}
	for _, binding := range list {
		switch value := binding.item(1); len(binding.items) {
		case 1:
			w.guard(binding.items[0])
		case 2:
			w.force(value, false, "force "+quote(value)+" to nil")
			w.step(value, used).decides = true
		}
	}
}

func (w *walker) loop(words []*form) {
	keyword := ""
	for _, word := range words {
		switch {
		case slices.Contains(strings.Fields("when if unless while until always never"), keyword):
			w.guard(word)
			keyword = ""
		case !word.isList():
			keyword = word.text
		case slices.Contains(strings.Fields("do doing initially finally"), keyword):
			w.body([]*form{word}, unused)
		case !slices.Contains(strings.Fields("for as with and using"), keyword):
			w.body([]*form{word}, used)
		}
	}
}
