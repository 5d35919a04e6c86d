// Package suite finds trace files, checks them, and pairs each trace with its catalog.
package suite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"golang.org/x/sync/errgroup"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/models/all"
	"fzfa-trace/traces"
)

// Loader reads trace files and catalogs. It keeps the catalogs that it has read, so make a new one to see edits.
type Loader struct {
	// AllowBare accepts an expect without a value.
	AllowBare bool
	library   *catalog.Library
}

// NewLoader returns a loader that knows every model and the built-in catalog.
func NewLoader() *Loader { return &Loader{library: catalog.NewLibrary(traces.FS, all.Models)} }

// Suite is the traces that some paths name.
type Suite struct {
	Files []*dsl.File
	Jobs  []interp.Job
	// Live holds the live traces that were found in a folder among others. They are slow, so they are not in Jobs.
	Live []interp.Job
}

// Invalid is the error for files that cannot be used.
type Invalid struct {
	Diagnostics hcl.Diagnostics
	// Sources holds the files that the diagnostics point into.
	Sources map[string][]byte
}

func (e *Invalid) Error() string { return e.Diagnostics.Error() }

// Catalog returns the catalog for work that starts from no file: the one that governs the default traces.
func (l *Loader) Catalog() (*catalog.Catalog, error) {
	cat, diags := l.library.For(homeDir())
	if diags.HasErrors() {
		return nil, &Invalid{diags, l.library.Sources()}
	}
	return cat, nil
}

// Checked is one file with its catalog and everything that is wrong with either.
type Checked struct {
	File *dsl.File
	// Catalog is nil if it has errors.
	Catalog     *catalog.Catalog
	Diagnostics hcl.Diagnostics
}

// Check reads and checks one file. If source is not nil, it stands for the file's content.
func (l *Loader) Check(path string, source []byte) Checked {
	var checked Checked
	dir := filepath.Dir(path)
	if name, builtin := strings.CutPrefix(path, Builtin); builtin {
		// A name that is not built in goes on to be reported as an unreadable file.
		source, _ = fs.ReadFile(traces.FS, name)
		dir = homeDir()
	} else if catalog.Nearest(dir) == "" && inCheckout(path) {
		// A search saves its failures outside traces/, and they must fail again under the catalog that it used.
		dir = homeDir()
	}
	if parser := (dsl.Loader{Models: all.Models}); source == nil {
		checked.File, checked.Diagnostics = parser.Load(path)
	} else {
		checked.File, checked.Diagnostics = parser.Parse(path, source)
	}
	var diags hcl.Diagnostics
	if checked.Catalog, diags = l.library.For(dir); checked.Catalog != nil {
		diags = interp.Check(checked.File, checked.Catalog, l.AllowBare)
	}
	checked.Diagnostics = append(checked.Diagnostics, diags...)
	return checked
}

// Load reads the traces at paths, or the default ones. The error is an *Invalid if a file is at fault.
func (l *Loader) Load(paths []string) (*Suite, error) {
	targets, err := Find(paths)
	if err != nil {
		return nil, err
	}
	files := make([]Checked, len(targets))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, target := range targets {
		group.Go(func() error {
			files[i] = l.Check(target.Path, nil)
			return nil
		})
	}
	if err := cmp.Or(group.Wait(), l.invalid(files)); err != nil {
		return nil, err
	}
	suite := &Suite{}
	mixed := map[string]bool{}
	for i, target := range targets {
		if slices.ContainsFunc(files[i].File.Traces, func(t *dsl.Trace) bool { return !t.Model.OptIn }) {
			mixed[target.Folder] = target.Folder != ""
		}
	}
	for i, target := range targets {
		if lines := bytes.Count(files[i].File.Source, []byte("\n")) + 1; target.Line > lines {
			return nil, fmt.Errorf("%s has no line %d", target.Path, target.Line)
		}
		suite.Files = append(suite.Files, files[i].File)
		for _, trace := range target.choose(files[i].File.Traces) {
			if job := (interp.Job{Trace: trace, Catalog: files[i].Catalog}); trace.Model.OptIn && mixed[target.Folder] {
				suite.Live = append(suite.Live, job)
			} else {
				suite.Jobs = append(suite.Jobs, job)
			}
		}
	}
	return suite, nil
}

// ErrNoTraces is the error for paths that hold nothing to replay.
var ErrNoTraces = errors.New("found no traces")

// invalid gathers the diagnostics, giving once those of a catalog or an include that several files share.
func (l *Loader) invalid(files []Checked) error {
	type place struct {
		at      hcl.Range
		summary string
	}
	invalid, seen := &Invalid{Sources: map[string][]byte{}}, map[place]bool{}
	for _, file := range files {
		for _, d := range file.Diagnostics {
			key := place{summary: d.Summary + d.Detail}
			if d.Subject != nil {
				key.at = *d.Subject
			}
			if !seen[key] {
				seen[key], invalid.Diagnostics = true, append(invalid.Diagnostics, d)
			}
		}
		if len(file.Diagnostics) > 0 {
			maps.Copy(invalid.Sources, file.File.Sources())
		}
	}
	if len(invalid.Diagnostics) == 0 {
		return nil
	}
	maps.Copy(invalid.Sources, l.library.Sources())
	return invalid
}

// Witness returns the traces of a witness file.
func (l *Loader) Witness(witness catalog.Witness) ([]*dsl.Trace, error) {
	checked := l.Check(WitnessPath(witness), nil)
	return checked.File.Traces, l.invalid([]Checked{checked})
}

// WitnessPath returns the path under which run finds a witness.
func WitnessPath(witness catalog.Witness) string {
	if witness.Builtin != nil {
		return Builtin + witness.Path
	}
	return witness.Path
}
