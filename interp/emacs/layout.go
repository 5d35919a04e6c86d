package emacs

import (
	"fmt"
	"slices"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// layout maps the positions of a driver's fields to those of the model's.
type layout []int

func layoutOf(model *models.Model, driverFields value.Value) (layout, error) {
	var observed []string
	for _, field := range model.Fields {
		if field.Fact || readOffScreen(model, field) {
			continue
		}
		if observed = append(observed, field.Name); !slices.ContainsFunc(driverFields.Items(), value.Word(field.Name).Equal) {
			return nil, fmt.Errorf("no driver observes the field %s of the %s model. Write (fzfa-trace-field (%[2]s) %[1]s ...) in one", field.Name, model.Name)
		}
	}
	var positions layout
	for _, name := range driverFields.Items() {
		if !slices.Contains(observed, name.Text()) {
			return nil, fmt.Errorf("a driver observes %s, which is no field of the %s model. %s", name, model.Name, diag.Suggest(name.Text(), observed))
		}
		positions = append(positions, model.FieldIndex(name.Text()))
	}
	return positions, nil
}

// checkVerbs finds a verb for which the drivers have no action. driverVerbs is absent if the model has no driver.
func checkVerbs(model *models.Model, driverVerbs value.Value) error {
	if !driverVerbs.Present() {
		return fmt.Errorf("the %s model has no driver. Write (fzfa-trace-define-driver %[1]s nil nil) in a file that a driver block names", model.Name)
	}
	for _, verb := range model.Verbs {
		if slices.Contains(verb.Needs, models.SubjectNeed) && !slices.ContainsFunc(driverVerbs.Items(), value.Word(verb.Name).Equal) {
			return fmt.Errorf("no driver acts out the verb %s of the %s model. Write (fzfa-trace-verb (%[2]s) %[1]s ...) in one", verb.Name, model.Name)
		}
	}
	return nil
}
