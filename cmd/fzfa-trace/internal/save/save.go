// Package save writes users' files without ever losing an edit.
package save

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// ErrChanged is the error for a file that someone else has written since it was read.
var ErrChanged = errors.New("it changed meanwhile, so it was left alone")

// ErrReadOnly is the error for a file that is not to be written. It holds for root too.
var ErrReadOnly = errors.New("it is read-only, so it was left alone")

// Replace gives a file new content, if it still holds the old. It follows links, and keeps the file's mode,
// owner and other names. It is atomic unless that would lose one of those.
func Replace(path string, old, content []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	// A rename asks only the folder's permission, so the file's is asked here.
	if info.Mode()&0o222 == 0 || unix.Access(target, unix.W_OK) != nil {
		return fmt.Errorf("%s: %w", path, ErrReadOnly)
	}
	pending, err := renameio.NewPendingFile(target, renameio.WithExistingPermissions(), renameio.WithTempDir(filepath.Dir(target)))
	if err != nil {
		return err
	}
	defer pending.Cleanup() //nolint:errcheck // after a replace there is nothing to clean
	if _, err := pending.Write(content); err != nil {
		return err
	}
	stat := info.Sys().(*syscall.Stat_t)
	inPlace := stat.Nlink > 1 || pending.Chown(int(stat.Uid), int(stat.Gid)) != nil
	// The slow part is done before the comparison, to leave another writer the least time.
	if err := pending.Sync(); err != nil {
		return err
	}
	if now, err := os.ReadFile(target); err != nil || !bytes.Equal(now, old) {
		return fmt.Errorf("%s: %w", path, errors.Join(ErrChanged, err))
	}
	if inPlace {
		// The copy has shown that the disk has room, and now gives that room back.
		return errors.Join(pending.Cleanup(), overwrite(target, content))
	}
	return pending.CloseAtomicallyReplace()
}

// overwrite cuts the file to size last, so that it is never empty.
func overwrite(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = file.Write(content); err == nil {
		err = file.Truncate(int64(len(content)))
	}
	return errors.Join(err, file.Sync(), file.Close())
}

// Create writes a new file, with its folders. The error is fs.ErrExist if something is there already.
func Create(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// Beside saves content at path or, if another file is there, under a numbered name. It returns the path that it used.
func Beside(path string, content []byte) (string, error) {
	extension := filepath.Ext(path)
	for candidate, n := path, 2; ; candidate, n = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension), n+1 {
		if err := Create(candidate, content); !errors.Is(err, fs.ErrExist) {
			return candidate, err
		}
		if there, _ := os.ReadFile(candidate); bytes.Equal(there, content) {
			return candidate, nil
		}
	}
}
