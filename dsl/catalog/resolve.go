package catalog

import (
	"cmp"
	"embed"
	"io/fs"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
)

// resolver builds one Catalog and collects every error on the way.
type resolver struct {
	Catalog
	builtin fs.FS
	known   []*models.Model
	// blocks holds the blocks in force, by type, and positions finds one of them by name.
	blocks    map[string][]block
	positions map[name]int
	// contracts is in the order of blocks, unlike Catalog.Contracts.
	contracts []*Contract
	// wanted holds the blocks that a user's file refers to.
	wanted map[name]bool
	// off holds the reason for each oracle that is switched off.
	off   map[*Oracle]string
	diags hcl.Diagnostics
}

func resolve(layers []layer, builtin fs.FS, known []*models.Model) (*Catalog, hcl.Diagnostics) {
	alone := len(layers) > 1 && foreign(layers[0], layers[1])
	if alone {
		layers, builtin, known = layers[1:], embed.FS{}, nil
	}
	r := &resolver{Catalog: Catalog{Foreign: alone, pools: &sync.Map{}}, builtin: builtin, known: known, blocks: map[string][]block{}, positions: map[name]int{}, wanted: map[name]bool{}}
	for _, l := range layers {
		r.overlay(l)
	}
	if !slices.ContainsFunc(layers, func(l layer) bool { return l.unreadable }) {
		r.declareModels()
		r.subject()
		r.Monitors = mapped(r.blocks["monitor"], r.monitorState)
		for i, b := range r.blocks["monitor"] {
			r.updates(r.Monitors[i], b)
		}
		r.Oracles = mapped(r.blocks["oracle"], r.oracle)
		r.contracts = mapped(r.blocks["contract"], r.contract)
		r.Contracts = slices.SortedFunc(slices.Values(r.contracts), func(a, b *Contract) int { return cmp.Compare(a.ID, b.ID) })
		r.Defects = mapped(r.blocks["defect"], r.defect)
		r.Gaps = mapped(r.blocks["known_gap"], r.gap)
		r.Variants = mapped(r.blocks["variant"], r.variant)
		r.retire()
		r.disable()
	}
	if r.diags.HasErrors() {
		return nil, diag.Sorted(r.diags)
	}
	r.drop(func(o *Oracle) bool {
		key := name{"oracle", o.Name}
		return o.Pin && !r.wanted[key] && r.blocks["oracle"][r.positions[key]].dir == ""
	})
	r.dropDisabled()
	for _, kind := range fileSchema.Blocks {
		r.declared = append(r.declared, r.blocks[kind.Type]...)
	}
	return &r.Catalog, nil
}

// drop takes oracles out of force, with the defects and gaps that depend on them.
func (c *Catalog) drop(dropped func(*Oracle) bool) {
	c.Oracles = slices.DeleteFunc(c.Oracles, dropped)
	for _, contract := range c.Contracts {
		contract.Oracles = slices.DeleteFunc(contract.Oracles, dropped)
	}
	c.Defects = slices.DeleteFunc(c.Defects, func(d *Defect) bool { return dropped(d.CaughtBy) })
	c.Gaps = slices.DeleteFunc(c.Gaps, func(g *Gap) bool {
		g.Oracles = slices.DeleteFunc(g.Oracles, dropped)
		return g.Accept == nil && len(g.Oracles) == 0
	})
}

func mapped[S, T any](items []S, convert func(S) T) []T {
	var converted []T
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// weakening are the types of block that can make a built-in check pass without replacing anything.
var weakening = []string{"known_gap", "driver", "binding"}

// overlay adds a layer's blocks. One that replaces an earlier layer's takes its place in the order.
func (r *resolver) overlay(l layer) {
	r.diags = append(r.diags, l.diags...)
	declared := map[name]hcl.Range{}
	for _, b := range l.blocks {
		// Several may name one file, or the parts of different models.
		if b.Type == "disable" || slices.Contains(partTypes, b.Type) {
			r.blocks[b.Type] = append(r.blocks[b.Type], b)
			continue
		}
		key := name{b.Type, b.name()}
		if b.Type != "driver" && b.Type != "binding" && !hclsyntax.ValidIdentifier(b.name()) {
			r.errorf(b.LabelRanges[0], "Invalid name", "Start a name with a letter, and use only letters, digits, hyphens and underscores.")
		}
		first, duplicate := declared[key]
		position, replaces := r.positions[key]
		if duplicate {
			r.errorf(b.LabelRanges[0], "Duplicate "+b.Type, "%q is already declared at %s:%d. Rename or remove one of them.",
				b.name(), first.Filename, first.Start.Line)
		} else {
			declared[key] = b.DefRange
		}
		// A gap that accepts values does not speak of the same thing as one that excuses a rule.
		if replaces && !duplicate && (!b.has("accept") || r.blocks[b.Type][position].has("accept")) {
			if !b.sameAs(r.blocks[b.Type][position]) {
				r.note(Replaced, b.Type, b.name(), "", b)
			}
			r.blocks[b.Type][position] = b
			continue
		}
		if slices.Contains(weakening, b.Type) && b.dir != "" && !r.Foreign {
			r.note(Added, b.Type, b.name(), "", b)
		}
		// A duplicate is kept, so that its own errors are reported too.
		r.positions[key] = len(r.blocks[b.Type])
		r.blocks[b.Type] = append(r.blocks[b.Type], b)
	}
}

func (r *resolver) errorf(at hcl.Range, summary, detail string, args ...any) {
	r.diags = append(r.diags, diag.Errorf(at, summary, detail, args...))
}

// suggesting stops suggestions for errors that are never shown,
// which in a file of thousands of bad references would take quadratic time.
func (r *resolver) suggesting() bool { return len(r.diags) < diag.MaxShown }

func (r *resolver) unknown(at hcl.Range, kind, written string, valid []string) {
	suggestion := ""
	if r.suggesting() {
		suggestion = diag.Suggest(written, slices.Compact(slices.Sorted(slices.Values(valid))))
	}
	r.errorf(at, "Unknown "+kind, "There is no %s %q here. %s", kind, written, suggestion)
}

// Contract returns the contract with the given ID, or nil.
func (c *Catalog) Contract(id string) *Contract {
	i, found := slices.BinarySearchFunc(c.Contracts, id, func(c *Contract, id string) int { return cmp.Compare(c.ID, id) })
	if !found {
		return nil
	}
	return c.Contracts[i]
}

// ContractsOf returns the contracts that list the oracle, by ID.
func (c *Catalog) ContractsOf(o *Oracle) []*Contract {
	var listing []*Contract
	for _, contract := range c.Contracts {
		if slices.Contains(contract.Oracles, o) {
			listing = append(listing, contract)
		}
	}
	return listing
}

// Model returns the model with the given name, or nil.
func (c *Catalog) Model(name string) *models.Model {
	if i := slices.Index(c.ModelNames(), name); i >= 0 {
		return c.Models[i]
	}
	return nil
}

// ModelNames lists the models' names.
func (c *Catalog) ModelNames() []string {
	return mapped(c.Models, func(m *models.Model) string { return m.Name })
}
