package picker_test

import (
	"testing"

	"fzfa-trace/interp/suite"
)

// Subjects differ on whether they copy out the empty result of a silent command, so this is no idle step.
func TestATrapMayWaitForASilentCommandsSnapshot(t *testing.T) {
	const text = "trace \"t\"\nmodel picker\ncommand \"ls\"\nopen\nsettle\nduring snapshot {\nnest plain\n}\nlookup \"\"\nunnest\n"
	if checked := suite.NewLoader().Check("t.trace", []byte(text)); checked.Diagnostics.HasErrors() {
		t.Error(checked.Diagnostics)
	}
}
