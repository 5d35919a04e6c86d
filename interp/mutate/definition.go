package mutate

import (
	"fmt"
	"slices"
	"strings"
)

// original returns the function's source with no fault in it.
func (f *function) original() string { return f.replacing(nil) }

func (f *function) replacing(replacements map[*form]string) string {
	var out strings.Builder
	var write func(*form)
	write = func(f *form) {
		if replacement, replaced := replacements[f]; replaced {
			out.WriteString(replacement)
		} else {
			f.write(&out, write)
		}
	}
	write(f.form)
	return f.specials + out.String()
}

// Definition returns the function's source with the fault in it.
func (m *Mutant) Definition() string {
	return m.function.replacing(map[*form]string{m.fault.site: m.fault.replacement})
}

// probe opens a form that reports its number when a condition is met. It wants a closing parenthesis.
func probe(number int, when condition) string {
	return fmt.Sprintf("(fzfa-trace-probe %d %s ", number, when)
}

// together returns source with the faults of all the mutants, each reporting its position when it is reached.
func together(mutants []*Mutant) string {
	replacements := map[*form]string{}
	var functions []*function
	for i, mutant := range mutants {
		replacements[mutant.fault.site] = probe(i, whenReached) + mutant.fault.replacement + ")"
		if !slices.Contains(functions, mutant.function) {
			functions = append(functions, mutant.function)
		}
	}
	var source strings.Builder
	for _, function := range functions {
		source.WriteString(function.replacing(replacements))
	}
	return source.String()
}

// probed returns the source of every function, changed only to report which of Mutants would have made a difference.
func (b *Set) probed() string {
	probes := map[*form][]string{}
	for i, mutant := range b.Mutants {
		site := mutant.fault.site
		probes[site] = append(probes[site], probe(i, mutant.fault.matters))
	}
	var out strings.Builder
	for _, function := range b.functions {
		out.WriteString(function.specials + function.wrapped(probes))
	}
	return out.String()
}
