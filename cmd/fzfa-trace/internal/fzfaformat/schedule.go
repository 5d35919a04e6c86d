package fzfaformat

import (
	"strings"

	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

// readSchedule keeps the order that a scenario's delays bring about, since a trace has no real delays.
func readSchedule(im *importer, initial, list sexp.Form) {
	im.note("The delays are not kept, only the order that they bring about.")
	switch scenario := im.plist(initial, "the initial state", "scenario")["scenario"]; word(scenario).Text() {
	case "callback-order":
		im.begin(producer.Model)
		actions := im.awaited(list)
		older, newer := im.arguments(actions[0], "fetch QUERY DELAY")[0], im.after(actions[1], "after DELAY", "fetch QUERY DELAY")[0]
		first, second := im.fetch(older), im.fetch(newer)
		im.play(newer, "deliver", second, value.Texts("result:"+im.text(newer)))
		im.play(older, "deliver", first, value.Texts("result:"+im.text(older)))
	case "callback-stop":
		im.begin(producer.Model)
		actions := im.awaited(list)
		request := im.fetch(im.arguments(actions[0], "fetch QUERY DELAY")[0])
		im.after(actions[1], "after DELAY", "kill-buffer-and-stop")
		im.play(actions[1], "stop")
		im.play(actions[0], "deliver", request, value.Texts("late"))
	case "command-restart":
		actions := im.awaited(list)
		im.startPartly(actions[0])
		restart := im.after(actions[1], "after-partial", "restart DELAY PIECES PAUSE ROWS")
		im.play(actions[1], "edit")
		im.finish(im.actions(restart[1]), restart[3])
	case "command-stop":
		actions := im.awaited(list)
		im.startPartly(actions[0])
		im.after(actions[1], "after-partial", "kill-buffer-and-stop DELAY")
		im.play(actions[1], "quit")
	case "debounce":
		actions := im.exactly(list, 4, "three edits and an await")
		im.note("Each edit starts its command: that a burst of them starts only one is not checked.")
		im.play(list, "open")
		last := im.arguments(actions[0], "debounce HEX")
		im.play(actions[0], "edit")
		for _, action := range actions[1:3] {
			last = im.after(action, "after DELAY", "debounce HEX")
			im.play(action, "edit")
		}
		im.finish(last, im.arguments(actions[3], "await ROWS")[0])
	default:
		im.fail(scenario, "expected one of the scenarios callback-order, callback-stop, command-restart, command-stop and debounce")
	}
}

// awaited reads two actions and (await).
func (d *decoder) awaited(list sexp.Form) []sexp.Form {
	actions := d.exactly(list, 3, "two actions and (await)")
	d.arguments(actions[2], "await")
	return actions
}

// after reads an action that is spelled like when and then like usage, and returns the arguments of the latter.
func (d *decoder) after(action sexp.Form, when, usage string) []sexp.Form {
	all := d.arguments(action, when+" "+usage)
	return d.arguments(sexp.Form{At: action.At, Opener: "(", Items: all[strings.Count(when, " "):]}, usage)
}

// fetch returns the label of its request.
func (im *importer) fetch(query sexp.Form) value.Value {
	label := im.play(query, "fetch", value.Text(im.text(query))).Label
	if label == "" {
		im.fail(query, "expected a query that differs from the one before")
	}
	return value.Word(label)
}

// startPartly opens a command that has written its first piece and not the rest.
func (im *importer) startPartly(action sexp.Form) {
	pieces := im.arguments(action, "start PIECES PAUSE")[0]
	if im.play(action, "open"); len(im.list(pieces)) == 0 {
		im.fail(pieces, "expected at least one piece")
		return
	}
	im.play(pieces, "emit", value.Text(im.hex(pieces.Items[0])))
}

// finish has the command write all its pieces and end.
func (im *importer) finish(pieces []sexp.Form, expected sexp.Form) {
	for _, piece := range pieces {
		im.play(piece, "emit", value.Text(im.hex(piece)))
	}
	im.play(expected, "exit")
	im.noteOtherRows(value.ListOf(im.list(expected), func(row sexp.Form) value.Value { return value.Text(im.text(row)) }))
}
