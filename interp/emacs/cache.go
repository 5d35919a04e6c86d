package emacs

import (
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"fzfa-trace/traces"
)

//go:embed lisp/*.el
var embedded embed.FS

// unusedFor is how long a cache entry stays after its last use.
const unusedFor = 14 * 24 * time.Hour

// sources is a copy of the adapter's and the subject's Lisp, in folders named for their content.
// Emacs loads only from these, so neither a stale .elc nor a later edit can be what gets tested.
type sources struct {
	adapter, subject string
	// version is the subject's Version header.
	version string
}

type lispFile struct {
	name    string
	content []byte
}

var versionHeader = regexp.MustCompile(`(?m)^;+ *Version: *([[:graph:]]+)`)

func copySources(subjectDir string) (sources, error) {
	main, err := os.ReadFile(filepath.Join(subjectDir, "fzfa.el"))
	if err != nil {
		return sources{}, fmt.Errorf("cannot load fzfa: %w", err)
	}
	copies := sources{version: "(no version)"}
	if match := versionHeader.FindSubmatch(main); match != nil {
		copies.version = string(match[1])
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return sources{}, err
	}
	cache = filepath.Join(cache, "fzfa-trace")
	if copies.adapter, err = store(cache, "", "lisp/*.el", embedded, traces.Lisp); err != nil {
		return sources{}, err
	}
	// The subject is compiled against the adapter's scripted fzf-native, so both make up its key.
	copies.subject, err = store(cache, copies.adapter, "fzfa*.el", os.DirFS(subjectDir))
	return copies, err
}

// store returns a folder under cache that holds the files that match pattern.
func store(cache, salt, pattern string, folders ...fs.FS) (string, error) {
	hash := sha256.New()
	hash.Write([]byte(salt))
	var files []lispFile
	for _, from := range folders {
		paths, err := fs.Glob(from, pattern)
		if err != nil {
			return "", err
		}
		for _, path := range paths {
			content, err := fs.ReadFile(from, path)
			if err != nil {
				return "", err
			}
			files = append(files, lispFile{filepath.Base(path), content})
			fmt.Fprintf(hash, "\x00%s\x00%d\x00", path, len(content))
			hash.Write(content)
		}
	}
	dir := filepath.Join(cache, fmt.Sprintf("%x", hash.Sum(nil)[:12]))
	if os.Chtimes(dir, time.Now(), time.Now()) == nil {
		return dir, nil
	}
	prune(cache)
	return dir, writeAtomically(dir, files)
}

func writeAtomically(dir string, files []lispFile) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), "draft")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft) //nolint:errcheck // prune gets whatever is left
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(draft, file.name), file.content, 0o600); err != nil {
			return err
		}
	}
	// Another run may have got there first, with the same content.
	if err := os.Rename(draft, dir); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// prune removes old entries. It is housekeeping, so its errors do not matter.
func prune(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedFor {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}
