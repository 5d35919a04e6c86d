package suite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/traces"
)

// DefaultDir is the name of the folder for the user's own traces.
const DefaultDir = "traces"

// Builtin starts the path of a built-in file or folder. Alone, it names them all.
const Builtin = "builtin:"

// Target is a file to read.
type Target struct {
	Path string
	// Line picks the one trace that holds it, if it is not 0.
	Line int
	// Folder is the path that led to the file, if that was a folder.
	Folder string
}

var withLine = regexp.MustCompile(`^(.+):([1-9][0-9]{0,8})$`)

// Find lists, once each, the files that paths name: a file, FILE:LINE, or a folder with all its .trace files.
// No paths mean the built-in traces and the user's.
func Find(paths []string) ([]Target, error) {
	found, err := search(paths)
	return found.targets, err
}

// listing is what a search has come across.
type listing struct {
	targets []Target
	// catalogs holds the files in the folders that are named like a catalog.
	catalogs []string
}

func search(paths []string) (listing, error) {
	if len(paths) == 0 {
		return searchDefaults()
	}
	var all listing
	seen := map[Target]bool{}
	for _, path := range paths {
		found, err := find(path)
		if err != nil {
			return listing{}, err
		}
		if len(found.targets) == 0 {
			return listing{}, fmt.Errorf("%w in %s", ErrNoTraces, path)
		}
		all.catalogs = append(all.catalogs, found.catalogs...)
		for _, target := range found.targets {
			if key := (Target{Path: filepath.Clean(target.Path), Line: target.Line}); !seen[key] {
				seen[key], all.targets = true, append(all.targets, target)
			}
		}
	}
	return all, nil
}

func searchDefaults() (listing, error) {
	builtin, err := find(Builtin)
	dir, exists := UserDir()
	if err != nil || !exists {
		return builtin, err
	}
	found, err := find(dir)
	// A copy of a built-in file, in its place and under its catalog, would only be replayed twice.
	found.targets = slices.Concat(builtin.targets, slices.DeleteFunc(found.targets, func(target Target) bool {
		name, _ := filepath.Rel(dir, target.Path)
		original, err := fs.ReadFile(traces.FS, name)
		if info, _ := os.Stat(target.Path); err != nil || info == nil || info.Size() != int64(len(original)) {
			return false
		}
		source, _ := os.ReadFile(target.Path)
		return bytes.Equal(source, original) && slices.Equal(catalog.Nearest(dir), catalog.Nearest(filepath.Dir(target.Path)))
	}))
	return found, err
}

func find(path string) (listing, error) {
	target := Target{Path: path}
	if match := withLine.FindStringSubmatch(path); match != nil {
		target.Path = match[1]
		target.Line, _ = strconv.Atoi(match[2])
	}
	if name, builtin := strings.CutPrefix(target.Path, Builtin); builtin {
		return findBuiltin(target, cmp.Or(strings.TrimSuffix(name, "/"), "."))
	}
	if strings.EqualFold(filepath.Ext(target.Path), catalogExtension) {
		return listing{}, fmt.Errorf("%s is a catalog, not a trace. It is checked along with the traces that it governs", path)
	}
	if info, err := os.Stat(target.Path); err != nil || !info.IsDir() {
		return listing{targets: []Target{target}}, Unreadable(err)
	}
	var found listing
	var problems []error
	Walk(target.Path, func(path string, info fs.FileInfo, err error) {
		switch {
		case err == nil && info.IsDir():
		case IsTrace(path):
			found.targets = append(found.targets, Target{Path: path, Folder: target.Path})
		case err == nil && mayBeCatalog(path):
			found.catalogs = append(found.catalogs, path)
		default:
			problems = append(problems, passedOver(path, err))
		}
	})
	return found, errors.Join(problems...)
}

func findBuiltin(target Target, root string) (listing, error) {
	var found listing
	err := fs.WalkDir(traces.FS, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			siblings, _ := fs.ReadDir(traces.FS, filepath.Dir(root))
			return absent(Builtin, root, siblings)
		case entry.IsDir():
		case name == root:
			found.targets = []Target{target}
		case IsTrace(name):
			found.targets = append(found.targets, Target{Path: Builtin + name, Folder: target.Path})
		}
		return nil
	})
	return found, err
}

// choose returns the traces that the target names. A line above the first header belongs to the first trace.
func (t Target) choose(all []*dsl.Trace) []*dsl.Trace {
	if t.Line == 0 || len(all) == 0 {
		return all
	}
	at := 0
	for i, trace := range all {
		first := trace.Range.Start.Line
		if trace.Comment != "" {
			first -= 1 + strings.Count(trace.Comment, "\n")
		}
		if first <= t.Line {
			at = i
		}
	}
	return all[at : at+1]
}
