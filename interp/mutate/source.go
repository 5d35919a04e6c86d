package mutate

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"fzfa-trace/models"
)

// Source is the Lisp of a package.
type Source struct {
	dir   string
	files []*file
	// macros has the package's own, by name.
	macros map[string]*form
}

// file is the top level of one of a package's files.
type file struct {
	// name is within the package's folder, and path is under that folder as the user named it.
	name, path, text string
	// lines has the offset at which each starts.
	lines []int
	// forms has those inside the likes of with-eval-after-load in place of that, if it defines functions.
	forms []*form
}

var (
	definesFunction = regexp.MustCompile(`^(?:(?:cl-)?(?:defun|defsubst)|cl-defmethod|define-advice)$`)
	definesMacro    = regexp.MustCompile(`^(?:(?:cl-)?defmacro|define-inline)$`)
	wraps           = regexp.MustCompile(`^(?:progn|when|unless|if|let\*?|eval-and-compile|with-eval-after-load|with-no-warnings)$`)
)

func (f *form) isFunction() bool { return definesFunction.MatchString(f.head()) }

// Parse reads what models.Package.Read has found in a folder.
func Parse(dir string, contents map[string][]byte) (*Source, error) {
	s := &Source{dir: dir, macros: map[string]*form{}}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if name == models.DefectsFile {
			continue
		}
		text := strings.ReplaceAll(strings.TrimPrefix(string(contents[name]), "\ufeff"), "\r\n", "\n")
		f := &file{name: name, path: filepath.Join(dir, name), text: text, lines: []int{0}}
		for line := range strings.Lines(text) {
			f.lines = append(f.lines, f.lines[len(f.lines)-1]+len(line))
		}
		forms, at, err := readForms(text)
		if err != nil {
			line, column := f.place(at)
			return nil, fmt.Errorf("%s:%d:%d: %w", f.path, line, column, err)
		}
		f.forms, _ = unwrap(forms)
		for _, top := range f.forms {
			if definesMacro.MatchString(top.head()) {
				s.macros[top.item(1).text] = top
			}
		}
		s.files = append(s.files, f)
	}
	return s, nil
}

// unwrap replaces each form that wraps the definition of a function with its items, and reports whether it met one.
func unwrap(forms []*form) (flat []*form, met bool) {
	for _, f := range forms {
		met = met || f.isFunction()
		if wraps.MatchString(f.head()) {
			if inner, found := unwrap(f.items); found {
				flat, met = append(flat, inner...), true
				continue
			}
		}
		flat = append(flat, f)
	}
	return flat, met
}

func (f *file) line(at int) int {
	line, _ := slices.BinarySearch(f.lines, at+1)
	return line
}

func (f *file) place(at int) (line, column int) {
	line = f.line(at)
	return line, 1 + utf8.RuneCountInString(f.text[f.lines[line-1]:at])
}

// bodyAt returns the position in a function's definition of what follows its parameters.
func bodyAt(definition *form) int {
	if definition.head() == "cl-defmethod" {
		// Qualifiers come first.
		return 3 + max(0, slices.IndexFunc(definition.from(2), (*form).isList))
	}
	return 3
}

// walk gathers the faults and the steps of a function.
func (s *Source) walk(definition *form) *walker {
	w := &walker{macros: s.macros}
	w.body(definition.from(bodyAt(definition)), returned)
	return w
}
