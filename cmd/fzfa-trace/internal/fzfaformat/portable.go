package fzfaformat

import (
	"fmt"
	"slices"

	"fzfa-trace/models"
)

// Portable returns a copy of a model that refuses what Export would, so that every case
// generated from it with at most so many steps can be exported. It plays one trace at a time.
func Portable(model *models.Model, steps int) (*models.Model, error) {
	t, err := targetOf(model)
	if err != nil {
		return nil, err
	}
	start := cursor{ahead: t.shape}
	if steps < start.missing() {
		return nil, fmt.Errorf("a %s trace has at least %d steps in format 1", model.Name, start.missing())
	}
	at, left := start, steps
	portable := *model
	portable.Verbs, portable.Seams, portable.TypicalSteps = nil, nil, 0
	portable.New = func(world *models.World) models.State {
		at, left = start, steps
		return model.New(world)
	}
	for _, verb := range model.Verbs {
		if !slices.ContainsFunc(t.shape, func(s slot) bool { return slices.Contains(s.verbs, verb.Name) }) {
			continue
		}
		bounded := *verb
		bounded.Check = func(s models.State, args models.Args) error {
			next, err := at.after(move{verb.Name, args})
			if err == nil && verb.Check != nil {
				err = verb.Check(s, args)
			}
			if err != nil {
				return err
			}
			return models.Unless(next.missing() < left, "This leaves no room for the steps that must follow.")
		}
		bounded.Apply = func(s models.State, args models.Args) {
			at, _ = at.after(move{verb.Name, args})
			left--
			verb.Apply(s, args)
		}
		portable.Verbs = append(portable.Verbs, &bounded)
	}
	return &portable, nil
}
