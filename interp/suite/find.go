package suite

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fzfa-trace/dsl"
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
	named := len(paths) > 0
	if !named {
		paths = []string{Builtin}
		if dir, exists := UserDir(); exists {
			paths = append(paths, dir)
		}
	}
	var targets []Target
	seen := map[Target]bool{}
	for _, path := range paths {
		found, err := find(path)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 && named {
			return nil, fmt.Errorf("%w in %s", ErrNoTraces, path)
		}
		for _, target := range found {
			if key := (Target{Path: filepath.Clean(target.Path), Line: target.Line}); !seen[key] {
				seen[key], targets = true, append(targets, target)
			}
		}
	}
	return targets, nil
}

func find(path string) ([]Target, error) {
	target := Target{Path: path}
	if match := withLine.FindStringSubmatch(path); match != nil {
		target.Path = match[1]
		target.Line, _ = strconv.Atoi(match[2])
	}
	if name, builtin := strings.CutPrefix(target.Path, Builtin); builtin {
		return walk(target, traces.FS, cmp.Or(strings.TrimSuffix(name, "/"), "."), func(found string) string { return Builtin + found })
	}
	if filepath.Ext(target.Path) == ".hcl" {
		return nil, fmt.Errorf("%s is a catalog, not a trace. It is checked along with the traces that it governs", path)
	}
	info, err := os.Stat(target.Path)
	if err != nil || !info.IsDir() {
		return []Target{target}, err
	}
	return walk(target, os.DirFS(target.Path), ".", func(found string) string { return filepath.Join(target.Path, found) })
}

// walk passes over hidden files and folders, which is where editors keep their lock files.
// It follows a link to a folder unless that leads back into one of above, the folders that it is in.
func walk(target Target, files fs.FS, path string, pathOf func(string) string, above ...fs.FileInfo) ([]Target, error) {
	info, err := fs.Stat(files, path)
	isTrace := strings.EqualFold(filepath.Ext(path), ".trace")
	switch {
	case err != nil && len(above) == 0:
		return nil, fmt.Errorf("%s: %w", target.Path, err)
	case err == nil && info.IsDir():
	case len(above) == 0:
		return []Target{target}, nil
	case isTrace:
		return []Target{{Path: pathOf(path), Folder: target.Path}}, nil
	default:
		return nil, nil
	}
	if slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }) {
		return nil, nil
	}
	entries, err := fs.ReadDir(files, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", target.Path, err)
	}
	var targets []Target
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		found, err := walk(target, files, filepath.Join(path, entry.Name()), pathOf, append(slices.Clip(above), info)...)
		if err != nil {
			return nil, err
		}
		targets = append(targets, found...)
	}
	return targets, nil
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
