package report

import (
	"maps"
	"slices"
	"strings"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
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

// idleOracles adds a check for each oracle of the user's that judged nothing, although its models were replayed.
// That is no pass for a whole run. A few chosen traces need not come to every oracle.
func (b *builder) idleOracles() {
	if len(b.doc.withStatus(interp.Failed)) > 0 {
		return
	}
	replayed, applied := b.applied()
	for _, cat := range b.catalogs() {
		for _, block := range cat.Sources() {
			at := slices.IndexFunc(cat.Oracles, func(o *catalog.Oracle) bool { return block.Kind == "oracle" && o.Name == block.Name })
			if at < 0 || strings.HasPrefix(block.At.Filename, suite.Builtin) || applied[cat.Oracles[at]] ||
				!slices.ContainsFunc(cat.Oracles[at].Models, func(m *models.Model) bool { return replayed[m] }) {
				continue
			}
			c := b.add(oracleKind, block.Name, interp.Skipped, "it never applied, so it has judged nothing")
			if c.Place = placeOf(block.At); b.Whole {
				b.untested(c, "an oracle of yours never applied", "Correct its condition, add a trace that comes to it, or disable it with a reason.")
			} else {
				b.idle = append(b.idle, block.Name)
			}
		}
	}
}

// applied returns the models that were replayed, and the oracles that judged anything.
func (r *Report) applied() (map[*models.Model]bool, map[*catalog.Oracle]bool) {
	replayed, applied := map[*models.Model]bool{}, map[*catalog.Oracle]bool{}
	for _, result := range r.Results {
		replayed[result.Trace.Model] = replayed[result.Trace.Model] || result.Status != interp.Skipped
		maps.Copy(applied, result.Applied)
	}
	if r.Campaign != nil {
		for _, tally := range r.Campaign.Tallies {
			replayed[tally.Model] = tally.Cases > 0
			maps.Copy(applied, tally.Applied)
		}
	}
	return replayed, applied
}
