package mutate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"fzfa-trace/grammar/diag"
)

// Set is the mutants of some functions in one file.
type Set struct {
	// Mutants are in the order of the source, and have no fate until they are tried.
	Mutants []*Mutant
	// Absent names the seams that the file does not define.
	Absent []string

	functions []*function
}

// function is one definition and the faults that can be made in it.
type function struct {
	*form
	// specials has the (defvar NAME) forms above it. They hold only within their file, so they travel with it.
	specials string
	mutants  []*Mutant
}

// file is the top level of a subject's source.
type file struct {
	path, source string
	// lines has the offset at which each starts.
	lines       []int
	definitions map[string]*form
	macros      map[string]*form
	specials    []*form
}

// Generate finds the single faults in the named functions of a file, or if none is named, in those of the seams that it defines.
func Generate(path string, source []byte, names, seams []string) (*Set, error) {
	file, err := readFile(path, source)
	if err != nil {
		return nil, err
	}
	set, chosen := &Set{}, names
	if len(names) == 0 {
		chosen = seams
	}
	for i, name := range chosen {
		definition := file.definitions[name]
		switch {
		case slices.Index(chosen, name) < i:
		case definition != nil && strings.HasSuffix(definition.head(), "defun"):
			set.functions = append(set.functions, file.function(definition))
		case len(names) == 0:
			set.Absent = append(set.Absent, name)
		case definition != nil:
			return nil, fmt.Errorf("%s is a %s, which is compiled into its callers. Name one of those instead", name, definition.head())
		default:
			return nil, fmt.Errorf("%s defines no function %q. %s", path, name, diag.Suggest(name, slices.Sorted(maps.Keys(file.definitions))))
		}
	}
	slices.SortFunc(set.functions, func(a, b *function) int { return a.at - b.at })
	for _, function := range set.functions {
		set.Mutants = append(set.Mutants, function.mutants...)
	}
	if len(set.Mutants) == 0 {
		return nil, fmt.Errorf("found nothing to mutate in %s: no guard, write, call or copy in %s", path, strings.Join(chosen, ", "))
	}
	return set, nil
}

func readFile(path string, source []byte) (*file, error) {
	text := strings.ReplaceAll(strings.TrimPrefix(string(source), "\ufeff"), "\r\n", "\n")
	f := &file{path: path, source: text, definitions: map[string]*form{}, macros: map[string]*form{}, lines: []int{0}}
	for line := range strings.Lines(text) {
		f.lines = append(f.lines, f.lines[len(f.lines)-1]+len(line))
	}
	forms, at, err := readForms(text)
	if err != nil {
		line, column := f.place(at)
		return nil, fmt.Errorf("%s:%d:%d: %w", path, line, column, err)
	}
	for _, top := range forms {
		switch name := top.item(1).text; top.head() {
		case "defmacro", "cl-defmacro":
			f.macros[name], f.definitions[name] = top, top
		case "defun", "cl-defun", "defsubst", "cl-defsubst", "define-inline":
			f.definitions[name] = top
		case "defvar":
			if len(top.items) == 2 {
				f.specials = append(f.specials, top)
			}
		}
	}
	return f, nil
}

func (f *file) place(at int) (line, column int) {
	line, _ = slices.BinarySearch(f.lines, at+1)
	return line, 1 + utf8.RuneCountInString(f.source[f.lines[line-1]:at])
}

func (f *file) function(definition *form) *function {
	fn := &function{form: definition}
	for _, special := range f.specials {
		if special.at < definition.at {
			fn.specials += special.String()
		}
	}
	w := walker{macros: f.macros}
	w.body(definition.from(3), returned)
	seen := map[[sha256.Size]byte]bool{}
	for _, fault := range w.faults {
		mutant := &Mutant{File: f.path, Function: definition.item(1).text, Change: fault.change, function: fn, fault: fault}
		mutant.Line, mutant.Column = f.place(fault.site.at)
		if text := sha256.Sum256([]byte(mutant.Definition())); !seen[text] {
			seen[text], fn.mutants = true, append(fn.mutants, mutant)
		}
	}
	slices.SortStableFunc(fn.mutants, func(a, b *Mutant) int { return cmp.Compare(a.fault.site.at, b.fault.site.at) })
	return fn
}
