package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"fzfa-trace/cmd/fzfa-trace/internal/starter"
	"fzfa-trace/interp/emacs/emacstest"
)

const exampleWorkflow = "../../examples/fzfa-trace.yml"

func TestWorkflowPassesActionlint(t *testing.T) {
	actionlint, err := exec.LookPath("actionlint")
	if err != nil {
		emacstest.Lack(t, "actionlint")
	}
	dir := t.TempDir()
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "fzfa.el"), nil, 0o666),
		starter.Init(io.Discard, dir, starter.Source{Repository: "a/b", Ref: `it's-"é"#{1}`})); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(actionlint, exampleWorkflow, filepath.Join(dir, ".github/workflows/fzfa-trace.yml")).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestWorkflowCommandsParse(t *testing.T) {
	workflow, err := os.ReadFile(exampleWorkflow)
	if err != nil {
		t.Fatal(err)
	}
	variables := strings.NewReplacer(`"$SHARD"`, "2/4", `"$GITHUB_RUN_ID"`, "18000000000")
	lines := regexp.MustCompile(`(?m)^ *(?:(?:- )?run: )?fzfa-trace ([^>\n]+)`).FindAllStringSubmatch(string(workflow), -1)
	if len(lines) < 6 {
		t.Fatalf("found only %d command lines", len(lines))
	}
	for _, line := range lines {
		if _, err := kong.Must(&cli{}, flagDefaults()).Parse(strings.Fields(variables.Replace(line[1]))); err != nil {
			t.Errorf("fzfa-trace %s: %v", line[1], err)
		}
	}
}
