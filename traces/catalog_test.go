package traces_test

import (
	"bytes"
	"io/fs"
	"slices"
	"testing"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/traces"
)

// scripted are the models that need only a batch Emacs.
var scripted = slices.DeleteFunc(slices.Clone(suite.BuiltIn().Models), func(m *models.Model) bool { return !isScripted(m) })

func isScripted(model *models.Model) bool {
	return slices.Contains([]string{"producer", "completion", "poller", "message", "native", "picker", "chooser"}, model.Name)
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func TestReplaysAreFormatted(t *testing.T) {
	for _, path := range must(fs.Glob(traces.FS, "*/*.trace")) {
		source := must(fs.ReadFile(traces.FS, path))
		if formatted, diags := dsl.Format(path, source); diags.HasErrors() || !bytes.Equal(formatted, source) {
			t.Errorf("%s is not formatted", path)
		}
	}
}

func TestReplaysPass(t *testing.T) {
	runner := emacstest.Runner(t, emacstest.Config(t, ""))
	jobs := slices.DeleteFunc(must(suite.NewLoader().Load([]string{suite.Builtin})).Jobs,
		func(job interp.Job) bool { return !isScripted(job.Trace.Model) })
	for _, result := range must(runner.Run(t.Context(), jobs, interp.Setup{})) {
		switch {
		case result.Failure != nil:
			t.Errorf("%q fails: %v", result.Trace.Name, result.Failure.Causes())
		case len(result.Missing) > 0:
			t.Errorf("%q needs %v", result.Trace.Name, result.Missing)
		}
	}
}

// A step that the real surroundings could not take, or at which two known gaps meet, would turn a change into "not tested".
func TestReplaysTakeOnlyRealSteps(t *testing.T) {
	for _, job := range must(suite.NewLoader().Load([]string{suite.Builtin})).Jobs {
		for order := range job.Trace.Orders() {
			for _, line := range must(interp.NewPlanner(job.Trace.Model, nil).Plan(job.Trace, order)).Lines {
				if line.Unreal+line.Overlap != "" {
					t.Errorf("%s: %s: %s", line.Step.Origin.Range, line.Heading(job.Trace.Model), line.Unreal+line.Overlap)
				}
			}
		}
	}
}

func TestWitnessesNameTheirContracts(t *testing.T) {
	loader := suite.NewLoader()
	for _, contract := range must(loader.Catalog()).Contracts {
		if contract.Witness.Path == "" {
			if len(contract.Open) == 0 {
				t.Errorf("%s has no witness and does not say why", contract.ID)
			}
			continue
		}
		names := func(trace *dsl.Trace) bool {
			return slices.ContainsFunc(trace.Contracts, func(m dsl.Mention) bool { return m.Name == contract.ID })
		}
		if !slices.ContainsFunc(must(loader.Witness(contract.Witness)), names) {
			t.Errorf("no trace in %s names %s", contract.Witness.Path, contract.ID)
		}
	}
}

func TestEveryGapSaysWhatUsersSuffer(t *testing.T) {
	for _, gap := range suite.BuiltIn().Gaps {
		if gap.Harm == "" {
			t.Errorf("%s has no harm", gap.Name)
		}
	}
}

// A private field shows how a subject works, which is for a user to pin and not for us.
func TestNothingBuiltInPinsAPrivateField(t *testing.T) {
	cat := suite.BuiltIn()
	for _, model := range cat.Models {
		for _, field := range cat.Rules(model).Reads() {
			if model.Fields[field].Private {
				t.Errorf("an oracle reads %s of the %s model", model.Fields[field].Name, model.Name)
			}
		}
		for _, name := range model.Pinned {
			if model.Fields[model.FieldIndex(name)].Private {
				t.Errorf("generated %s traces pin %s", model.Name, name)
			}
		}
	}
	loaded := must(suite.NewLoader().Load([]string{suite.Builtin}))
	for _, job := range slices.Concat(loaded.Jobs, loaded.Live) {
		interp.Walk(job.Trace.Steps, func(step *dsl.Step) {
			if step.Expect != nil && job.Trace.Model.Fields[step.Expect.Field].Private {
				t.Errorf("%s pins a private field", step.Origin.Range)
			}
			if step.Verb != nil && step.Verb.Private {
				t.Errorf("%s writes in a private slot", step.Origin.Range)
			}
		})
	}
}
