package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/models"
)

// obstacle is one reason why something that was asked for could not run.
type obstacle struct {
	Message string `json:"message"`
	Advice  string `json:"advice,omitempty"`
	// Checks indexes the document's checks that were skipped, whole or in part.
	Checks []int `json:"checks"`

	checks []*check
}

// untested records that a check could not do all that it was asked to.
func (b *builder) untested(c *check, message, advice string) {
	at := slices.IndexFunc(b.doc.Untested, func(o *obstacle) bool { return o.Message == message })
	if at < 0 {
		at, b.doc.Untested = len(b.doc.Untested), append(b.doc.Untested, &obstacle{Message: message, Advice: advice})
	}
	if o := b.doc.Untested[at]; len(o.checks) == 0 || o.checks[len(o.checks)-1] != c {
		o.Checks, o.checks = append(o.Checks, c.Index), append(o.checks, c)
	}
}

// rebinding gives the line with which a catalog follows a rename.
func (b *builder) rebinding(missing string) string {
	now := "NEW-NAME"
	if b.Nearest != nil {
		now = cmp.Or(b.Nearest(missing), now)
	}
	if now == missing {
		return "It is defined, but has lost a parameter that the drivers fill, or requires one that they do not know. " +
			"Make that one optional, or keep a function with the old parameters and name it in a binding."
	}
	return fmt.Sprintf("To test a version that never had it, pass --skip. If it was renamed, add this line to %s: binding %q { to = %q }",
		catalog.UserFile, missing, now)
}

var untestedAdvice = map[interp.UntestedKind]string{
	interp.MissedOrdering:  "The trace no longer comes to the ordering that it is about. Rewrite it, or disable a built-in one in your catalog.",
	interp.NothingHappened: "Add the steps that it is about. Sources do nothing until a step opens a picker over them.",
	interp.AfterUnreal:     "No user can meet that ordering, so it breaks no contract. Move that step or take it out.",
	interp.AfterOverlap:    "What they show together is not known, so no contract is blamed. Move that step or take it out.",
	interp.NeedsFuzzy:      "Type a part of the row as it stands. To test fuzzy matching, use the live model with --fzf-native.",
}

// sources says how to supply each kind of need that is not the subject's own.
var sources = map[string]string{
	"program":  "Install it on PATH, or pass --skip.",
	"library":  "Name its folder with --load-path, or pass --skip.",
	"variable": "Correct the option in your catalog, or pass --skip.",
	"subject":  "Name its folder with --fzfa: the reference model cannot stand in for what your catalog adds.",
	"module":   "Name its folder with --fzf-native, or pass --skip.",
}

const pinAdvice = "Only a pin needs it: an expect, a compare or a step that depends on how one version works. " +
	"Remove the pin, follow a rename with a binding in " + catalog.UserFile + ", or pass --skip."

// onlyPinsNeed is true of a need that nothing has but a model's private fields and verbs.
func onlyPinsNeed(model *models.Model, need string) bool {
	return !slices.Contains(model.Needs, need) &&
		!slices.ContainsFunc(model.Verbs, func(v *models.Verb) bool { return !v.Private && slices.Contains(v.Needs, need) }) &&
		!slices.ContainsFunc(model.Fields, func(f models.Field) bool { return !f.Private && slices.Contains(f.Needs, need) }) &&
		slices.Contains(model.AllNeeds(), need) && need != models.SubjectNeed
}

func (b *builder) lacks(c *check, needs []string) {
	for _, need := range needs {
		var advice string
		if c.result != nil && onlyPinsNeed(c.result.Trace.Model, need) {
			advice = pinAdvice
		} else if sort, _, found := strings.Cut(need, ":"); found {
			advice = sources[sort]
		} else {
			advice = b.rebinding(need)
		}
		b.untested(c, lacking(need), advice)
	}
}

func (b *builder) lacksFields(c *check, model *models.Model, fields []string) {
	for _, field := range fields {
		b.lacks(c, b.Lacks(model.Fields[model.FieldIndex(field)].Needs))
	}
}

// lacking says in a clause that needs are not met.
func lacking(needs ...string) string {
	var own, clauses []string
	for _, need := range needs {
		if sort, name, found := strings.Cut(need, ":"); found {
			clauses = append(clauses, "the "+sort+" "+name+" is missing")
		} else {
			own = append(own, need)
		}
	}
	if len(own) > 0 {
		clauses = slices.Insert(clauses, 0, "the subject lacks "+strings.Join(own, ", "))
	}
	return strings.Join(clauses, ", and ")
}

func missingNote(fields []string) string {
	return "Not compared, since the subject lacks their slots: " + strings.Join(fields, ", ") + "."
}

// Sentence says what is in the way, and of what.
func (o *obstacle) Sentence() string {
	if len(o.checks) == 1 {
		return o.Message + " (" + o.checks[0].Title() + ")"
	}
	var kinds []kind
	counts := map[kind]int{}
	for _, c := range o.checks {
		if counts[c.Kind]++; counts[c.Kind] == 1 {
			kinds = append(kinds, c.Kind)
		}
	}
	var parts []string
	for _, k := range kinds {
		parts = append(parts, Plural(counts[k], string(k)))
	}
	return o.Message + " (" + strings.Join(parts, ", ") + ")"
}
