package emacs

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fzfa-trace/models"
)

//go:embed lisp/*.el
var embedded embed.FS

// sources names the cache entries that hold a copy of all the Lisp in a run.
// Emacs loads only from these, so neither a stale .elc nor a later edit can be what gets tested.
type sources struct {
	// adapter also has the early drivers, and drivers the others.
	adapter, subject, drivers, native string
	libraries                         []string
	// origins maps an entry to the folder that it copies, and driverPaths a driver's file name to its path.
	origins, driverPaths map[string]string
	// version is the subject's Version header.
	version  string
	bindings bindings
}

var versionHeader = regexp.MustCompile(`(?m)^;+ *Version: *([[:graph:]]+)`)

func copySources(config Config) (sources, error) {
	s := sources{origins: map[string]string{}, driverPaths: map[string]string{}, version: "(no version)"}
	subject, err := readSubject(config)
	if err != nil {
		return s, fmt.Errorf("cannot load %s: %w", config.Package.Feature, err)
	}
	if match := versionHeader.FindSubmatch(subject[config.Package.Main].content); match != nil {
		s.version = string(match[1])
	}
	s.bindings = newBindings(&config.Package, subject)
	early, late, err := s.readDrivers(config.Package.Drivers)
	if err != nil {
		return s, err
	}
	home, err := os.UserCacheDir()
	if err != nil {
		return s, err
	}
	c := cache(filepath.Join(home, "fzfa-trace"))
	for _, dir := range config.LoadPath {
		entry, err := s.copyLibraries(c, dir)
		if err != nil {
			return s, fmt.Errorf("cannot use a folder of the load path: %w", err)
		}
		s.libraries = append(s.libraries, entry)
	}
	if config.Native != "" {
		if s.native, err = s.copyLibraries(c, config.Native); err != nil {
			return s, err
		}
	}
	if s.adapter, err = c.store(early); err != nil {
		return s, err
	}
	// Setup runs before the subject is compiled, and can change what its macros expand to.
	salt := slices.Concat(s.libraries, []string{s.adapter, config.Package.Main, config.Package.Setup, os.Getenv("EMACSLOADPATH")})
	if s.subject, err = c.store(subject, salt...); err != nil {
		return s, err
	}
	s.origins[s.subject] = config.Dir
	if len(late) > 0 {
		s.drivers, err = c.store(late, s.subject)
	}
	return s, err
}

func readSubject(config Config) (map[string]cachedFile, error) {
	contents, err := config.Package.Read(config.Dir)
	if err != nil {
		return nil, err
	}
	maps.Copy(contents, config.Overlay)
	files := map[string]cachedFile{}
	for name, content := range contents {
		files[filepath.Base(name)] = cachedFile{content: content}
	}
	return files, nil
}

// readDrivers returns the adapter's files with the early drivers, and the other drivers.
func (s *sources) readDrivers(folders []models.DriverFolder) (early, late map[string]cachedFile, err error) {
	adapter, _ := fs.Sub(embedded, "lisp") // It fails only on a malformed name.
	library, _ := fs.Glob(adapter, "*.el")
	early, late = map[string]cachedFile{}, map[string]cachedFile{}
	for _, folder := range append([]models.DriverFolder{{Path: "builtin:adapter", FS: adapter, Files: library, Early: true}}, folders...) {
		for _, name := range folder.Files {
			where := filepath.Join(folder.Path, name)
			if other, taken := s.driverPaths[name]; taken {
				return nil, nil, fmt.Errorf("the drivers %s and %s have the same name. Rename one", other, where)
			}
			content, err := fs.ReadFile(folder.FS, name)
			if err != nil {
				return nil, nil, fmt.Errorf("cannot load the driver %s: %w", where, err)
			}
			content = s.bindings.rewrite(content)
			if s.driverPaths[name] = where; folder.Early {
				early[name] = cachedFile{content: content}
			} else {
				late[name] = cachedFile{content: content}
			}
		}
	}
	return early, late, nil
}

// copyLibraries stores the Lisp in dir, less each .elc that has a source.
// All else is linked, for a library that looks beside itself for a module or for data.
func (s *sources) copyLibraries(c cache, dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	files := map[string]cachedFile{}
	// The entries are sorted, so a source comes before its .elc.
	for _, entry := range entries {
		name, file := entry.Name(), cachedFile{}
		_, hasSource := files[strings.TrimSuffix(name, "c")]
		switch extension := filepath.Ext(name); {
		case models.Hidden(name), name == "compiled", extension == ".elc" && hasSource:
			continue
		case !entry.IsDir() && (extension == ".el" || extension == ".elc"):
			if file.content, err = os.ReadFile(filepath.Join(dir, name)); err != nil {
				return "", err
			}
		default:
			file.link = filepath.Join(dir, name)
		}
		files[name] = file
	}
	entry, err := c.store(files)
	s.origins[entry] = dir
	return entry, err
}

// inUsersTerms replaces the paths of copies in text with those of their originals.
func (s *sources) inUsersTerms(text string) string {
	for name, where := range s.driverPaths {
		text = strings.ReplaceAll(text, filepath.Join(s.adapter, name), where)
		if s.drivers != "" {
			text = strings.ReplaceAll(text, filepath.Join(s.drivers, name), where)
		}
	}
	for entry, dir := range s.origins {
		text = strings.ReplaceAll(text, entry, dir)
	}
	return text
}
