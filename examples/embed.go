// Package examples holds the files with which an fzfa checkout starts to use fzfa-trace.
package examples

import _ "embed" // for the starter files

// The files that init writes.
var (
	//go:embed starter/first.trace
	FirstTrace []byte
	//go:embed starter/contracts.hcl
	Contracts []byte
	//go:embed fzfa-trace.yml
	Workflow []byte
)
