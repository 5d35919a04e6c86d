package emacs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// bindings makes the drivers call the subject by the names that it has now.
type bindings struct {
	renamed map[string]string
	// inSubject and inDrivers hold the subject's symbols that occur in each.
	inSubject, inDrivers map[string]bool
	described            *models.Package
}

// newBindings leaves out a rename that has not happened yet, so that one catalog serves a base and its head.
func newBindings(described *models.Package, subject map[string]cachedFile) bindings {
	b := bindings{map[string]string{}, map[string]bool{}, map[string]bool{}, described}
	for _, file := range subject {
		described.EachSymbol(file.content, func(name string, _ int) { b.inSubject[name] = true })
	}
	for old, now := range described.Bindings {
		if b.inSubject[now] || !b.inSubject[old] {
			b.renamed[old] = now
		}
	}
	return b
}

func (b bindings) name(old string) string { return cmp.Or(b.renamed[old], old) }

// pairs lists (OLD NEW), for a driver that builds a name as it runs.
func (b bindings) pairs() value.Value {
	return value.ListOf(slices.Sorted(maps.Keys(b.renamed)), func(old string) value.Value { return value.Texts(old, b.renamed[old]) })
}

// rewrite returns a driver's source with the subject's names in it.
func (b bindings) rewrite(source []byte) []byte {
	var out []byte
	done := 0
	b.described.EachSymbol(source, func(name string, at int) {
		if b.inDrivers[name] = true; b.renamed[name] != "" {
			out, done = append(append(out, source[done:at]...), b.renamed[name]...), at+len(name)
		}
	})
	return append(out, source[done:]...)
}

// Nearest returns the name in the subject that a missing one has most likely become, or "".
// That is the name itself if it is still a function, which the drivers cannot call as it now is.
func (p *Pool) Nearest(missing string) string {
	b := p.sources.bindings
	if slices.ContainsFunc(p.unfit.Items(), value.Text(b.name(missing)).Equal) {
		return missing
	}
	// The prefix that all names share would make any two short ones look alike.
	stem := func(name string) string { return name[strings.Index(name, "-")+1:] }
	unused := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(b.inSubject)) {
		// A name with punctuation comes from a message or a comment.
		if !b.inDrivers[name] && name != missing && !strings.ContainsAny(name, ":.") && !slices.Contains(p.needs(), name) {
			unused[stem(name)] = name
		}
	}
	return unused[diag.Nearest(stem(missing), slices.Sorted(maps.Keys(unused)))]
}
