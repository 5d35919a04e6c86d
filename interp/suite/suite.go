// Package suite finds trace files, checks them, and pairs each trace with its catalog.
package suite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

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
	mu        sync.Mutex
	catalogs  map[string]Checked
}

// NewLoader returns a loader that knows every model and the built-in catalog.
func NewLoader() *Loader {
	return &Loader{library: catalog.NewLibrary(traces.FS, all.Models), catalogs: map[string]Checked{}}
}

// Suite is the traces that some paths name.
type Suite struct {
	Files []*dsl.File
	Jobs  []interp.Job
	// Live holds the live traces that were found in a folder among others. They are slow, so they are not in Jobs.
	Live []interp.Job
}

// Catalog returns a catalog whose subject and drivers serve every trace.
func (s *Suite) Catalog() (*catalog.Catalog, error) {
	jobs := slices.Concat(s.Jobs, s.Live)
	if len(jobs) == 0 {
		return nil, ErrNoTraces
	}
	for i, job := range jobs[1:] {
		if !job.Catalog.SharesWorkers(jobs[i].Catalog) {
			return nil, fmt.Errorf("the catalogs of %s and %s differ in their subject, drivers, bindings, models or requirements. Run them separately",
				jobs[i].Trace.File.Path, job.Trace.File.Path)
		}
	}
	return jobs[0].Catalog, nil
}

// Invalid is the error for files that cannot be used.
type Invalid struct {
	Diagnostics hcl.Diagnostics
	// Sources holds the files that the diagnostics point into.
	Sources map[string][]byte
}

func (e *Invalid) Error() string { return e.Diagnostics.Error() }

// Checked is one file with its catalog and everything that is wrong with either.
type Checked struct {
	File *dsl.File
	// Catalog is nil if it has errors.
	Catalog     *catalog.Catalog
	Diagnostics hcl.Diagnostics
}

// Check reads and checks one file. If source is not nil, it stands for the file's content.
func (l *Loader) Check(path string, source []byte) Checked {
	checked := l.check(path, source)
	checked.Diagnostics = append(checked.Diagnostics, l.unread(straysAround([]Target{{Path: path}})).Diagnostics...)
	return checked
}

func (l *Loader) check(path string, source []byte) Checked {
	var checked Checked
	if name, builtin := strings.CutPrefix(path, Builtin); builtin {
		// A name that is not built in goes on to be reported as an unreadable file.
		source, _ = fs.ReadFile(traces.FS, name)
	}
	cat, diags := l.catalogOf(path)
	checked.Catalog = cat
	if parser := (dsl.Loader{Models: ModelsOf(cat)}); source == nil {
		checked.File, checked.Diagnostics = parser.Load(path)
	} else {
		checked.File, checked.Diagnostics = parser.Parse(path, source)
	}
	if cat != nil {
		diags = interp.Check(checked.File, cat, l.AllowBare)
	} else {
		// The catalog may declare these.
		checked.Diagnostics = slices.DeleteFunc(checked.Diagnostics, func(d *hcl.Diagnostic) bool { return undeclared.MatchString(d.Summary) })
	}
	checked.Diagnostics = append(checked.Diagnostics, diags...)
	return checked
}

var undeclared = regexp.MustCompile(`^(unknown (model|verb|field|seam)|invalid option)`)

// Load reads the traces at paths, or the default ones. The error is an *Invalid if a file is at fault.
func (l *Loader) Load(paths []string) (*Suite, error) {
	found, err := search(paths)
	if err != nil {
		return nil, err
	}
	targets := found.targets
	if home, _ := l.library.For(homeDir()); len(paths) == 0 && home != nil && home.Foreign {
		targets = slices.DeleteFunc(targets, func(target Target) bool { return strings.HasPrefix(target.Path, Builtin) })
	}
	files := make([]Checked, len(targets))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, target := range targets {
		group.Go(func() error {
			files[i] = l.check(target.Path, nil)
			return nil
		})
	}
	strays := append(straysAround(targets), idleCatalogs(found.catalogs, targets)...)
	if err := cmp.Or(group.Wait(), l.invalid(files, strays)); err != nil {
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
		for _, trace := range enabled(files[i].Catalog, target.choose(files[i].File.Traces)) {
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
func (l *Loader) invalid(files []Checked, strays []string) error {
	type place struct {
		at      hcl.Range
		summary string
	}
	invalid, seen := l.unread(strays), map[place]bool{}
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

func enabled(cat *catalog.Catalog, all []*dsl.Trace) []*dsl.Trace {
	return slices.DeleteFunc(slices.Clone(all), func(t *dsl.Trace) bool { return cat.Disables(t.File.Path, t.Name) })
}
