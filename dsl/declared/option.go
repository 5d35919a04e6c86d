package declared

import (
	"fmt"
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const optionWeight = 10

// set returns the form of the set verb that changes one option.
func (b *builder) set(option *models.Option) *models.Verb {
	variable := len(b.State) + b.option(option.Name)
	var notAmong error = models.Refusal(fmt.Sprintf("The catalog gives %s the values %s. Write one of those.", option.Name, value.List(option.Values...)))
	return &models.Verb{
		Name: models.SetVerb, Help: fmt.Sprintf("gives `%s` one of the values %s", option.Variable, value.List(option.Values...)),
		Params: []models.Param{
			{Name: "option", Words: []string{option.Name}},
			{Name: "value", Type: models.Scalar, Small: option.Values},
		},
		Lane: models.FrontendLane, Prepares: true, Outermost: true, Weight: optionWeight,
		Needs: []string{"variable:" + option.Variable, models.SubjectNeed},
		Check: func(s models.State, args models.Args) error {
			if !slices.ContainsFunc(option.Values, args[1].Equal) {
				return notAmong
			}
			return models.Unless(!b.memory(s).Variables[variable].Equal(args[1]), "The option has that value already.")
		},
		Apply: func(s models.State, args models.Args) { b.memory(s).Variables[variable] = args[1] },
	}
}
