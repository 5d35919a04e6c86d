package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp/suite"
)

// stamp changes when a file is saved, made or removed.
type stamp struct {
	path           string
	size, modified int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{path: path}
	}
	return stamp{path, info.Size(), info.ModTime().UnixNano()}
}

// catalogStamps covers the catalog of a trace file, and the files that may be refused as misnamed ones.
func catalogStamps(tracePath string) []stamp {
	dir := suite.CatalogDir(tracePath)
	var stamps []stamp
	for _, path := range slices.Concat(catalog.Nearest(dir), suite.StrayCatalogs(dir), suite.StrayCatalogs(filepath.Dir(tracePath))) {
		stamps = append(stamps, stampOf(path))
	}
	return stamps
}

// catalogs keeps a loader for each folder, until its catalog changes.
type catalogs struct {
	mu     sync.Mutex
	byPath map[string]stampedLoader
}

type stampedLoader struct {
	stamps []stamp
	loader *suite.Loader
}

func (c *catalogs) loaderFor(tracePath string) *suite.Loader {
	dir, now := filepath.Dir(tracePath), catalogStamps(tracePath)
	c.mu.Lock()
	defer c.mu.Unlock()
	kept := c.byPath[dir]
	if kept.loader == nil || !slices.Equal(kept.stamps, now) {
		kept = stampedLoader{now, suite.NewLoader()}
		kept.loader.AllowBare = true
		c.byPath[dir] = kept
	}
	return kept.loader
}

// catalogFor returns the catalog that governs a trace file, or nil if it has errors.
func (c *catalogs) catalogFor(tracePath string) *catalog.Catalog {
	return c.loaderFor(tracePath).Check(tracePath, []byte{}).Catalog
}
