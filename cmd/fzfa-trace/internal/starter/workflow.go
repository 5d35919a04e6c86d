package starter

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"fzfa-trace/examples"
)

// The names of the workflow's two settings.
const (
	repositoryName = "FZFA_TRACE_REPOSITORY"
	refName        = "FZFA_TRACE_REF"
)

// Source says where the workflow gets fzfa-trace. The zero Source leaves that to repository variables.
type Source struct{ Repository, Ref string }

var (
	validRepository = regexp.MustCompile(`^[A-Za-z0-9][\w-]*/[\w.-]+$`)
	// Git forbids all of these but "${{", which GitHub would evaluate however it was quoted.
	notInRef = regexp.MustCompile(`[\pC\pZ~^:?*[\\]|\.\.|@\{|^[-/]|\$\{\{`)
)

// workflow returns the workflow with the source written in.
func (s Source) workflow() ([]byte, error) {
	switch {
	case s == Source{}:
		return examples.Workflow, nil
	case s.Repository == "":
		return nil, errors.New("--ref needs --repository")
	case !validRepository.MatchString(s.Repository) || strings.HasSuffix(s.Repository, ".git"):
		return nil, fmt.Errorf("--repository is %q. Write a GitHub repository as OWNER/NAME", s.Repository)
	case notInRef.MatchString(s.Ref) || !utf8.ValidString(s.Ref):
		return nil, fmt.Errorf("--ref is %q. Write a tag, a branch or a full commit hash", s.Ref)
	}
	lines := s.settings()
	return []byte(strings.NewReplacer(fromVariable(repositoryName), lines[0], fromVariable(refName), lines[1]).Replace(string(examples.Workflow))), nil
}

// settings spells the source in YAML, which reads Go's quoting.
func (s Source) settings() []string {
	if s == (Source{}) {
		return nil
	}
	return []string{fmt.Sprintf("%s: %q", repositoryName, s.Repository), fmt.Sprintf("%s: %q", refName, s.Ref)}
}

func fromVariable(name string) string { return name + ": ${{ vars." + name + " }}" }
