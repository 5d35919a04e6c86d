package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fzfa-trace/interp/emacs/emacstest"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```$")
	localLink   = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

// TestDocs works through each page, from top to bottom, in a scratch checkout of the subject.
//
// A trace block must pass, unless it names the file to save it in. An hcl block must be a valid catalog.
// Each line of an sh block must succeed. In a console block, the lines under each command must be
// among those that it prints, with ... for any text.
func TestDocs(t *testing.T) {
	emacs := emacstest.Emacs(t)
	pages, err := filepath.Glob(filepath.Join(emacstest.Root(), "*", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, filepath.Join(emacstest.Root(), "README.md")) {
		name, _ := filepath.Rel(emacstest.Root(), page)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			for _, link := range localLink.FindAllStringSubmatch(fencedBlock.ReplaceAllString(string(text), ""), -1) {
				checkLink(t, filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page))), link[2])
			}
			reader := newReader(t, emacs)
			for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
				reader.follow(block[1], block[2], block[3])
			}
		})
	}
}

// checkLink requires the file, and in it a heading to which GitHub gives that anchor.
func checkLink(t *testing.T, path, anchor string) {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		t.Error(err)
	}
	text, _ := os.ReadFile(path)
	if anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(string(text), -1), func(match []string) bool {
		return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor
	}) {
		t.Errorf("%s has no heading for #%s", path, anchor)
	}
}

// reader is someone who follows a page.
type reader struct {
	*testing.T
	dir string
	env []string
}

func newReader(t *testing.T, emacs string) reader {
	t.Helper()
	r := reader{T: t, dir: filepath.Join(t.TempDir(), "fzfa")}
	r.env = append(os.Environ(), "EMACS="+emacs, "FZFA_DIR=", "FZFA_FUZZ_CASES=20", "GITHUB_STEP_SUMMARY=summary.md")
	err := errors.Join(emacstest.CopySubject(r.dir, ""), os.Symlink(filepath.Join(emacstest.Root(), "examples"), filepath.Join(r.dir, "examples")))
	// The pages call the frontends' folders vertico, ivy and compat.
	for _, folder := range filepath.SplitList(os.Getenv("FZFA_TRACE_LOAD_PATH")) {
		name, _, _ := strings.Cut(filepath.Base(folder), "-")
		err = errors.Join(err, os.Symlink(folder, filepath.Join(r.dir, name)))
	}
	for _, name := range []string{"vertico", "ivy", "compat"} {
		err = errors.Join(err, os.MkdirAll(filepath.Join(r.dir, name), 0o777))
	}
	if err != nil {
		t.Fatal(err)
	}
	r.succeed("git init -q -b main && git add fzfa*.el && git -c user.name=test -c user.email=test@example.com commit -qm fzfa")
	return r
}

func (r reader) shell(line string) (string, error) {
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Env = r.dir, r.env
	if strings.HasPrefix(line, "go ") {
		command.Dir = emacstest.Root()
	}
	output, err := command.CombinedOutput()
	return string(output), err
}

func (r reader) succeed(line string) {
	r.Helper()
	output, err := r.shell(line)
	// Some faults change nothing, so mutate ends by saying that it has missed them.
	if err != nil && !strings.Contains(output, " missed, ") {
		r.Errorf("%s: %v\n%s", line, err, output)
	}
}

func (r reader) save(path, content string) {
	path = filepath.Join(r.dir, path)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		r.Fatal(err)
	}
}

func (r reader) follow(language, path, body string) {
	switch {
	case path != "":
		r.save(path, body)
	case language == "trace":
		r.save("../page/block.trace", body)
		r.succeed("fzfa-trace run ../page/block.trace && fzfa-trace fmt --check ../page/block.trace")
	case language == "hcl":
		r.save("../catalog/contracts.hcl", body)
		r.succeed("cd ../catalog && fzfa-trace check")
	case language == "sh":
		for line := range strings.Lines(body) {
			// make is how these tests and the benchmarks are started.
			if !strings.HasPrefix(line, "make ") {
				r.succeed(line)
			}
		}
	case language == "console":
		for _, exchange := range strings.Split("\n"+body, "\n$ ")[1:] {
			r.converse(strings.Split(strings.TrimSuffix(exchange, "\n"), "\n"))
		}
	case strings.Contains("\n"+body, "\nfzfa-trace "):
		r.Errorf("this block has a command, but is not of a kind that is run:\n%s", body)
	}
}

func (r reader) converse(lines []string) {
	output, err := r.shell(lines[0])
	if err != nil && len(lines) == 1 {
		r.Errorf("%s: %v\n%s", lines[0], err, output)
	}
	for _, line := range lines[1:] {
		if !regexp.MustCompile("(?m)^" + strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*") + "$").MatchString(output) {
			r.Errorf("%s does not print %q:\n%s", lines[0], line, output)
		}
	}
}
