package catalog

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar"
)

// How is what a Change does.
type How string

// The ways in which a block changes.
const (
	Added    How = "added"
	Replaced How = "replaced"
	Removed  How = "removed"
	Retired  How = "retired"
	Disabled How = "disabled"
)

// Change is one difference between two catalogs.
type Change struct {
	How How
	// Kind is a type of block, or "trace".
	Kind, Name string
	// Reason may be empty, except for what is Disabled.
	Reason string
	// At is the head of the block that makes the change.
	At hcl.Range
}

func (r *resolver) note(how How, kind, name, reason string, by block) {
	r.Changes = append(r.Changes, Change{how, kind, name, reason, by.DefRange})
}

// Retirement returns the text that retires a gap when it is appended to a user's catalog.
func Retirement(g *Gap) string {
	return fmt.Sprintf("\n# This bug has been fixed, so it fails if it comes back.\nretired %q {}\n", g.Name)
}

func (r *resolver) retire() {
	valid := mapped(r.blocks["known_gap"], block.name)
	for _, b := range r.blocks["retired"] {
		reason := r.text(r.content(b.Body, nil, []string{"reason"}).Attributes["reason"])
		if r.oneOf("known_gap", valid)(b.name(), b.LabelRanges[0]) {
			r.note(Retired, "known_gap", b.name(), reason, b)
			r.Gaps = slices.DeleteFunc(r.Gaps, func(g *Gap) bool { return g.Name == b.name() })
		}
	}
}

func (r *resolver) disable() {
	r.off, r.disabled = map[*Oracle]string{}, map[name]bool{}
	for _, b := range r.blocks["disable"] {
		switch kind := b.Labels[0]; {
		case !r.oneOf("kind", []string{"oracle", "trace"})(kind, b.LabelRanges[0]):
		case kind == "trace":
			r.disableTrace(b)
		default:
			r.disableOracle(b)
		}
	}
}

func (r *resolver) disableOracle(b block) {
	attributes := r.content(b.Body, []string{"reason"}, []string{"when"}).Attributes
	named, reason := b.Labels[1], r.text(attributes["reason"])
	if !r.oneOf("oracle", mapped(r.blocks["oracle"], block.name))(named, b.LabelRanges[1]) {
		return
	}
	o := r.Oracles[r.positions[name{"oracle", named}]]
	if when := expression(attributes["when"]); when == nil {
		r.off[o] = reason
	} else {
		exemption := &trigger{Before: []string{anyName}, when: when}
		r.checkTrigger(exemption, when.Range(), o.Models, nil)
		o.exemptions = append(o.exemptions, exemption)
		reason = "when " + strings.Join(strings.Fields(string(when.Range().SliceBytes(b.file))), " ") + ": " + reason
	}
	r.note(Disabled, "oracle", named, reason, b)
}

func (r *resolver) disableTrace(b block) {
	attributes := r.content(b.Body, []string{"reason"}, []string{"name"}).Attributes
	path, only := strings.TrimPrefix(b.Labels[1], builtinPrefix), r.text(attributes["name"])
	files, _ := fs.Glob(r.builtin, "*/*.trace") // Only a bad pattern fails.
	if !r.oneOf("built-in trace", files)(path, b.LabelRanges[1]) {
		return
	}
	shown := builtinPrefix + path
	if only != "" {
		source, _ := fs.ReadFile(r.builtin, path) // It was just listed.
		tree, _ := grammar.Parse(path, source)
		var names []string
		for _, statement := range tree.Statements {
			if statement.Trace != nil {
				names = append(names, grammar.Unquote(statement.Trace.Name.Value))
			}
		}
		r.oneOf("trace", names)(only, attributes["name"].Expr.Range())
		shown = fmt.Sprintf("%s %q", shown, only)
	}
	r.disabled[name{path, only}] = true
	r.note(Disabled, "trace", shown, r.text(attributes["reason"]), b)
}

// Disables reports whether the named trace of the file at path is switched off. Only a built-in one can be.
func (c *Catalog) Disables(path, trace string) bool {
	path, builtin := strings.CutPrefix(path, builtinPrefix)
	return builtin && (c.disabled[name{path, ""}] || c.disabled[name{path, trace}])
}

// dropDisabled takes out what is switched off. A contract that loses a check is left open.
func (r *resolver) dropDisabled() {
	gone := func(w Witness) bool { return w.Builtin != nil && r.disabled[name{w.Path, ""}] }
	for _, c := range r.Contracts {
		for _, o := range c.Oracles {
			if reason, off := r.off[o]; off {
				c.Open = append(c.Open, fmt.Sprintf("the oracle %s, which is disabled: %s", o.Name, reason))
			}
		}
		if gone(c.Witness) {
			c.Open, c.Witness = append(c.Open, "its witness, which is disabled"), Witness{}
		}
	}
	r.drop(func(o *Oracle) bool { return r.off[o] != "" })
	r.Defects = slices.DeleteFunc(r.Defects, func(d *Defect) bool { return gone(d.Witness) })
	for _, g := range r.Gaps {
		if gone(g.Witness) {
			g.Witness = Witness{}
		}
	}
}
