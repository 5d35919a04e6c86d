package catalog

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
)

const (
	userFile      = "contracts.hcl"
	builtinPrefix = "builtin:"
)

// Library loads catalogs and keeps them. It is safe for concurrent use.
type Library struct {
	builtin fs.FS
	known   []*models.Model
	base    func() layer

	mu       sync.Mutex
	sources  map[string][]byte
	catalogs map[string]loaded
}

type loaded struct {
	catalog *Catalog
	diags   hcl.Diagnostics
}

// NewLibrary returns a Library whose built-in catalog is every *.hcl at the root of builtin.
// Nothing is read until the first call of For.
func NewLibrary(builtin fs.FS, known []*models.Model) *Library {
	l := &Library{builtin: builtin, known: known, sources: map[string][]byte{}, catalogs: map[string]loaded{}}
	l.base = sync.OnceValue(l.readBuiltin)
	return l
}

// For returns the built-in catalog under the nearest contracts.hcl at or above dir,
// or alone if dir is empty. The catalog is nil if there is any error.
func (l *Library) For(dir string) (*Catalog, hcl.Diagnostics) {
	path := Nearest(dir)
	l.mu.Lock()
	defer l.mu.Unlock()
	result, ok := l.catalogs[path]
	if !ok {
		layers := []layer{l.base()}
		if path != "" {
			layers = append(layers, l.read(os.DirFS(filepath.Dir(path)), userFile, path, filepath.Dir(path)))
		}
		result.catalog, result.diags = resolve(layers, l.builtin, l.known)
		l.catalogs[path] = result
	}
	return result.catalog, slices.Clone(result.diags)
}

// Sources returns the text of every file read so far, by the name that diagnostics give it.
func (l *Library) Sources() map[string][]byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.sources)
}

// Nearest returns the absolute path of the contracts.hcl at or above dir,
// or "" if there is none or dir is empty.
func Nearest(dir string) string {
	if dir == "" {
		return ""
	}
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	for {
		// Lstat, so that a broken link is reported instead of passed over.
		path := filepath.Join(dir, userFile)
		if _, err := os.Lstat(path); err == nil {
			return path
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

func (l *Library) readBuiltin() layer {
	var all layer
	names, _ := fs.Glob(l.builtin, "*.hcl") // Only a bad pattern fails.
	for _, name := range names {
		file := l.read(l.builtin, name, builtinPrefix+name, "")
		all.blocks = append(all.blocks, file.blocks...)
		all.diags = append(all.diags, file.diags...)
		all.unreadable = all.unreadable || file.unreadable
	}
	return all
}

func (l *Library) read(from fs.FS, name, shown, dir string) layer {
	source, problem := readSource(from, name, shown)
	if problem != nil {
		return layer{diags: hcl.Diagnostics{problem}, unreadable: true}
	}
	l.sources[shown] = source
	return parse(source, shown, dir)
}
