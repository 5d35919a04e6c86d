package mutate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fzfa-trace/grammar/diag"
)

// Set is the mutants of some functions.
type Set struct {
	// Mutants are in the order of the source, and have no fate until they are tried.
	Mutants []*Mutant
	// Absent names the default functions that the package does not define.
	Absent []string
	// Unmutated has the changes of a Diff in which no fault can be made.
	Unmutated []Spot

	functions []*function
}

// function is one definition and the faults that can be made in it.
type function struct {
	*form
	// specials has the (defvar NAME) forms above it. They hold only within their file, so they travel with it.
	specials string
}

// replaceable is true of a definition that its callers reach by its name.
func replaceable(definition *form) bool { return strings.HasSuffix(definition.head(), "defun") }

// Generate finds the single faults in the named functions, or if none is named, in those of the defaults that are defined.
// Bindings gives the name that a default has after a rename.
func (s *Source) Generate(names, defaults []string, bindings map[string]string) (*Set, error) {
	definitions := maps.Clone(s.macros)
	for _, file := range s.files {
		for _, top := range file.forms {
			if top.isFunction() {
				definitions[top.item(1).text] = top
			}
		}
	}
	set, chosen, wanted := &Set{}, names, map[*form]bool{}
	if len(names) == 0 {
		chosen = defaults
	}
	for _, name := range chosen {
		if renamed := bindings[name]; len(names) == 0 && definitions[renamed] != nil {
			name = renamed
		}
		switch definition := definitions[name]; {
		case definition != nil && replaceable(definition):
			wanted[definition] = true
		case len(names) == 0:
			set.Absent = append(set.Absent, name)
		case definition != nil:
			return nil, fmt.Errorf("%s is a %s, which is compiled into its callers or shares its name. Name a defun instead", name, definition.head())
		default:
			return nil, fmt.Errorf("the package in %s defines no function %q. %s", s.dir, name, diag.Suggest(name, slices.Sorted(maps.Keys(definitions))))
		}
	}
	for _, file := range s.files {
		for _, top := range file.forms {
			if wanted[top] {
				set.add(file, top, s.walk(top).faults)
			}
		}
	}
	if len(set.Mutants) == 0 {
		return nil, fmt.Errorf("found nothing to mutate in %s: no guard, write, call or copy in %s", s.dir, strings.Join(chosen, ", "))
	}
	return set, nil
}

// Generate finds the single faults in the forms that hold a change. There may be none.
func (d *Diff) Generate() *Set {
	set := &Set{Unmutated: slices.Clone(d.Others)}
	for _, function := range d.functions {
		faults := slices.DeleteFunc(d.head.walk(function.form).faults, func(f fault) bool {
			_, holds := function.firstMark(f.site)
			return !holds
		})
		if len(faults) > 0 && replaceable(function.form) {
			set.add(function.file, function.form, faults)
		} else {
			set.Unmutated = append(set.Unmutated, function.spot(function.marks[0], "changed"))
		}
	}
	return set
}

func (b *Set) add(f *file, definition *form, faults []fault) {
	fn := &function{form: definition}
	for _, top := range f.forms {
		if top.head() == "defvar" && len(top.items) == 2 && top.at < definition.at {
			fn.specials += top.String()
		}
	}
	var mutants []*Mutant
	seen := map[[sha256.Size]byte]bool{}
	for _, fault := range faults {
		mutant := &Mutant{File: f.path, Function: definition.item(1).text, Change: fault.change, function: fn, fault: fault}
		mutant.Line, mutant.Column = f.place(fault.site.at)
		if text := sha256.Sum256([]byte(mutant.Definition())); !seen[text] {
			seen[text], mutants = true, append(mutants, mutant)
		}
	}
	slices.SortStableFunc(mutants, func(a, b *Mutant) int { return cmp.Compare(a.fault.site.at, b.fault.site.at) })
	b.functions, b.Mutants = append(b.functions, fn), append(b.Mutants, mutants...)
}
