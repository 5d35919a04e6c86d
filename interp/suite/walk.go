package suite

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Walk visits root and all that is under it, each folder before it is listed. Where a path cannot be
// followed or listed, visit gets the error and no info.
//
// It follows links, except back into a folder that it is in, and passes over hidden names,
// which is where editors keep their lock files. It does not use io/fs, whose names must be UTF-8.
func Walk(root string, visit func(path string, info fs.FileInfo, err error)) { walk(root, visit, nil) }

func walk(path string, visit func(string, fs.FileInfo, error), above []fs.FileInfo) {
	info, err := os.Stat(path)
	if err == nil && slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }) {
		return
	}
	if visit(path, info, err); err != nil || !info.IsDir() {
		return
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		visit(path, nil, err)
	}
	for _, entry := range entries {
		if !Hidden(entry.Name()) {
			walk(filepath.Join(path, entry.Name()), visit, append(slices.Clip(above), info))
		}
	}
}

// Hidden reports whether a search passes over the file or folder at path.
func Hidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

// IsTrace reports whether path is named as a trace file is.
func IsTrace(path string) bool { return strings.EqualFold(filepath.Ext(path), traceExtension) }
