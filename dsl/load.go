package dsl

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
)

// Loader reads trace files and checks them against models. It is safe for concurrent use.
type Loader struct {
	Models []*models.Model
	// FS holds the files. Nil means the disk.
	FS fs.FS
}

var errIrregular = errors.New("it is not a regular file")

// Load reads and checks a file. The File is never nil.
func (l Loader) Load(path string) (*File, hcl.Diagnostics) {
	source, err := l.read(path, fs.Stat)
	if err != nil {
		return &File{Path: path}, hcl.Diagnostics{unreadable(grammar.StartOf(path), path, err)}
	}
	return l.Parse(path, source)
}

// Parse checks source as the content of path, which includes are relative to. The File is never nil.
func (l Loader) Parse(path string, source []byte) (*File, hcl.Diagnostics) {
	tree, syntax := grammar.Parse(path, source)
	c := &checker{
		Loader:      l,
		file:        &File{Path: path, Source: source},
		diags:       syntax,
		reported:    map[report]bool{},
		definitions: map[string]*definition{},
	}
	c.collect(tree, []string{path})
	c.measureDefinitions()
	c.traces(tree.Statements)
	c.checkDefinitions()
	markBroken(c.file.Traces, syntax)
	return c.file, diag.Sorted(c.diags)
}

// Sources returns the bytes of the file and of all that it includes, by the file name in their ranges.
func (f *File) Sources() map[string][]byte {
	sources := map[string][]byte{f.Path: f.Source}
	maps.Copy(sources, f.Included)
	return sources
}

// read stops just past the size limit, which the grammar then reports.
func (l Loader) read(path string, stat func(fs.FS, string) (fs.FileInfo, error)) ([]byte, error) {
	files := l.FS
	if files == nil {
		files = disk{}
	}
	info, err := stat(files, path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errIrregular
	}
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	source, err := io.ReadAll(io.LimitReader(file, grammar.MaxFileSize+1))
	return source, errors.Join(err, file.Close())
}

func unreadable(at hcl.Range, path string, err error) *hcl.Diagnostic {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return diag.Errorf(at, "cannot read file", "Cannot read %s: %v.", path, err)
}

// disk is like os.DirFS, but takes any path of the operating system.
type disk struct{}

func (disk) Open(name string) (fs.File, error)      { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error)  { return os.Stat(name) }
func (disk) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }
func (disk) ReadLink(name string) (string, error)   { return os.Readlink(name) }
