package fzfaformat

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fzfa-trace/dsl"
	"fzfa-trace/grammar"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var (
	errTooLarge = errors.New("a file in fzfa's format can have at most 4 MiB and 50,000 actions")
	errNoSteps  = errors.New("no action does anything, and a trace needs a step")
)

// importer builds a trace while it plays it, since a selector depends on what exists by then.
type importer struct {
	decoder
	model   *models.Model
	planner *interp.Planner
	steps   []dsl.Step
}

// Import reads a trace or a failure artifact, and returns it with labels and expect lines.
// The error starts with a line and a column.
func Import(data []byte) (*dsl.Trace, error) {
	if len(data) > MaxSize {
		return nil, sexp.ErrorAt(data, MaxSize, errTooLarge.Error())
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	// As in Emacs, a carriage return belongs to the line ending only if every line has one.
	if bytes.Count(data, []byte("\r\n")) == bytes.Count(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	for at, r := range string(data) {
		if r == utf8.RuneError && !bytes.HasPrefix(data[at:], []byte("\ufffd")) {
			return nil, sexp.ErrorAt(data, at, "the file is not UTF-8")
		}
	}
	root, err := sexp.Parse(data)
	if err != nil {
		return nil, err
	}
	im := &importer{decoder: decoder{data: data, root: root}}
	name := im.file(root)
	if im.err != nil {
		return nil, im.err
	}
	trace, err := im.present()
	if err != nil {
		return nil, sexp.ErrorAt(data, root.At, err.Error())
	}
	trace.Name, trace.Comment = name, strings.Join(im.notes, "\n")
	return trace, nil
}

// file reads the outermost form and returns a name for its trace.
func (im *importer) file(root sexp.Form) string {
	if !slices.ContainsFunc(root.Items, func(f sexp.Form) bool { return f.Atom.Is(":artifact-format") }) {
		name, _ := im.trace(root)
		return name
	}
	im.version(root, "artifact-format", "failure artifact format")
	artifact := im.plist(root, "the artifact", "artifact-format", "failure", "trace")
	failure := im.plist(artifact["failure"], "the failure", "signature", "oracle", "seed", "message", "expected", "observed")
	im.note("Failure %s: %s", clip(im.text(failure["signature"])), clip(im.text(failure["message"])))
	im.note("Oracle: %s", clip(im.text(failure["oracle"])))
	im.note("Expected: %s", clip(failure["expected"].String()))
	im.note("Observed: %s", clip(failure["observed"].String()))
	name, seed := im.trace(artifact["trace"])
	if im.natural(failure["seed"]) != seed {
		im.fail(failure["seed"], "the failure's seed is not the :case-seed of its trace")
	}
	return name
}

func (im *importer) trace(form sexp.Form) (name string, seed int) {
	im.version(form, "format", "trace format")
	trace := im.plist(form, "the trace", "format", "target", "root-seed", "case-seed", "environment", "initial-state", "actions")
	at := slices.IndexFunc(readable, func(t *target) bool { return trace["target"].Atom.Is(t.name) })
	if at < 0 {
		im.fail(trace["target"], "the target %s cannot be imported, only %s", clip(trace["target"].String()), listTargets(readable, func(t *target) string { return t.name }))
		return "", 0
	}
	t, seed := readable[at], im.natural(trace["case-seed"])
	environment := im.plist(trace["environment"], "the environment", "emacs-version", "system-type", "system-configuration", "locale",
		"fzfa-version", "fzfa-revision", "fzf-native-version", "fzf-native-revision")
	im.plist(environment["locale"], "the locale", "language", "coding", "lang", "lc-all")
	im.note("Imported from fzfa's trace format 1: root seed %d, case seed %d.", im.natural(trace["root-seed"]), seed)
	if emacs := environment["emacs-version"].Atom; emacs.Kind() == value.TextKind {
		im.note("Recorded under Emacs %s, at fzfa's revision %s.", clip(emacs.Text()), clip(environment["fzfa-revision"].Atom.Text()))
	}
	im.begin(t.model())
	t.read(im, trace["initial-state"], trace["actions"])
	return fmt.Sprintf("%s, seed %d", t.name, seed), seed
}

func (im *importer) begin(model *models.Model) {
	im.model, im.planner = model, interp.NewPlanner(model, nil)
	im.planner.Begin(&dsl.Trace{Model: model})
}

// play takes a step on behalf of a form. Arguments that are left out are absent.
func (im *importer) play(from sexp.Form, verb string, args ...value.Value) *dsl.Step {
	step := dsl.Step{Verb: im.model.Verb(verb)}
	step.Args = make(models.Args, len(step.Verb.Params))
	copy(step.Args, args)
	for i, arg := range args {
		if err := step.Verb.Params[i].Accepts(arg); err != nil {
			im.fail(from, "a trace cannot hold this. %v", err)
		}
	}
	if step.Verb.Labelled {
		step.Label = fmt.Sprint("r", len(im.steps))
	}
	if im.err == nil && !im.planner.Allows(step.Verb, step.Args) {
		im.fail(from, "a trace cannot hold this. %v", step.Verb.Check(im.planner.State(), step.Args))
	}
	if im.err == nil {
		im.planner.Try(&step)
	}
	if !im.planner.Labelled(step.Label) {
		step.Label = ""
	}
	im.steps = append(im.steps, step)
	return &step
}

// drop notes an action, by its position, that does nothing in fzfa's own driver.
func (im *importer) drop(position int, name, reason string) {
	im.note("Dropped action %d, %s: %s.", position+1, name, reason)
}

func (im *importer) present() (*dsl.Trace, error) {
	if len(im.steps) == 0 {
		return nil, errNoSteps
	}
	trace, err := search.Present(im.model, im.steps)
	if err != nil {
		return nil, err
	}
	// Each stale answer spells the snapshot out again, so a small file can make a huge trace.
	room := grammar.MaxFileSize / 2
	for i := range trace.Steps {
		if room -= len(trace.Steps[i].Text(im.model)); room < 0 {
			return nil, errors.New("with its expect lines, the trace would have more than 8 MiB")
		}
	}
	return trace, nil
}
