package save

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func oldFile(t *testing.T, mode os.FileMode) string {
	path := filepath.Join(t.TempDir(), "a.trace")
	check(t, errors.Join(os.WriteFile(path, []byte("the old text"), mode), os.Chmod(path, mode)))
	return path
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, want %q (%v)", path, got, want, err)
	}
}

func TestReadOnlyFileIsLeft(t *testing.T) {
	path := oldFile(t, 0o444)
	if err := Replace(path, []byte("the old text"), []byte("new")); !errors.Is(err, ErrReadOnly) {
		t.Errorf("got %v", err)
	}
	wantContent(t, path, "the old text")
}

func TestHardLinksStayOneFile(t *testing.T) {
	path := oldFile(t, 0o644)
	check(t, os.Link(path, path+"2"))
	check(t, Replace(path, []byte("the old text"), []byte("new")))
	wantContent(t, path, "new")
	wantContent(t, path+"2", "new")
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestOwnerAndModeAreKept(t *testing.T) {
	path := oldFile(t, 0o662)
	// Only root can give a file away. Anyone else can still give it another of their groups.
	uid, gid := os.Getuid(), os.Getgid()
	if groups, _ := os.Getgroups(); uid == 0 {
		uid, gid = 1234, 5678
	} else if len(groups) > 0 {
		gid = groups[len(groups)-1]
	}
	check(t, os.Chown(path, uid, gid))
	check(t, Replace(path, []byte("the old text"), []byte("new")))
	wantContent(t, path, "new")
	info, err := os.Stat(path)
	check(t, err)
	if stat := info.Sys().(*syscall.Stat_t); int(stat.Uid) != uid || int(stat.Gid) != gid || info.Mode() != 0o662 {
		t.Errorf("owner %d:%d, mode %v", stat.Uid, stat.Gid, info.Mode())
	}
}
