package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/fsnotify/fsnotify"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/grammar"
	"fzfa-trace/interp/suite"
)

// scope is the watches of one round. Its paths are absolute, with the links in their folders resolved.
type scope struct {
	watcher *fsnotify.Watcher
	// here is the current folder.
	here string
	// named holds the files that are read or looked for, and the folders on the way to them.
	named map[string]bool
	// trees holds the folders that are searched for traces, and subjects those that hold Lisp.
	trees, subjects map[string]bool
	watched, read   map[string]bool
	err             error
}

func newScope(inputs Inputs) (*scope, error) {
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if err != nil {
		return nil, err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	s := &scope{
		watcher: watcher, here: here, named: map[string]bool{}, trees: map[string]bool{}, subjects: map[string]bool{},
		watched: map[string]bool{}, read: map[string]bool{},
	}
	for _, dir := range inputs.Subjects {
		s.addSubject(dir)
	}
	if len(inputs.Paths) == 0 {
		dir, _ := suite.UserDir()
		inputs.Paths = []string{suite.Builtin, dir}
	}
	for _, path := range inputs.Paths {
		s.addPath(path)
	}
	if s.err != nil {
		return nil, errors.Join(s.err, watcher.Close())
	}
	return s, nil
}

// concerns reports whether a change at path can change the run. Editors' lock files and backups cannot.
func (s *scope) concerns(path string) bool {
	dir, extension := filepath.Dir(path), filepath.Ext(path)
	switch {
	case s.named[path]:
		return true
	case suite.Hidden(path):
		return false
	case s.subjects[dir] && extension == ".el":
		return true
	default:
		return s.trees[dir] && (suite.Relevant(path) && extension != "" || isDir(path))
	}
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// watch passes over a folder that is not there or cannot be read. If the run needs it, the run says so.
func (s *scope) watch(dir string) {
	if s.watched[dir] {
		return
	}
	s.watched[dir] = true
	err := s.watcher.Add(dir)
	if s.err == nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR) {
		s.err = err
	}
}

// follow watches for path and each folder above it to change, appear or go. It returns where path leads.
func (s *scope) follow(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.here, path)
	}
	if path = filepath.Clean(path); path == filepath.Dir(path) {
		return path
	}
	dir := s.follow(filepath.Dir(path))
	s.watch(dir)
	path = filepath.Join(dir, filepath.Base(path))
	s.named[path] = true
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return s.follow(target)
		}
	}
	return path
}

func (s *scope) addSubject(dir string) {
	dir = s.follow(dir)
	s.watch(dir)
	s.subjects[dir] = true
	files, _ := fs.Glob(os.DirFS(dir), "fzfa*.el") // Only a bad pattern fails.
	for _, file := range files {
		s.follow(filepath.Join(dir, file))
	}
}

var lineSuffix = regexp.MustCompile(`:[0-9]+$`)

func (s *scope) addPath(path string) {
	if strings.HasPrefix(path, suite.Builtin) {
		dir, exists := suite.UserDir()
		if s.addCatalogs(dir); !exists {
			s.addCatalogs(".")
		}
		return
	}
	path = lineSuffix.ReplaceAllString(path, "")
	if !isDir(path) {
		s.addCatalogs(filepath.Dir(path))
		s.addCatalogs(suite.CatalogDir(path))
		s.addTrace(path)
		return
	}
	// Walk visits a folder before it lists it, so whatever appears later makes an event.
	suite.Walk(path, func(found string, info fs.FileInfo, err error) {
		switch {
		case err == nil && info.IsDir():
			s.addCatalogs(found)
			s.trees[s.follow(found)] = true
		case suite.IsTrace(found):
			s.addTrace(found)
		case err != nil:
			s.follow(found)
		}
	})
}

// addCatalogs follows the nearest catalog, each place where a nearer one could appear, and the files that are refused.
func (s *scope) addCatalogs(dir string) {
	for _, path := range suite.StrayCatalogs(dir) {
		s.follow(path)
	}
	nearest := catalog.Nearest(dir)
	for _, path := range nearest {
		s.addSubject(filepath.Dir(path)) // Its drivers are there.
		s.follow(path)
	}
	for dir, _ = filepath.Abs(dir); ; dir = filepath.Dir(dir) {
		if s.follow(filepath.Join(dir, catalog.UserFile)); nearest != nil && dir == filepath.Dir(nearest[0]) || dir == filepath.Dir(dir) {
			return
		}
	}
}

// addTrace follows a file and its includes, even if it has errors or they are not there yet.
func (s *scope) addTrace(path string) {
	target := s.follow(path)
	if info, err := os.Stat(target); s.read[target] || err != nil || !info.Mode().IsRegular() || info.Size() > grammar.MaxFileSize {
		return
	}
	s.read[target] = true
	source, _ := os.ReadFile(target)
	tree, _ := grammar.Parse(path, source)
	for _, statement := range tree.Statements {
		if statement.Include != nil {
			s.addTrace(filepath.Join(filepath.Dir(path), grammar.Unquote(statement.Include.Path.Value)))
		}
	}
}
