package emacs

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"fzfa-trace/models"
)

// DefaultTimeout is how long a subject may take over one trace, or one batch of generated ones.
const DefaultTimeout = 10 * time.Second

// Config says what to run.
type Config struct {
	// Emacs is the program.
	Emacs   string
	Package models.Package
	// Dir is the folder that holds the package. If it is empty, that is the first of LoadPath to have its main file.
	Dir string
	// Overlay has contents to use in place of those of some files in Dir, by name.
	Overlay map[string][]byte
	Models  []*models.Model
	// Workers is the most Emacs processes to run at once.
	Workers int
	Timeout time.Duration
	// LoadPath lists folders with Emacs libraries, such as frontends.
	LoadPath []string
	// Native is the folder of the package's real native module, for live models. Without one, they get the drivers' stub.
	Native string
}

// resolved fills in the defaults, and makes absolute the paths that Emacs will use from another folder.
func (c Config) resolved() (Config, error) {
	var err error
	if c.Emacs, err = exec.LookPath(c.Emacs); err != nil {
		return c, fmt.Errorf("cannot find Emacs: %w. Install Emacs 29.1 or later, or name it with --emacs", err)
	}
	c.Workers, c.Timeout, c.LoadPath = max(1, c.Workers), cmp.Or(c.Timeout, DefaultTimeout), slices.Clone(c.LoadPath)
	paths := []*string{&c.Emacs}
	for i, dir := range c.LoadPath {
		if _, err := os.Stat(filepath.Join(dir, c.Package.Main)); err == nil && c.Dir == "" {
			c.Dir = dir
		}
		paths = append(paths, &c.LoadPath[i])
	}
	if c.Dir == "" {
		return c, fmt.Errorf("cannot load %s: no folder of the load path has %s. Name its folder with --load-path", c.Package.Feature, c.Package.Main)
	}
	if c.Native != "" {
		if _, err := os.Stat(filepath.Join(c.Native, c.Package.Native+".el")); err != nil {
			return c, fmt.Errorf("cannot load %[1]s: there is no %[1]s.el in %[2]s", c.Package.Native, c.Native)
		}
		paths = append(paths, &c.Native)
	}
	for _, path := range paths {
		if *path, err = filepath.Abs(*path); err != nil {
			return c, err
		}
	}
	return c, nil
}
