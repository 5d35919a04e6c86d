// Package fzfaformat reads and writes the files of fzfa's own fuzzer: trace format 1, and
// failure artifact format 1. They are Lisp data, and nothing in them is evaluated.
//
// The format has ten targets, four of which can be written too. A target holds less than its model does,
// so each of those declares its shape: the steps that it can say, in order. Export checks a trace
// against that shape, and Portable keeps a generator inside it.
package fzfaformat

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Limits on a file in fzfa's format. A case of its weekly campaign has up to 100 actions.
const (
	// MaxSize is in bytes.
	MaxSize    = 4 << 20
	maxActions = 50_000
)

// target ties one of the format's targets to a model.
type target struct {
	name      string
	modelName string
	shape     []slot
	// outline says the shape in words.
	outline string
	// read turns an initial state and a list of actions into steps.
	read func(im *importer, initial, actions sexp.Form)
	// write does the reverse, for a plan that fits the shape.
	write func(*interp.Plan) (initial value.Value, actions iter.Seq[value.Value])
}

var targets = []*target{&completionTarget, &producerTarget, &pollerTarget, &messageTarget}

// readable adds the targets that run real processes or frontends. Each holds one fixed scenario, and is never written.
var readable = append(slices.Clone(targets),
	&target{name: "native-producer", modelName: "stream", read: readNativeProducer},
	&target{name: "source-differential", modelName: "stream", read: readDifferential},
	&target{name: "real-schedule", modelName: "stream", read: readSchedule},
	&target{name: "ugrep-command", modelName: "grep", read: readUgrep},
	&target{name: "live-icomplete", modelName: "live", read: readLiveIcomplete},
	&target{name: "live-frontend", modelName: "live", read: readLiveFrontend},
)

func targetOf(model *models.Model) (*target, error) {
	at := slices.IndexFunc(targets, func(t *target) bool { return t.modelName == model.Name })
	if at < 0 {
		return nil, fmt.Errorf("format 1 has no target for the %s model that can be written, only for %s",
			model.Name, listTargets(targets, func(t *target) string { return t.modelName }))
	}
	return targets[at], nil
}

func listTargets(targets []*target, name func(*target) string) string {
	names := make([]string, len(targets))
	for i, t := range targets {
		names[i] = name(t)
	}
	return strings.Join(names, ", ")
}

// slot is one place in a shape.
type slot struct {
	verbs             []string
	optional, repeats bool
	// check, if set, explains why a step cannot fill the slot. It gets the step before.
	check func(step, before move) error
}

// move is a verb's name with its arguments.
type move struct {
	verb string
	args models.Args
}

func one(verb string) slot { return slot{verbs: []string{verb}} }

func several(verbs ...string) slot { return slot{verbs: verbs, optional: true, repeats: true} }

func (s slot) atMostOnce() slot {
	s.optional = true
	return s
}

func (s slot) where(check func(step, before move) error) slot {
	s.check = check
	return s
}

// cursor is how far a trace has come through a shape.
type cursor struct {
	// ahead holds the slots that the next step may fill.
	ahead []slot
	last  move
}

const errMisplaced = models.Refusal("It has no such step, or none in this place.")

// after returns the cursor once a step has been taken.
func (c cursor) after(step move) (cursor, error) {
	for i, s := range c.ahead {
		if !slices.Contains(s.verbs, step.verb) {
			if s.optional {
				continue
			}
			break
		}
		if s.check != nil {
			if err := s.check(step, c.last); err != nil {
				return c, err
			}
		}
		if !s.repeats {
			i++
		}
		return cursor{c.ahead[i:], step}, nil
	}
	return c, errMisplaced
}

// missing counts the steps that must still come.
func (c cursor) missing() (count int) {
	for _, s := range c.ahead {
		if !s.optional {
			count++
		}
	}
	return count
}

// action returns the list (NAME ARGUMENT...).
func action(name string, arguments ...value.Value) value.Value {
	return value.List(append([]value.Value{value.Word(name)}, arguments...)...)
}

func (t *target) model() *models.Model { return suite.BuiltIn().Model(t.modelName) }
