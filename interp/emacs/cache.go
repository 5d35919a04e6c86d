package emacs

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// unusedFor is how long a cache entry stays after its last use.
const unusedFor = 14 * 24 * time.Hour

// cache is a folder of entries. An entry is a folder of sources that is named for its content.
// Under compiled/, it has a folder for each build of Emacs, with a manifest that Emacs writes.
type cache string

// cachedFile is a file's content, or else the target of a symbolic link.
type cachedFile struct {
	content []byte
	link    string
}

// store returns the entry that holds files. It repairs whatever has happened to that entry since its last use.
// Salt names the other entries that the files are compiled against.
func (c cache) store(files map[string]cachedFile, salt ...string) (string, error) {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", salt)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%q %q %d\n", name, files[name].link, len(files[name].content))
		hash.Write(files[name].content)
	}
	entry := filepath.Join(string(c), fmt.Sprintf("%x", hash.Sum(nil)[:12]))
	if os.Chtimes(entry, time.Now(), time.Now()) != nil {
		c.prune()
	}
	if err := restore(entry, files); err != nil {
		return "", fmt.Errorf("cannot use the cache: %w. Remove %s, or set XDG_CACHE_HOME to another folder", err, c)
	}
	return entry, nil
}

// restore makes entry hold files, no other Lisp, and no compiled Lisp that differs from its manifest.
func restore(entry string, files map[string]cachedFile) error {
	// This removes an entry that has become a plain file, and leaves a folder that is in use.
	if info, err := os.Lstat(entry); err == nil && !info.IsDir() {
		_ = os.Remove(entry)
	}
	if err := os.MkdirAll(filepath.Join(entry, "compiled"), 0o700); err != nil {
		return err
	}
	present, err := os.ReadDir(entry)
	builds, buildsErr := os.ReadDir(filepath.Join(entry, "compiled"))
	problems := []error{err, buildsErr}
	for _, file := range present {
		if _, wanted := files[file.Name()]; !wanted && strings.HasPrefix(filepath.Ext(file.Name()), ".el") {
			problems = append(problems, os.RemoveAll(filepath.Join(entry, file.Name())))
		}
	}
	for name, file := range files {
		if path := filepath.Join(entry, name); !file.isAt(path) {
			problems = append(problems, file.writeTo(path))
		}
	}
	for _, build := range builds {
		if dir := filepath.Join(entry, "compiled", build.Name()); !matchesManifest(dir) {
			problems = append(problems, discard(dir, entry))
		}
	}
	return errors.Join(problems...)
}

func (f cachedFile) isAt(path string) bool {
	if f.link != "" {
		target, _ := os.Readlink(path)
		return target == f.link
	}
	content, err := os.ReadFile(path)
	return err == nil && bytes.Equal(content, f.content)
}

// writeTo is atomic, since another run may be reading path.
func (f cachedFile) writeTo(path string) (err error) {
	draft := filepath.Join(filepath.Dir(path), "draft"+rand.Text())
	if f.link != "" {
		err = os.Symlink(f.link, draft)
	} else {
		err = os.WriteFile(draft, f.content, 0o600)
	}
	if err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// matchesManifest reports whether the compiled files in dir, and what they were compiled against, are unchanged.
// Each line of a manifest is a SHA-256 and a path. Its last is "end".
func matchesManifest(dir string) bool {
	manifest, _ := os.ReadFile(filepath.Join(dir, "manifest"))
	lines, whole := strings.CutSuffix(string(manifest), "end\n")
	for line := range strings.Lines(lines) {
		sum, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if content, err := os.ReadFile(path); err != nil || sum != fmt.Sprintf("%x", sha256.Sum256(content)) {
			return false
		}
	}
	return whole
}

// discard removes dir by way of the folder aside, so that no Emacs finds half of it.
func discard(dir, aside string) error {
	doomed := filepath.Join(aside, "draft"+rand.Text())
	if err := os.Rename(dir, doomed); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(doomed)
}

// prune removes old entries. It is housekeeping, so its errors do not matter.
func (c cache) prune() {
	entries, _ := os.ReadDir(string(c))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedFor {
			_ = os.RemoveAll(filepath.Join(string(c), entry.Name()))
		}
	}
}
