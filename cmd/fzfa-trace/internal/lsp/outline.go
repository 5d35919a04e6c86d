package lsp

import (
	"bytes"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/grammar"
	"fzfa-trace/interp/suite"
)

// outline is a document as checked traces and as written statements. It serves one goroutine.
type outline struct {
	*document
	file    *dsl.File
	sources map[string][]byte
	parsed  map[string][]*grammar.Statement
}

func newOutline(doc *document, file *dsl.File) *outline {
	return &outline{doc, file, file.Sources(), map[string][]*grammar.Statement{}}
}

// readOutline plays no model, so its time does not depend on the number of orders.
func readOutline(doc *document, cat *catalog.Catalog) *outline {
	file, _ := dsl.Loader{Models: suite.ModelsOf(cat)}.Parse(doc.path, doc.source)
	return newOutline(doc, file)
}

// statements returns the outermost statements of the document, or of a file that it includes.
func (o *outline) statements(name string) []*grammar.Statement {
	if _, ok := o.parsed[name]; !ok {
		tree, _ := grammar.Parse(name, o.sources[name])
		o.parsed[name] = tree.Statements
	}
	return o.parsed[name]
}

// fileNames lists the document, then what it includes.
func (o *outline) fileNames() []string {
	return append([]string{o.path}, slices.Sorted(maps.Keys(o.file.Included))...)
}

// includes returns the include statements of one file. Most have none, and are spared a second parse.
func (o *outline) includes(name string) []*grammar.Statement {
	if !bytes.Contains(o.sources[name], []byte("include")) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(o.statements(name)), func(s *grammar.Statement) bool { return s.Include == nil })
}

func includedPath(s *grammar.Statement) string {
	return path.Join(path.Dir(filepath.ToSlash(s.Range.Filename)), grammar.Unquote(s.Include.Path.Value))
}

// allIncludes names every file that the document tries to include, whether or not it exists.
func (o *outline) allIncludes() []string {
	var paths []string
	for _, name := range o.fileNames() {
		for _, s := range o.includes(name) {
			paths = append(paths, includedPath(s))
		}
	}
	return paths
}

// includeOf returns the document's include statement that leads to a file, or nil.
func (o *outline) includeOf(target string) *grammar.Statement {
	visited := map[string]bool{}
	var search func(name string) *grammar.Statement
	search = func(name string) *grammar.Statement {
		visited[name] = true
		for _, s := range o.includes(name) {
			if next := includedPath(s); next == target || !visited[next] && search(next) != nil {
				return s
			}
		}
		return nil
	}
	return search(o.path)
}

func (o *outline) definitions() []*grammar.Statement {
	var found []*grammar.Statement
	for _, name := range o.fileNames() {
		for _, s := range o.statements(name) {
			if s.Define != nil {
				found = append(found, s)
			}
		}
	}
	return found
}

// statementAt returns the innermost statement at an offset, else the first on its line, else nil.
func (o *outline) statementAt(offset int) *grammar.Statement {
	var found *grammar.Statement
	line := o.lineOf(offset) + 1
	walk(o.statements(o.path), func(s *grammar.Statement) {
		if s.Range.Start.Line <= line && line <= s.Range.End.Line && (found == nil || s.Range.Start.Byte <= offset) {
			found = s
		}
	})
	return found
}

func (o *outline) location(at hcl.Range) protocol.Location {
	if at.Filename == o.path {
		return protocol.Location{URI: o.uri, Range: o.rangeOf(at)}
	}
	// An editor drops the byte order mark of a file that it opens.
	source := bytes.TrimPrefix(o.sources[at.Filename], []byte("\ufeff"))
	mark := len(o.sources[at.Filename]) - len(source)
	return protocol.Location{URI: uri.File(at.Filename), Range: newText(source).between(max(0, at.Start.Byte-mark), max(0, at.End.Byte-mark))}
}

func walk(statements []*grammar.Statement, visit func(*grammar.Statement)) {
	for _, s := range statements {
		visit(s)
		if block := s.Block(); block != nil {
			walk(block.Statements, visit)
		}
	}
}

// extent covers a statement and those in its block.
func extent(s *grammar.Statement) hcl.Range {
	if block := s.Block(); block != nil && len(block.Statements) > 0 {
		return hcl.RangeBetween(s.Range, extent(block.Statements[len(block.Statements)-1]))
	}
	return s.Range
}

// comesFrom reports whether a step is written in a range, or its definition is used there.
func comesFrom(step *dsl.Step, at hcl.Range) bool {
	return step != nil && (at.Overlaps(step.Origin.Range) || step.Origin.Use != nil && at.Overlaps(*step.Origin.Use))
}
