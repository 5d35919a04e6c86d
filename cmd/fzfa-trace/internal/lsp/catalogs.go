package lsp

import (
	"os"
	"path/filepath"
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

// catalogs keeps a loader for each catalog file, until that file changes.
type catalogs struct {
	mu     sync.Mutex
	byPath map[string]stampedLoader
}

type stampedLoader struct {
	stamp
	loader *suite.Loader
}

func (c *catalogs) loaderFor(tracePath string) *suite.Loader {
	now := stampOf(catalog.Nearest(filepath.Dir(tracePath)))
	c.mu.Lock()
	defer c.mu.Unlock()
	kept := c.byPath[now.path]
	if kept.loader == nil || kept.stamp != now {
		kept = stampedLoader{now, suite.NewLoader()}
		kept.loader.AllowBare = true
		c.byPath[now.path] = kept
	}
	return kept.loader
}

// catalogFor returns the catalog that governs a trace file, or nil if it has errors.
func (c *catalogs) catalogFor(tracePath string) *catalog.Catalog {
	return c.loaderFor(tracePath).Check(tracePath, []byte{}).Catalog
}
