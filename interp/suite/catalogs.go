package suite

import (
	"path/filepath"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
)

// BuiltIn returns the built-in catalog alone.
var BuiltIn = sync.OnceValue(func() *catalog.Catalog {
	cat, diags := NewLoader().library.For("")
	if cat == nil {
		panic(diags)
	}
	return cat
})

// ModelsOf returns a catalog's models, or the built-in ones for the nil that stands for a catalog with errors.
func ModelsOf(cat *catalog.Catalog) []*models.Model {
	if cat == nil {
		return BuiltIn().Models
	}
	return cat.Models
}

// Catalog returns the catalog for work that starts from no file: the one that governs the default traces.
func (l *Loader) Catalog() (*catalog.Catalog, error) {
	cat, diags := l.library.For(homeDir())
	if diags.HasErrors() {
		return nil, &Invalid{diags, l.library.Sources()}
	}
	// The folder is searched for catalogs alone. What is wrong with its traces is for the commands that read them.
	var found listing
	if dir, exists := UserDir(); exists {
		found, _ = find(dir)
	}
	if err := l.invalid(nil, append(StrayCatalogs(homeDir()), idleCatalogs(found.catalogs, found.targets)...)); err != nil {
		return nil, err
	}
	return cat, nil
}

// CatalogDir returns the folder from which the catalog of the trace file at path is looked for.
func CatalogDir(path string) string {
	dir := filepath.Dir(path)
	// A search saves its failures outside traces/, and they must fail again under the catalog that it used.
	if strings.HasPrefix(path, Builtin) || catalog.Nearest(dir) == nil && inCheckout(path) {
		return homeDir()
	}
	return dir
}

// catalogOf looks for a catalog once for each folder.
func (l *Loader) catalogOf(path string) (*catalog.Catalog, hcl.Diagnostics) {
	l.mu.Lock()
	defer l.mu.Unlock()
	dir := folderOf(path)
	found, ok := l.catalogs[dir]
	if !ok {
		from := CatalogDir(path)
		// A failure that was saved elsewhere means nothing without the models and drivers that it was found with.
		if home, _ := l.library.For(homeDir()); catalog.Nearest(from) == nil && home != nil && home.Extends() {
			from = homeDir()
		}
		found.Catalog, found.Diagnostics = l.library.For(from)
		l.catalogs[dir] = found
	}
	return found.Catalog, found.Diagnostics
}

// folderOf takes all the built-in files to be in one folder.
func folderOf(path string) string {
	if strings.HasPrefix(path, Builtin) {
		return Builtin
	}
	return filepath.Dir(path)
}
