package report

import (
	"slices"
	"strings"

	"fzfa-trace/dsl/catalog"
)

// catalogChange is a block by which one catalog differs from another.
type catalogChange struct {
	How    catalog.How `json:"how"`
	Kind   string      `json:"kind"`
	Name   string      `json:"name"`
	Reason string      `json:"reason,omitempty"`
	Place  *place      `json:"place"`
}

// catalogs returns, once each, the catalogs under which anything was judged.
func (r *Report) catalogs() []*catalog.Catalog {
	all := []*catalog.Catalog{r.Catalog}
	for _, result := range r.Results {
		if !slices.Contains(all, result.Catalog) {
			all = append(all, result.Catalog)
		}
	}
	return slices.DeleteFunc(all, func(cat *catalog.Catalog) bool { return cat == nil })
}

// overrides lists how the user's catalogs overrule the built-in one.
func (r *Report) overrides() []catalogChange {
	var changes []catalog.Change
	for _, cat := range r.catalogs() {
		changes = append(changes, cat.Changes...)
	}
	return catalogChanges(changes)
}

func catalogChanges(changes []catalog.Change) []catalogChange {
	var all []catalogChange
	for _, c := range changes {
		all = append(all, catalogChange{c.How, c.Kind, c.Name, oneLine(c.Reason), placeOf(c.At)})
	}
	return all
}

// changeSentences has a sentence for each way in which blocks changed.
func changeSentences(subject string, changes []catalogChange) []string {
	var sentences []string
	for _, how := range []catalog.How{catalog.Disabled, catalog.Replaced, catalog.Removed, catalog.Added, catalog.Retired} {
		var blocks []string
		for _, c := range changes {
			block := c.Kind + " " + c.Name
			if c.Reason != "" {
				block += " (" + c.Reason + ")"
			}
			if c.How == how && !slices.Contains(blocks, block) {
				blocks = append(blocks, block)
			}
		}
		if len(blocks) > 0 {
			sentences = append(sentences, subject+" "+string(how)+": "+strings.Join(blocks, "; ")+".")
		}
	}
	return sentences
}
