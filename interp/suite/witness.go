package suite

import (
	"os"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
)

// Witness returns the traces of a witness file.
func (l *Loader) Witness(witness catalog.Witness) ([]*dsl.Trace, error) {
	checked := l.witness(witness)
	if err := l.invalid([]Checked{checked}, nil); err != nil {
		return nil, err
	}
	return enabled(checked.Catalog, checked.File.Traces), nil
}

// CheckWitnesses checks each file of the user's that the catalogs of a suite name as a witness.
func (l *Loader) CheckWitnesses(suite *Suite) error {
	var files []Checked
	seen := map[*catalog.Catalog]bool{}
	for _, job := range slices.Concat(suite.Jobs, suite.Live) {
		if seen[job.Catalog] {
			continue
		}
		seen[job.Catalog] = true
		for _, witness := range job.Catalog.OwnWitnesses() {
			checked := l.witness(witness)
			if len(checked.Diagnostics)+len(checked.File.Traces) == 0 {
				checked = badWitness(witness, witness.Path+" holds no trace")
			}
			files = append(files, checked)
		}
	}
	return l.invalid(files, nil)
}

func (l *Loader) witness(witness catalog.Witness) Checked {
	if witness.Builtin == nil {
		if _, err := os.Stat(witness.Path); err != nil {
			return badWitness(witness, Unreadable(err).Error())
		}
	}
	return l.check(witness.Shown(), nil)
}

func badWitness(witness catalog.Witness, why string) Checked {
	return Checked{File: &dsl.File{}, Diagnostics: hcl.Diagnostics{{
		Severity: hcl.DiagError, Subject: &witness.At, Summary: "Missing witness: " + why,
		Detail: "Give the path of a trace file, relative to this catalog.",
	}}}
}
