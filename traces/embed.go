// Package traces holds the built-in replays and catalog.
package traces

import "embed"

// FS has the catalog at its root, the replays in a folder for each model, and the drivers in lisp.
//
//go:embed *.hcl */*.trace lisp/*.el
var FS embed.FS
