package suite

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"fzfa-trace/dsl/catalog"
)

const (
	traceExtension   = ".trace"
	catalogExtension = ".hcl"
)

// Relevant reports whether a file of this name may be read, or refused for its name.
func Relevant(path string) bool {
	return resembles(path, traceExtension) || resembles(path, catalogExtension)
}

// resembles reports whether path ends in extension, or in a slip for it: a typing error, a .txt that an
// editor has added, or nothing. A backup, or a file that was set aside as x.trace.off, does not.
func resembles(path, extension string) bool {
	name := strings.TrimRight(strings.ToLower(filepath.Base(path)), " .")
	if Hidden(path) || strings.HasSuffix(name, "~") || strings.HasSuffix(name, "#") {
		return false
	}
	written := filepath.Ext(strings.TrimSuffix(name, ".txt"))
	if written == "" {
		return filepath.Ext(name) == ""
	}
	reordered := slices.Equal(slices.Sorted(slices.Values([]byte(written))), slices.Sorted(slices.Values([]byte(extension))))
	return reordered || levenshtein.Distance(written, extension, nil) <= 1
}

var (
	traceHeader = regexp.MustCompile(`^(\s|#[^\r\n]*[\r\n])*((trace|include)[ \t]+"|define[ \t].*\{)`)
	// A folder's name may have a dot in it too, as in 1.0.4 or traces.d.
	fileExtension = regexp.MustCompile(`\.[A-Za-z]{2,}$`)
)

// passedOver returns an error if something that Walk came to, and that is not read, may hold traces.
func passedOver(path string, err error) error {
	if err != nil {
		target, notLink := os.Readlink(path)
		switch {
		case notLink != nil:
			return err
		case fileExtension.MatchString(path) && !Relevant(path):
			return nil
		}
		return fmt.Errorf("%q is a link to %q, which cannot be read, so traces may be missing. Mend or remove the link", path, target)
	}
	if !resembles(path, traceExtension) || !traceHeader.Match(catalog.Skim(path)) {
		return nil
	}
	return fmt.Errorf("%q holds a trace, but only files that end in %s are read. Rename it, or add .off to its name to keep it unread", path, traceExtension)
}

// StrayCatalogs lists the files from dir up to its checkout that are named like a catalog and are part of none.
func StrayCatalogs(dir string) []string {
	var strays []string
	for dir, _ = filepath.Abs(dir); ; dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir)
		own := catalog.FilesIn(dir)
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); !entry.IsDir() && mayBeCatalog(path) && !slices.Contains(own, path) {
				strays = append(strays, path)
			}
		}
		if above, err := os.Stat(filepath.Dir(dir)); err != nil || isShared(above) || holds(dir, SubjectFile) || dir == filepath.Dir(dir) {
			return strays
		}
	}
}

// straysAround lists the stray catalogs on the way from each target to its catalog.
func straysAround(targets []Target) []string {
	var strays []string
	seen := map[string]bool{}
	for _, target := range targets {
		dir := folderOf(target.Path)
		if seen[dir] {
			continue
		}
		seen[dir], strays = true, append(strays, StrayCatalogs(CatalogDir(target.Path))...)
		if dir != Builtin {
			strays = append(strays, StrayCatalogs(dir)...)
		}
	}
	return strays
}

// mayBeCatalog leaves out most files with no extension, since the folders above a trace may be full of programs.
func mayBeCatalog(path string) bool {
	return resembles(path, catalogExtension) && filepath.Ext(path) != "" || strings.EqualFold(filepath.Base(path), "contracts")
}

// idleCatalogs lists those of the files, found in searched folders, that are misnamed or have no trace beside or under them.
func idleCatalogs(files []string, targets []Target) []string {
	governed := map[string]bool{}
	for _, target := range append(slices.Clip(targets), Target{Path: filepath.Join(homeDir(), traceExtension)}) {
		for dir, _ := filepath.Abs(filepath.Dir(target.Path)); !governed[dir]; dir = filepath.Dir(dir) {
			governed[dir] = true
		}
	}
	var idle []string
	for _, file := range files {
		if path, _ := filepath.Abs(file); !governed[filepath.Dir(path)] || !slices.Contains(catalog.FilesIn(filepath.Dir(path)), path) {
			idle = append(idle, path)
		}
	}
	return idle
}

// unread returns the errors for those of the files that declare blocks which the loader has not read.
func (l *Loader) unread(paths []string) *Invalid {
	invalid := &Invalid{Sources: map[string][]byte{}}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if problem, source := l.library.Unread(path); problem != nil {
			invalid.Diagnostics, invalid.Sources[path] = append(invalid.Diagnostics, problem), source
		}
	}
	return invalid
}
