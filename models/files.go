package models

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// DefectsFile holds the defects of a subject's own catalog. It lies beside the package, and is no part of it.
const DefectsFile = "fzfa-trace-defects.el"

// Read returns the package's files in a folder, and the DefectsFile if that is there, by their names within it.
func (p *Package) Read(dir string) (map[string][]byte, error) {
	names := []string{p.Main}
	for _, pattern := range []string{p.Pattern, DefectsFile} {
		matches, err := fs.Glob(os.DirFS(dir), pattern)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", pattern, err)
		}
		for _, name := range matches {
			if !Hidden(name) {
				names = append(names, name)
			}
		}
	}
	files := map[string][]byte{}
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		files[name] = content
	}
	return files, nil
}

// Hidden is true of such files as .dir-locals.el, and the lock that Emacs keeps beside an unsaved file.
func Hidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }
