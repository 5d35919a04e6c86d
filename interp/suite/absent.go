package suite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fzfa-trace/grammar/diag"
)

// Unreadable puts an error about a path that the user gave in the user's terms. It leaves any other, or nil, as it is.
func Unreadable(err error) error {
	failure, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	path := filepath.Clean(failure.Path)
	if _, linkErr := os.Lstat(path); !errors.Is(linkErr, fs.ErrNotExist) {
		return fmt.Errorf("cannot read %s: %w", failure.Path, failure.Err)
	}
	siblings, _ := os.ReadDir(filepath.Dir(path))
	return absent("", path, siblings)
}

// absent is the error for a path that is not among the entries of its folder.
func absent(prefix, path string, siblings []fs.DirEntry) error {
	dir, name := filepath.Split(path)
	// A shared extension is no resemblance.
	stem := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	var stems []string
	for _, entry := range siblings {
		stems = append(stems, stem(entry.Name()))
	}
	if near := diag.Nearest(stem(name), stems); near != "" {
		nearest := siblings[slices.Index(stems, near)].Name()
		return fmt.Errorf("there is no file or folder %q. Did you mean %q?", prefix+path, prefix+dir+nearest) //nolint:staticcheck // it ends in a question
	}
	return fmt.Errorf("there is no file or folder %q", prefix+path)
}
