package catalog

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar/diag"
)

// UserFile is the name of a user's catalog.
const UserFile = "contracts.hcl"

// FilesIn returns the files that make up the catalog of one folder.
func FilesIn(dir string) []string {
	path := filepath.Join(dir, UserFile)
	// Lstat, so that a broken link is reported instead of passed over.
	if _, err := os.Lstat(path); err != nil {
		return nil
	}
	return []string{path}
}

// Nearest returns the absolute paths of the nearest catalog at or above dir, or none if dir is empty.
// One that holds only comments does not count, since it would switch off the one above it.
func Nearest(dir string) []string {
	if dir == "" {
		return nil
	}
	for dir, _ = filepath.Abs(dir); ; dir = filepath.Dir(dir) {
		if paths := FilesIn(dir); slices.ContainsFunc(paths, hasContent) {
			return paths
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
	}
}

var onlyComments = regexp.MustCompile(`^(\s|(#|//)[^\r\n]*(\n|$)|/\*([^*]|\*+[^*/])*\*+/)*$`)

func hasContent(path string) bool {
	source, problem := readFile(path)
	return problem != nil || !onlyComments.Match(source)
}

func readFile(path string) ([]byte, *hcl.Diagnostic) {
	return readSource(oneFile(path), ".", path)
}

// oneFile opens a path of the operating system, which unlike a name in os.DirFS need not be UTF-8.
type oneFile string

func (f oneFile) Open(string) (fs.File, error)     { return os.Open(string(f)) }
func (f oneFile) Stat(string) (fs.FileInfo, error) { return os.Stat(string(f)) }

// Unread returns an error, with the text that it points into, if the file at path declares blocks
// that For has not read. Another tool's HCL is no error, and nor is a copy of a file that has been read.
func (l *Library) Unread(path string) (*hcl.Diagnostic, []byte) {
	source, problem := readFile(path)
	if problem != nil {
		source = Skim(path)
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(l.Sources())), func(read []byte) bool { return bytes.Equal(read, source) }) {
		return nil, nil
	}
	at, declares := firstBlock(source, path)
	switch {
	case !declares:
		return nil, nil
	case slices.Contains(FilesIn(filepath.Dir(path)), path):
		return diag.Errorf(at, "Misplaced catalog", "No trace is in or under this folder, so these blocks apply to nothing. "+
			"Move the file to a folder at or above your traces."), source
	default:
		return diag.Errorf(at, "Misnamed catalog", "Only a file named %s is read, so these blocks apply to nothing. "+
			"Move them there, or add .off to this file's name to keep it unread.", UserFile), source
	}
}

// Skim returns the ASCII at the start of a regular file, whatever its encoding and line ends.
// That is enough to tell what kind of file it is.
func Skim(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // it was only read
	start, _ := io.ReadAll(io.LimitReader(file, 64<<10))
	return slices.DeleteFunc(start, func(c byte) bool { return c == 0 || c >= utf8.RuneSelf })
}

var blockStart = regexp.MustCompile(`(?:^|[\r\n])[ \t]*(\w+)[ \t]+"`)

// firstBlock finds a block of the catalog's in a file that may have syntax errors.
func firstBlock(source []byte, path string) (hcl.Range, bool) {
	if file := parse(source, path, filepath.Dir(path)); len(file.blocks) > 0 {
		return file.blocks[0].DefRange, true
	} else if !file.unreadable {
		return hcl.Range{}, false
	}
	start := hcl.Range{Filename: path, Start: hcl.InitialPos, End: hcl.InitialPos}
	return start, slices.ContainsFunc(blockStart.FindAllSubmatch(source, -1), func(match [][]byte) bool {
		return slices.ContainsFunc(fileSchema.Blocks, func(b hcl.BlockHeaderSchema) bool { return b.Type == string(match[1]) })
	})
}
