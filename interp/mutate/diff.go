package mutate

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Diff is how a package's code differs from a base's. Comments, docstrings, layout and the order of definitions do not count.
type Diff struct {
	// Others has the changed top-level forms that are no functions, and the base's that are gone.
	Others []Spot

	head      *Source
	functions []*changed
}

// Spot is a line of a package, and what is to be said of it.
type Spot struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Name is that of the definition, if it has one.
	Name    string `json:"name,omitempty"`
	Message string `json:"message"`
}

// String gives the form that an editor can jump to.
func (s Spot) String() string {
	if s.Name != "" {
		s.Message = s.Name + ": " + s.Message
	}
	return fmt.Sprintf("%s:%d: %s", s.File, s.Line, s.Message)
}

// changed is a function that is new or differs.
type changed struct {
	*form
	file *file
	// marks has the offsets of the changes, in order.
	marks []int
	// borrowed has those of marks that only mention a macro that has changed, or a name that is no longer defined.
	borrowed map[int]string
}

// firstMark returns the first change in a form, if it has one.
func (c *changed) firstMark(f *form) (int, bool) {
	i, _ := slices.BinarySearch(c.marks, f.at)
	if i == len(c.marks) || c.marks[i] >= f.end {
		return 0, false
	}
	return c.marks[i], true
}

func (c *changed) spot(at int, message string) Spot {
	if name := c.borrowed[at]; name != "" {
		message += "; it uses " + name + ", which has changed or is gone"
	}
	return Spot{c.file.path, c.file.line(at), c.item(1).String(), message}
}

// topLevel is a form of a file.
type topLevel struct {
	*code
	file *file
}

// key is what a form keeps when it is edited.
func (t topLevel) key() string {
	switch name := t.item(1); {
	case t.head() == "cl-defmethod" || t.head() == "define-advice":
		return (&form{text: "(", items: t.items[:min(len(t.items), bodyAt(t.form))]}).String()
	case t.isFunction():
		return name.String()
	case !t.isList():
		return t.String()
	case name.isList():
		return t.head() + " " + name.head()
	default:
		return t.head() + " " + name.String()
	}
}

func (t topLevel) spot(at int, how string) Spot {
	return Spot{File: t.file.path, Line: t.file.line(at), Message: how + " " + brief(t.form)}
}

// brief quotes no more of a top-level form than tells it from others.
func brief(f *form) string {
	if len(f.items) > 2 {
		f = &form{text: f.text, items: []*form{f.items[0], f.items[1], {text: "..."}}}
	}
	return quote(f)
}

func (s *Source) topLevel(ids codes) (all []topLevel) {
	for _, file := range s.files {
		for _, f := range file.forms {
			all = append(all, topLevel{ids.of(f), file})
		}
	}
	return all
}

// without returns the forms that have no equal among others. Each of those is the equal of one at most.
func without(forms, others []topLevel) []topLevel {
	counts := map[int]int{}
	for _, other := range others {
		counts[other.id]++
	}
	return slices.DeleteFunc(slices.Clone(forms), func(t topLevel) bool { counts[t.id]--; return counts[t.id] >= 0 })
}

// Compare finds what has changed in head since base.
func Compare(base, head *Source) *Diff {
	ids := codes{}
	before, after := base.topLevel(ids), head.topLevel(ids)
	gone, olds := without(before, after), map[string]*code{}
	for _, old := range gone {
		olds[old.key()] = old.code
	}
	d, marks, edited := &Diff{head: head}, map[*form][]int{}, map[*code]bool{}
	// A function changes with the macros that are compiled into it, and when something that it uses is taken away.
	altered := map[string]bool{}
	for _, now := range without(after, before) {
		old := olds[now.key()]
		marks[now.form], edited[old] = changesIn(now.code, old), true
		if definesMacro.MatchString(now.head()) {
			altered[now.item(1).text] = true
		}
		if old == nil && !now.isFunction() {
			d.Others = append(d.Others, now.spot(now.at, "added"))
		} else if !now.isFunction() {
			d.Others = append(d.Others, now.spot(slices.Min(marks[now.form]), "changed"))
		}
	}
	head.spread(altered)
	defined := definedIn(after)
	for name := range definedIn(gone) {
		altered[name] = altered[name] || !defined[name]
	}
	for _, old := range gone {
		if !edited[old.code] {
			d.Others = append(d.Others, old.spot(old.at, "removed"))
		}
	}
	for _, now := range after {
		if now.isFunction() {
			d.add(now, marks[now.form], altered)
		}
	}
	return d
}

// add takes in a function, if it has marks or mentions one of some names.
func (d *Diff) add(function topLevel, marks []int, names map[string]bool) {
	c := &changed{form: function.form, file: function.file, borrowed: map[int]string{}}
	mentions(function.form, names, c.borrowed)
	for _, mark := range marks {
		delete(c.borrowed, mark)
	}
	if marks = slices.AppendSeq(marks, maps.Keys(c.borrowed)); len(marks) > 0 {
		c.marks = slices.Compact(slices.Sorted(slices.Values(marks)))
		d.functions = append(d.functions, c)
	}
}

var defines = regexp.MustCompile(`^(?:cl-)?def`)

func definedIn(forms []topLevel) map[string]bool {
	names := map[string]bool{}
	for _, t := range forms {
		if name := t.item(1); defines.MatchString(t.head()) && !name.isList() {
			names[strings.TrimPrefix(name.String(), "'")] = true
		}
	}
	return names
}

// spread adds to some macros those that use them.
func (s *Source) spread(macros map[string]bool) {
	for count := 0; count < len(macros); {
		count = len(macros)
		for name, macro := range s.macros {
			found := map[int]string{}
			if mentions(macro, macros, found); len(found) > 0 {
				macros[name] = true
			}
		}
	}
}

// mentions adds to found each place where a form has one of some names.
func mentions(f *form, names map[string]bool, found map[int]string) {
	if names[f.text] {
		found[f.at] = f.text
	}
	for _, item := range f.items {
		mentions(item, names, found)
	}
}
