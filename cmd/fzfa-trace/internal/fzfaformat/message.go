package fzfaformat

import (
	"iter"
	"regexp"
	"slices"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var messageTarget = target{
	name: "message-owner", modelName: "message",
	shape: []slot{
		one("minibuffer").atMostOnce(),
		one("print").where(func(step, _ move) error {
			return models.Unless(!step.args[1].Is("other"), "It prints only from the owner's buffer or a worker's.")
		}),
	},
	outline: "at most one minibuffer step, and then one print",
	read:    readMessage, write: writeMessage,
}

// context is what the format calls a state of the minibuffer together with a current buffer.
type context struct{ name, minibuffer, from string }

var contexts = []context{{"owner", "owned", "owner"}, {"process", "owned", "worker"}, {"none", "none", "worker"}}

func readMessage(im *importer, initial, list sexp.Form) {
	name := im.plist(initial, "the initial state", "context")["context"]
	at := slices.IndexFunc(contexts, func(c context) bool { return name.Atom.Is(c.name) })
	if at < 0 {
		im.fail(name, "expected one of the contexts owner, process and none")
		return
	}
	action := im.exactly(list, 1, "one print action")[0]
	items := im.list(action)
	if len(items) < 2 || !items[0].Atom.Is("print") {
		im.fail(action, "expected (print FORMAT ARGUMENT...)")
		return
	}
	im.play(name, "minibuffer", value.Word(contexts[at].minibuffer))
	im.play(action, "print", value.Text(im.expand(items[1], items[2:])), value.Word(contexts[at].from))
}

var directivePattern = regexp.MustCompile(`(?s)%[-+ #$.0-9]*.?`)

// expand does what Lisp's format does, for the directives that only copy an argument.
func (d *decoder) expand(format sexp.Form, arguments []sexp.Form) string {
	return directivePattern.ReplaceAllStringFunc(d.text(format), func(directive string) string {
		switch {
		case directive == "%%":
			return "%"
		case directive != "%s" && directive != "%d" && directive != "%S":
			d.fail(format, "the directive %s cannot be imported, only %%s, %%d, %%S and %%%%", clip(directive))
			return ""
		case len(arguments) == 0:
			d.fail(format, "the format string has too few arguments")
			return ""
		}
		argument := arguments[0]
		arguments = arguments[1:]
		switch {
		case argument.Atom.Kind() == value.IntKind, directive != "%d" && word(argument).Present():
			return argument.String()
		case directive == "%s" && (argument.Atom.Kind() == value.TextKind || argument.Opener == "#("):
			return d.text(argument)
		default:
			d.fail(argument, "%s cannot be imported with this argument", directive)
			return ""
		}
	})
}

func writeMessage(plan *interp.Plan) (value.Value, iter.Seq[value.Value]) {
	minibuffer, args := "none", plan.Actions[len(plan.Actions)-1].Args
	if len(plan.Actions) > 1 {
		minibuffer = plan.Actions[0].Args[0].Text()
	}
	at := slices.IndexFunc(contexts, func(c context) bool { return c.minibuffer == minibuffer && args[1].Is(c.from) })
	return value.Record(value.Entry("context", value.Word(contexts[at].name))),
		slices.Values([]value.Value{action("print", value.Text("%s"), args[0])})
}
