package catalog

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Source is one block as it is written.
type Source struct {
	Kind, Name string
	At         hcl.Range
	// Text includes the comment directly above the block.
	Text string
}

// Sources returns every block that nothing has replaced.
func (c *Catalog) Sources() []Source {
	return mapped(c.declared, func(b block) Source {
		start := b.DefRange.Start.Byte
		for start > 0 && b.file[start-1] == '\n' {
			above := bytes.LastIndexByte(b.file[:start-1], '\n') + 1
			if b.file[above] != '#' {
				break
			}
			start = above
		}
		return Source{b.Type, b.name(), b.DefRange, string(b.file[start:b.end]) + "\n"}
	})
}

// sameAs reports whether two blocks differ only in comments and layout.
func (b block) sameAs(other block) bool {
	return slices.EqualFunc(b.tokens(), other.tokens(), func(x, y hclsyntax.Token) bool { return bytes.Equal(x.Bytes, y.Bytes) })
}

func (b block) tokens() hclsyntax.Tokens {
	tokens, _ := hclsyntax.LexConfig(b.file[b.DefRange.Start.Byte:b.end], "", hcl.InitialPos) // It has been parsed.
	return slices.DeleteFunc(tokens, func(t hclsyntax.Token) bool {
		return t.Type == hclsyntax.TokenComment || t.Type == hclsyntax.TokenNewline
	})
}

// Compare lists the blocks that were added, replaced or removed between two catalogs, by kind and name.
func Compare(base, head *Catalog) []Change {
	before := map[name][]block{}
	for _, b := range base.declared {
		key := name{b.Type, b.name()}
		before[key] = append(before[key], b)
	}
	var changes []Change
	var fresh []block
	for _, b := range head.declared {
		key := name{b.Type, b.name()}
		if i := slices.IndexFunc(before[key], b.sameAs); i >= 0 {
			before[key] = slices.Delete(before[key], i, i+1)
		} else {
			fresh = append(fresh, b)
		}
	}
	for _, b := range fresh {
		change, key := Change{How: Added, Kind: b.Type, Name: b.name(), At: b.DefRange}, name{b.Type, b.name()}
		if len(before[key]) > 0 {
			change.How, before[key] = Replaced, before[key][1:]
		}
		changes = append(changes, change)
	}
	for _, left := range before {
		for _, b := range left {
			changes = append(changes, Change{How: Removed, Kind: b.Type, Name: b.name(), At: b.DefRange})
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return changes
}
