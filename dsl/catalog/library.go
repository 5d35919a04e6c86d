package catalog

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
)

const builtinPrefix = "builtin:"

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

// For returns the built-in catalog under the nearest of the user's at or above dir,
// or alone if dir is empty. The catalog is nil if there is any error.
func (l *Library) For(dir string) (*Catalog, hcl.Diagnostics) {
	paths := Nearest(dir)
	key := strings.Join(paths, "\x00")
	l.mu.Lock()
	defer l.mu.Unlock()
	result, ok := l.catalogs[key]
	if !ok {
		layers := []layer{l.base()}
		if len(paths) > 0 {
			layers = append(layers, l.readUser(paths))
		}
		result.catalog, result.diags = resolve(layers, l.builtin, l.known)
		l.catalogs[key] = result
	}
	return result.catalog, slices.Clone(result.diags)
}

// Sources returns the text of every file read so far, by the name that diagnostics give it.
func (l *Library) Sources() map[string][]byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.sources)
}

// readBuiltin parses the files at once, since every command waits for them.
func (l *Library) readBuiltin() layer {
	names, _ := fs.Glob(l.builtin, "*.hcl") // Only a bad pattern fails.
	files := make([]layer, len(names))
	var parsing sync.WaitGroup
	for i, name := range names {
		parse := l.read(l.builtin, name, builtinPrefix+name, "")
		parsing.Go(func() { files[i] = parse() })
	}
	parsing.Wait()
	var all layer
	for _, file := range files {
		all.add(file)
	}
	return all
}

func (l *Library) readUser(paths []string) layer {
	var all layer
	for _, path := range paths {
		all.add(l.read(oneFile(path), ".", path, filepath.Dir(path))())
	}
	return all
}

func (l *layer) add(file layer) {
	l.blocks = append(l.blocks, file.blocks...)
	l.diags = append(l.diags, file.diags...)
	l.unreadable = l.unreadable || file.unreadable
}

// read keeps a file's text, and returns the function that parses it.
func (l *Library) read(from fs.FS, name, shown, dir string) func() layer {
	source, problem := readSource(from, name, shown)
	if problem != nil {
		return func() layer { return layer{diags: hcl.Diagnostics{problem}, unreadable: true} }
	}
	l.sources[shown] = source
	return func() layer { return parse(source, shown, dir) }
}
