// Package chooser models what a user does with a picker: typing, narrowing, showing the
// command line and choosing. Nothing in it waits. docs/chooser.md states its rules in prose.
package chooser

import (
	"slices"

	"fzfa-trace/models"
)

const (
	narrowedTo       models.Event = "narrow"
	switched         models.Event = "narrow-switch"
	widened          models.Event = "widen"
	menuDismissed    models.Event = "menu-dismissed"
	leftShownLine    models.Event = "narrow-hides-line"
	cycled           models.Event = "display-cycle"
	lineEdited       models.Event = "line-edited"
	keyInserted      models.Event = "key-inserted"
	groupsReordered  models.Event = "groups-reordered"
	recentFirst      models.Event = "recent-first"
	leadersFirst     models.Event = "leaders-first"
	cutToLimit       models.Event = "cut-to-limit"
	rowInspected     models.Event = "row-inspected"
	nestedCommand    models.Event = "nested-command"
	chosenCandidate  models.Event = "accept-candidate"
	chosenText       models.Event = "accept-text"
	chosenDefault    models.Event = "accept-default"
	chosenUntagged   models.Event = "accept-untagged"
	dismissed        models.Event = "dismiss-picker"
	prefilled        models.Event = "prefilled"
	abandoned        models.Event = "quit-picker"
	recordedNarrowed models.Event = "record-narrowed"
)

// Model is the chooser model.
var Model = &models.Model{
	Name:   "chooser",
	Help:   "A user types, narrows and chooses in one picker whose sources answer at once.",
	Needs:  []string{"fzfa--read", "fzfa--format-narrow-hint"},
	Verbs:  slices.Concat(setUpVerbs, userVerbs, endVerbs),
	Fields: models.WithCommonFields(slices.Concat(viewFields, outcomeFields, facts)...),
	Events: []models.Event{
		narrowedTo, switched, widened, menuDismissed, leftShownLine, cycled, lineEdited, keyInserted,
		groupsReordered, recentFirst, leadersFirst, cutToLimit, rowInspected, nestedCommand,
		chosenCandidate, chosenText, chosenDefault, chosenUntagged, abandoned, dismissed, prefilled, recordedNarrowed,
		"divert-extract", "divert-inject", "divert-helm", "divert-no-helm",
	},
	Pinned: []string{"result", "text", "returned"},
	New:    func(world *models.World) models.State { return &state{World: world} },
}
