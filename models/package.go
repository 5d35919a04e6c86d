package models

import (
	"bytes"
	"io/fs"
	"slices"
)

// Package describes an Emacs package to test: its files, its state, and the Lisp that drives it.
type Package struct {
	// Feature is the feature to require. It is also the package's name in messages.
	Feature string
	// Main is the file that provides Feature, and Pattern a glob for the package's other files in that folder.
	Main, Pattern string
	// Prefixes start the names of the symbols that every trace gets as they were after loading.
	Prefixes []string
	// Shared lists further variables to restore: those of Emacs or of other packages that this one or a driver sets.
	Shared []string
	// Pinned maps a variable to the value that it gets after loading. A value is Lisp data, which is read and not evaluated.
	Pinned map[string]string
	// Functions are those in which mutate makes faults by default.
	Functions []string
	// Probes are needs that no model has, but whose presence decides where a known gap applies.
	Probes []string
	// Bindings maps a name that the drivers use to the one that the package has for it now.
	Bindings map[string]string
	// Drivers holds the Lisp. Every file is loaded, but those named fzfa-trace-live*.el only in a terminal.
	Drivers []DriverFolder
	// Setup names a driver's function that a batch worker calls before it loads the package, to stub what that requires.
	// LiveSetup is the same for a terminal. Either may be empty.
	Setup, LiveSetup string
	// Native is the feature of a native module that the drivers stub, and of which a live trace may use the real one.
	Native string
}

// DriverFolder is a folder of Elisp files.
type DriverFolder struct {
	// Path is what messages call the folder.
	Path string
	// FS has the Files at its root.
	FS    fs.FS
	Files []string
	// Early files are compiled without the package or the load path, and loaded before the package.
	// So they can hold Setup, and an edit of the package does not compile them again. The others may require it.
	Early bool
}

// EachSymbol visits each of the package's symbols in some Lisp, with its offset. Comments and strings count too.
func (p *Package) EachSymbol(source []byte, visit func(symbol string, at int)) {
	for at := 0; at < len(source); at++ {
		start := at
		for at < len(source) && !endsSymbol[source[at]] {
			at++
		}
		symbol := source[start:at]
		if slices.ContainsFunc(p.Prefixes, func(prefix string) bool { return bytes.HasPrefix(symbol, []byte(prefix)) }) &&
			!bytes.Contains(symbol, []byte("fzfa-trace")) {
			visit(string(symbol), start)
		}
	}
}

var endsSymbol = [256]bool{
	' ': true, '\t': true, '\r': true, '\n': true, '(': true, ')': true, '[': true, ']': true,
	'\'': true, '`': true, ',': true, '@': true, '#': true, '"': true, ';': true,
}
