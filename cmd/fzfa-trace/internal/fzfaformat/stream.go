package fzfaformat

import (
	"encoding/hex"
	"slices"
	"strings"

	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models/value"
)

// maxRedraws is far more than the three that fzfa's fuzzer writes.
const maxRedraws = 100

func readNativeProducer(im *importer, initial, list sexp.Form) {
	state := im.plist(initial, "the initial state", "kind", "failure", "max-line-source", "max-line-length",
		"expected-present", "expected-candidates", "interim-present", "interim-candidates")
	im.setCap(state["max-line-length"])
	im.play(list, "open")
	actions := im.actions(list)
	emits := len(actions) - 4
	if emits < 1 {
		im.fail(list, "expected one or more emit actions, then exit, poll-until-terminal, redraw and stop")
		return
	}
	for i, action := range actions[:emits] {
		piece := im.arguments(action, "emit :bytes-hex HEX :pause SECONDS")
		bytes := im.plist(sexp.Form{At: action.At, Opener: "(", Items: piece}, "the action", "bytes-hex", "pause")["bytes-hex"]
		if text := im.hex(bytes); text == "" {
			im.drop(i, "emit", "it writes nothing")
		} else {
			im.play(action, "emit", value.Text(text))
		}
	}
	ending := actions[emits:]
	if status := im.natural(im.arguments(ending[0], "exit STATUS")[0]); status == 0 {
		im.play(ending[0], "exit")
	} else {
		im.play(ending[0], "exit", value.Int(status))
	}
	if state["expected-present"].Atom.Is("t") {
		im.noteOtherRows(value.Texts(im.encodedStrings(state["expected-candidates"])...))
	}
	im.arguments(ending[1], "poll-until-terminal")
	redraws := im.natural(im.arguments(ending[2], "redraw COUNT")[0])
	if redraws > maxRedraws {
		im.fail(ending[2], "a trace takes at most %d redraws", maxRedraws)
	}
	for range min(redraws, maxRedraws) {
		im.play(ending[2], "redraw")
	}
	im.arguments(ending[3], "stop")
	im.play(ending[3], "quit")
}

func (im *importer) setCap(form sexp.Form) {
	switch width := form.Atom.Int(); {
	case form.IsList() && len(form.Items) == 0:
		im.play(form, "cap", value.None)
	case form.Atom.Kind() != value.IntKind:
		im.fail(form, "expected nil or an integer")
	case width == 0:
		im.play(form, "cap", value.Word("zero"))
	case width < 0:
		im.play(form, "cap", value.Int(-width), value.Word("cut"))
	default:
		im.play(form, "cap", value.Int(width))
	}
}

// noteOtherRows says so if the file expects other rows than the model does, since only the model's are written.
func (im *importer) noteOtherRows(rows value.Value) {
	if !im.field("rows").Equal(rows) {
		im.note("The file expects other rows than these expect lines do: %s", clip(rows.String()))
	}
}

// field returns what the model says after the steps so far.
func (im *importer) field(name string) value.Value {
	return im.model.Fields[im.model.FieldIndex(name)].Read(im.planner.State())
}

// actions reads a list of no more than maxActions.
func (d *decoder) actions(list sexp.Form) []sexp.Form {
	if len(list.Items) > maxActions {
		d.fail(list.Items[maxActions], "%v", errTooLarge)
		return nil
	}
	return d.list(list)
}

func (d *decoder) hex(form sexp.Form) string {
	bytes, err := hex.DecodeString(d.text(form))
	if err != nil {
		d.fail(form, "expected pairs of hexadecimal digits")
	}
	return string(bytes)
}

// encodedStrings reads a list of (:text STRING) and (:bytes-hex HEX).
func (d *decoder) encodedStrings(list sexp.Form) []string {
	var texts []string
	for _, item := range d.list(list) {
		if len(item.Items) > 0 && item.Items[0].Atom.Is(":bytes-hex") {
			texts = append(texts, d.hex(d.arguments(item, ":bytes-hex HEX")[0]))
		} else {
			texts = append(texts, d.text(d.arguments(item, ":text STRING")[0]))
		}
	}
	return texts
}

// The format's kinds of source in Lisp, in the order of its actions, and the stream model's names for them.
var (
	theirKinds = []string{"list", "zero", "sync", "async", "command"}
	ourKinds   = []string{"list", "function", "sync", "async"}
)

func readDifferential(im *importer, initial, list sexp.Form) {
	state := im.plist(initial, "the initial state", "rows", "query")
	if query := im.text(state["query"]); query != "" {
		im.note("Dropped the query %q: the rows are compared before any is filtered.", clip(query))
	}
	actions := im.exactly(list, len(theirKinds), "a compare action for each of "+strings.Join(theirKinds, ", "))
	for i, action := range actions {
		if kind := im.arguments(action, "compare KIND")[0]; !kind.Atom.Is(theirKinds[i]) {
			im.fail(kind, "expected %s", theirKinds[i])
		}
	}
	im.play(list, "open")
	im.play(state["rows"], "emit", value.Text(strings.Join(slices.Concat(im.encodedStrings(state["rows"]), []string{""}), "\n")))
	im.play(list, "exit")
	for i, kind := range ourKinds {
		im.play(actions[i], "quit")
		im.play(actions[i], "open", value.Word(kind))
	}
}
