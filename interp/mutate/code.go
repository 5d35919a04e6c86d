package mutate

import (
	"slices"
	"strconv"
	"strings"
)

// code is a form without its docstrings. Comments and layout are gone already.
type code struct {
	*form
	parts []*code
	// id is the same for equal code.
	id int
}

// codes gives an id to each distinct piece of code.
type codes map[string]int

// docstringAt has the position of the docstring in forms that have no body after it.
var docstringAt = map[string]int{
	"defvar": 3, "defvar-local": 3, "defconst": 3, "defcustom": 3, "defface": 3, "defgroup": 3, "defalias": 3, "defvaralias": 3,
	"cl-defstruct": 2, "cl-defgeneric": 3, "define-minor-mode": 2, "define-derived-mode": 4,
	"define-obsolete-function-alias": 4, "define-obsolete-variable-alias": 4,
}

// isDocstring reports whether item i of a form is its documentation. In a local function, the form has no head.
func isDocstring(f *form, i int, local bool) bool {
	if i == 0 || !f.isList() || !f.items[i].isString() {
		return false
	}
	// A string that ends a body is its value.
	followed := i < len(f.items)-1
	switch name := f.head(); {
	case local || name == "lambda":
		return i == 2 && followed
	case f.isFunction() || definesMacro.MatchString(name):
		return i == bodyAt(f) && followed
	default:
		return i == docstringAt[name] || f.items[i-1].text == ":doc" || f.items[i-1].text == ":documentation"
	}
}

func (c codes) of(f *form) *code { return c.within(f, 0) }

// within takes how many levels further down the local functions of a cl-flet are, counting this one.
func (c codes) within(f *form, locals int) *code {
	made := &code{form: f}
	var key strings.Builder
	for i, item := range f.items {
		below := locals - 1
		if i == 1 && slices.Contains([]string{"cl-flet", "cl-flet*", "cl-labels", "cl-macrolet"}, f.head()) {
			below = 2
		}
		if !isDocstring(f, i, locals == 1) {
			part := c.within(item, below)
			made.parts = append(made.parts, part)
			key.WriteString(strconv.Itoa(part.id) + " ")
		}
	}
	key.WriteString(":" + f.text)
	if c[key.String()] == 0 {
		c[key.String()] = len(c) + 1
	}
	made.id = c[key.String()]
	return made
}

func (c *code) each(visit func(*code)) {
	visit(c)
	for _, part := range c.parts {
		part.each(visit)
	}
}

// alignment finds the places at which a definition differs from its old self.
type alignment struct {
	// known has the ids of all the old code.
	known map[int]bool
	marks []int
}

// changesIn returns the offsets of what is new or has moved, and of what stands where something was taken out.
// Old is nil for a new definition.
func changesIn(now, old *code) []int {
	a := alignment{known: map[int]bool{}}
	if old == nil {
		a.added(now)
	} else {
		old.each(func(c *code) { a.known[c.id] = true })
		a.compare(now, old)
	}
	return a.marks
}

// added marks new code. Of old code that it has taken in, only the position is new.
func (a *alignment) added(c *code) {
	if a.marks = append(a.marks, c.at); !a.known[c.id] {
		for _, part := range c.parts {
			a.added(part)
		}
	}
}

func (a *alignment) compare(now, old *code) {
	if now.id == old.id {
		return
	}
	partners := make([]int, len(now.parts))
	kept := make([]bool, len(old.parts))
	for i := range partners {
		partners[i] = -1
	}
	pair(now, old, partners, kept, func(c *code) string { return strconv.Itoa(c.id) })
	pair(now, old, partners, kept, func(c *code) string { return c.text + c.head() })
	// gone reports whether the old part at a position has no partner.
	gone := func(i int) bool { return i >= 0 && i < len(kept) && !kept[i] }
	previous := -1
	for i, part := range now.parts {
		partner := partners[i]
		if partner < 0 {
			a.added(part)
			continue
		}
		if previous >= 0 && partner < partners[previous] {
			a.marks = append(a.marks, now.parts[previous].at, part.at)
		}
		// What was replaced has its mark already.
		if gone(partner-1) && previous == i-1 || gone(partner+1) && i == len(now.parts)-1 {
			a.marks = append(a.marks, part.at)
		}
		a.compare(part, old.parts[partner])
		previous = i
	}
	if len(now.parts) == 0 {
		a.marks = append(a.marks, now.at)
	}
}

// pair gives each part that has no partner the first free old part with the same key.
func pair(now, old *code, partners []int, kept []bool, key func(*code) string) {
	free := map[string][]int{}
	for i, part := range old.parts {
		if !kept[i] {
			free[key(part)] = append(free[key(part)], i)
		}
	}
	for i, part := range now.parts {
		if queue := free[key(part)]; partners[i] < 0 && len(queue) > 0 {
			partners[i], kept[queue[0]], free[key(part)] = queue[0], true, queue[1:]
		}
	}
}
