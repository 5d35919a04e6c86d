package traces_test

import (
	"bytes"
	"io/fs"
	"slices"
	"testing"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/search"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
	"fzfa-trace/models/all"
	"fzfa-trace/traces"
)

// scripted are the models that need only a batch Emacs.
var scripted = slices.DeleteFunc(slices.Clone(all.Models), func(m *models.Model) bool { return !isScripted(m) })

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

// Oracles share out a field by their conditions. A step that met none of them would pass whatever the subject did.
func TestEveryFieldIsComparedAtEveryStep(t *testing.T) {
	cat := must(suite.NewLoader().Catalog())
	for _, model := range scripted {
		rules := cat.Rules(model)
		generator := search.NewGenerator(model, interp.NewPlanner(model, nil))
		for number := 1; number <= 200; number++ {
			plan := must(generator.Case(1, number, 40))
			for frame, state := range plan.States() {
				scope := catalog.Scope{Teardown: frame == len(plan.Frames)-1, Expected: state, Actual: state}
				if step := plan.Frames[frame].Step; step != nil {
					scope.Verb, scope.Args = step.Verb, step.Args
				}
				if field := uncompared(model, rules, &scope); field != "" {
					t.Fatalf("no oracle compares %s at %s, in %s case %d", field, plan.Heading(frame), model.Name, number)
				}
			}
		}
	}
}

func uncompared(model *models.Model, rules *catalog.Rules, scope *catalog.Scope) string {
	var compared []int
	for _, oracle := range rules.Oracles {
		if must(oracle.Applies(scope)) {
			compared = append(compared, oracle.Fields...)
		}
	}
	for i, field := range model.Fields {
		if i > models.InsideField && !field.Fact && !slices.Contains(compared, i) {
			return field.Name
		}
	}
	return ""
}
