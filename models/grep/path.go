package grep

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	maxPath  = 60
	maxFiles = 100
)

var infoPartName = regexp.MustCompile(`\.info-[0-9]{1,3}$`)

// checkPath refuses a path that could leave the folder, or that a row of output could not name.
func checkPath(name string) error {
	switch {
	case len(name) > maxPath:
		return models.Refusal("A path can have at most 60 characters.")
	case strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '}' || r == ':' || r == '\\' }):
		return models.Refusal(`A path is printable ASCII, without ~, : or \.`)
	}
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || part[0] == '.' || part[0] == '-' {
			return models.Refusal("A path stays inside the trace's folder: no part of it is empty, or starts with a dot or a hyphen.")
		}
	}
	return nil
}

// checkNew refuses a path that is unsafe or taken. Letter case is ignored, as some file systems do.
func (s *state) checkNew(name string) error {
	if err := checkPath(name); err != nil {
		return err
	}
	if exclusion(name) == "" && strings.Contains(path.Base(name), ".info-") {
		return models.Refusal("The contract does not say whether this is part of an Info file. End the name in .info-N, or leave .info- out.")
	}
	for other := range s.rows {
		if clashes(name, other) {
			return models.Refusal("That path clashes with an earlier file or its folder. Letter case does not tell paths apart.")
		}
	}
	return models.Unless(len(s.rows) < maxFiles, "A trace can write at most 100 files.")
}

func clashes(a, b string) bool {
	aPart, aRest, aGoesOn := strings.Cut(a, "/")
	bPart, bRest, bGoesOn := strings.Cut(b, "/")
	if aPart == bPart && aGoesOn && bGoesOn {
		return clashes(aRest, bRest)
	}
	return strings.EqualFold(aPart, bPart)
}

// exclusion returns the event of leaving a file out of a search, or "" for an ordinary file.
func exclusion(name string) models.Ordering {
	switch {
	case strings.HasSuffix(name, ".info"):
		return infoFile
	case infoPartName.MatchString(name):
		return infoPart
	case name == "emms/cache":
		return cacheFile
	case strings.HasSuffix(name, "/emms/cache"):
		return nestedCache
	default:
		return ""
	}
}

// Ordinary returns those of paths that a search must find. It refuses what a trace could not write,
// and a cache in a subfolder, whose fate is a known gap of this model.
func Ordinary(paths []value.Value) ([]value.Value, error) {
	var found []value.Value
	written := &state{rows: map[string]int{}}
	for _, file := range paths {
		reason := exclusion(file.Text())
		if err := cmp.Or(written.checkNew(file.Text()), models.Unless(reason != nestedCache, "Only the grep model takes a cache in a subfolder.")); err != nil {
			return nil, err
		}
		if written.rows[file.Text()] = 0; reason == "" {
			found = append(found, file)
		}
	}
	return found, nil
}
