package dsl

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fzfa-trace/grammar"
)

// collect gathers the definitions of a file and of its includes. chain names the files being read, outermost first.
func (c *checker) collect(tree *grammar.File, chain []string) {
	for _, s := range tree.Statements {
		switch {
		case s.Define != nil:
			c.define(s.Define)
		case s.Include != nil:
			if !c.include(s.Include, chain) {
				c.incomplete = true
			}
		case isBroken(s, "include"):
			c.incomplete = true
		case isBroken(s, "define") && len(s.Broken.Words) > 0 && c.definitions[s.Broken.Words[0]] == nil:
			c.definitions[s.Broken.Words[0]] = &definition{broken: true}
		}
	}
}

func isBroken(s *grammar.Statement, keyword string) bool {
	return s.Broken != nil && s.Broken.Keyword == keyword
}

// include reports whether the file's definitions are now known.
func (c *checker) include(s *grammar.Include, chain []string) bool {
	at, relative := grammar.RangeOf(s.Path), grammar.Unquote(s.Path.Value)
	if path.IsAbs(relative) || strings.Contains(relative, `\`) || path.Ext(relative) != ".trace" {
		c.errorf(at, "invalid include path", "Write a path relative to this file, with forward slashes, that ends in .trace.")
		return false
	}
	name := path.Join(path.Dir(filepath.ToSlash(at.Filename)), relative)
	identity := c.identity(name)
	if c.included[identity] {
		return true
	}
	if i := slices.IndexFunc(chain, func(outer string) bool { return c.identity(outer) == identity }); i >= 0 {
		c.errorf(at, "include cycle", "A file cannot include itself: %s -> %s.", strings.Join(chain[i:], " -> "), name)
		return false
	}
	if len(chain) > grammar.MaxNesting {
		c.errorf(at, "nesting too deep", "Includes may nest at most %d deep.", grammar.MaxNesting)
		return false
	}
	// A link could make a stranger's trace quote any file in its errors.
	source, err := c.read(name, fs.Lstat)
	if err != nil {
		c.add(unreadable(at, name, err))
		return false
	}
	if c.included == nil {
		c.included, c.file.Included = map[string]bool{}, map[string][]byte{}
	}
	c.file.Included[name] = source
	tree, diags := grammar.Parse(name, source)
	c.diags = append(c.diags, diags...)
	c.collect(tree, append(chain, name))
	c.included[identity] = true
	return len(diags) == 0
}

// identity is the same for every path to one file.
func (c *checker) identity(name string) string {
	if c.FS == nil {
		if absolute, err := filepath.Abs(name); err == nil {
			name = absolute
		}
		if resolved, err := filepath.EvalSymlinks(name); err == nil {
			name = resolved
		}
	}
	return path.Clean(name)
}
