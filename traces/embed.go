// Package traces holds the built-in replays and catalog.
package traces

import "embed"

// FS has the catalog at its root, and the replays in a folder for each model.
//
//go:embed *.hcl */*.trace
var FS embed.FS

// Lisp has, in its folder lisp, the drivers, defects and variants for fzfa.
//
//go:embed lisp/*.el
var Lisp embed.FS
