package fzfaformat

import (
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models/grep"
	"fzfa-trace/models/value"
)

func readUgrep(im *importer, initial, list sexp.Form) {
	im.plist(initial, "the initial state", "sentinel", "header-line", "header-count", "late-tail-hex")
	im.note("The files have the grep model's own text.")
	actions := im.actions(list)
	for i, action := range actions {
		switch {
		case i == len(actions)-1:
			im.arguments(action, "run-ugrep")
			im.play(action, "search")
		case len(action.Items) > 0 && action.Items[0].Atom.Is("write-late"):
			path := value.Text(im.text(im.arguments(action, "write-late PATH")[0]))
			if ordinary, _ := grep.Ordinary([]value.Value{path}); len(ordinary) > 0 {
				im.drop(i, "write-late", "the command need not leave out "+clip(path.Text())+", and the stream model has what a NUL then does")
			} else {
				im.play(action, "write-late", path)
			}
		default:
			im.play(action, "write", value.Text(im.text(im.arguments(action, "write-normal PATH")[0])))
		}
	}
}
