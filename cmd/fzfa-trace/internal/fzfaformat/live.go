package fzfaformat

import (
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models/value"
)

// The codes of the keys that are not text.
const (
	returnKey = 13
	deleteKey = 127
)

func readLiveIcomplete(im *importer, initial, list sexp.Form) {
	state := im.plist(initial, "the initial state", "frontend", "target", "candidates",
		"icomplete-prospects-height", "max-mini-window-height", "watchdog-seconds")
	if !state["frontend"].Atom.Is("icomplete-vertical") {
		im.fail(state["frontend"], "expected icomplete-vertical")
	}
	im.note("The window's heights are not kept: every row fits.")
	im.pressKeys("icomplete", state["candidates"], list)
}

func readLiveFrontend(im *importer, initial, list sexp.Form) {
	state := im.plist(initial, "the initial state", "frontend", "target", "candidates", "watchdog-seconds")
	switch frontend := state["frontend"]; word(frontend).Text() {
	case "vertico", "helm":
		im.pressKeys(frontend.Atom.Text(), state["candidates"], list)
	case "default":
		im.fail(frontend, "Emacs 31's built-in frontend cannot be imported, only vertico and helm")
	default:
		im.fail(frontend, "expected one of the frontends default, vertico and helm")
	}
}

// pressKeys opens a picker, and plays actions that each hold a key and the input that it leaves.
func (im *importer) pressKeys(frontend string, candidates, list sexp.Form) {
	im.play(list, frontend)
	im.play(candidates, "source", value.Text("candidates"),
		value.ListOf(im.list(candidates), func(row sexp.Form) value.Value { return value.Text(im.text(row)) }))
	im.play(list, "open")
	actions := im.actions(list)
	for i, action := range actions {
		if len(action.Items) > 0 && action.Items[0].Atom.Is("accept") {
			im.arguments(action, "accept ROW")
			im.play(action, "accept")
			continue
		}
		key := im.arguments(action, "key CODE INPUT")
		switch code := im.natural(key[0]); {
		case code == returnKey && i == len(actions)-1:
			im.drop(i, "key", "it only closes the picker, as the end of a trace does")
		case code == deleteKey:
			im.play(action, "erase")
		default:
			im.play(action, "type", value.Text(string(rune(min(code, deleteKey)))))
		}
		if !im.field("input").Equal(value.Text(im.text(key[1]))) {
			im.fail(key[1], "the keys so far leave another input")
		}
	}
}
