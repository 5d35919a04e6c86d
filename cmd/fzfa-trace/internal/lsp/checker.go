package lsp

import (
	"context"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/protocol"
)

// pollInterval is how often a checker looks at the other files that its diagnostics depend on.
const pollInterval = 300 * time.Millisecond

// checker keeps the diagnostics of one open file up to date.
type checker struct {
	client   protocol.Client
	catalogs *catalogs
	newest   *document
	cancel   context.CancelFunc
	// checking admits one check at a time. A version that is replaced while it waits is never checked.
	checking sync.Mutex
	// includes names the files that the last check tried to include. It is guarded by checking.
	includes []string
	// publishing keeps diagnostics from going out after stop has returned.
	publishing sync.Mutex
}

func (c *checker) start(ctx context.Context, doc *document) {
	c.stop()
	ctx, c.cancel = context.WithCancel(ctx)
	c.newest = doc
	go c.follow(ctx, doc)
}

func (c *checker) stop() {
	c.publishing.Lock()
	defer c.publishing.Unlock()
	if c.cancel != nil {
		c.cancel()
	}
}

// follow checks a document, and again whenever its catalog or an included file changes on disk.
func (c *checker) follow(ctx context.Context, doc *document) {
	for seen := c.refresh(ctx, doc, nil); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
			seen = c.refresh(ctx, doc, seen)
		}
	}
}

// refresh checks a document unless the disk is as it was seen, and returns how it is.
func (c *checker) refresh(ctx context.Context, doc *document, seen []stamp) []stamp {
	c.checking.Lock()
	defer c.checking.Unlock()
	if ctx.Err() != nil {
		return seen
	}
	// Stamping first means that a save during the check leads to another.
	// The first stamp keeps the list from being empty, as it is before any check.
	now := append([]stamp{{}}, catalogStamps(doc.path)...)
	for _, path := range c.includes {
		now = append(now, stampOf(path))
	}
	if !slices.Equal(now, seen) {
		checked := c.catalogs.loaderFor(doc.path).Check(doc.path, doc.source)
		o := newOutline(doc, checked.File)
		c.publish(ctx, doc, o.diagnose(ctx, checked.Diagnostics))
		if ctx.Err() == nil {
			c.includes = o.allIncludes()
		}
	}
	return now
}

func (c *checker) publish(ctx context.Context, doc *document, diags []protocol.Diagnostic) {
	c.publishing.Lock()
	defer c.publishing.Unlock()
	if ctx.Err() == nil {
		// A failed write ends the connection, and Serve reports it.
		_ = c.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{
			URI: doc.uri, Version: protocol.NewOptional(doc.version), Diagnostics: diags,
		})
	}
}
