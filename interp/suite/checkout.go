package suite

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SubjectFile marks a checkout.
const SubjectFile = "fzfa.el"

// Checkout returns the nearest folder at or above the current one that holds the subject, or "" if there is none.
func Checkout() string { return FolderWith(SubjectFile) }

// FolderWith returns the nearest folder at or above the current one that holds a file, or "" if there is none.
func FolderWith(file string) string {
	if folders := upTo(file); len(folders) > 0 {
		return folders[len(folders)-1]
	}
	return ""
}

// upTo lists the folders from the current one up to the nearest that holds a file, or none if there is no such folder.
func upTo(file string) []string {
	var folders []string
	var below fs.FileInfo
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		info, err := os.Stat(dir)
		if err != nil || below != nil && (os.SameFile(info, below) || isShared(info)) {
			return nil
		}
		below, folders = info, append(folders, unambiguous(dir))
		if holds(dir, file) {
			return folders
		}
	}
}

func holds(dir, file string) bool {
	// Lstat, so that a broken link is reported instead of passed over.
	_, err := os.Lstat(filepath.Join(dir, file))
	return err == nil
}

// isShared reports whether a folder is one such as /tmp. Anyone can leave Lisp there, so a search ends below it.
func isShared(folder fs.FileInfo) bool { return folder.Mode()&fs.ModeSticky != 0 }

// unambiguous spells dir in full if the current folder was entered through a link,
// where ".." means one folder to the system and another to filepath.Abs.
func unambiguous(dir string) string {
	entered, _ := os.Getwd()
	if here, err := filepath.EvalSymlinks(entered); err == nil && here != entered && dir != "." {
		return filepath.Join(here, dir)
	}
	return dir
}

// UserDir returns the nearest traces/ from the current folder up to the checkout, and whether it exists.
// If it does not, the path says where it belongs.
func UserDir() (string, bool) {
	folders := upTo(SubjectFile)
	if len(folders) == 0 {
		folders = []string{"."}
	}
	for _, dir := range folders {
		entries, _ := os.ReadDir(dir)
		// Any letter case serves, as it does on macOS. Backwards, the lower-case name comes first.
		for _, entry := range slices.Backward(entries) {
			if path := filepath.Join(dir, entry.Name()); strings.EqualFold(entry.Name(), DefaultDir) {
				// A broken link counts, so that it is reported.
				if info, err := os.Stat(path); err != nil || info.IsDir() {
					return path, true
				}
			}
		}
	}
	return filepath.Join(folders[len(folders)-1], DefaultDir), false
}

// homeDir returns the folder whose catalog governs the built-in traces and the searches.
func homeDir() string {
	if dir, exists := UserDir(); exists {
		return dir
	}
	return "."
}

// inCheckout reports whether path is under the checkout or, outside one, under the current folder.
func inCheckout(path string) bool {
	root, _ := filepath.Abs(cmp.Or(Checkout(), "."))
	path, _ = filepath.Abs(path)
	relative, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(relative)
}
