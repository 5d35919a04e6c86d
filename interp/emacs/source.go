package emacs

import "io/fs"

// Lisp has, in its folder lisp, the library that drivers are written with.
var Lisp fs.FS = embedded
