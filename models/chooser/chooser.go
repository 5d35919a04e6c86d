// Package chooser models what a user does with a picker: typing, narrowing, showing the
// command line and choosing. Nothing in it waits. docs/chooser.md states its rules in prose.
package chooser

import (
	"slices"

	"fzfa-trace/models"
)

const (
	narrowedTo       models.Ordering = "narrow"
	switched         models.Ordering = "narrow-switch"
	widened          models.Ordering = "widen"
	menuDismissed    models.Ordering = "menu-dismissed"
	leftShownLine    models.Ordering = "narrow-hides-line"
	cycled           models.Ordering = "display-cycle"
	lineEdited       models.Ordering = "line-edited"
	keyInserted      models.Ordering = "key-inserted"
	groupsReordered  models.Ordering = "groups-reordered"
	recentFirst      models.Ordering = "recent-first"
	leadersFirst     models.Ordering = "leaders-first"
	cutToLimit       models.Ordering = "cut-to-limit"
	rowInspected     models.Ordering = "row-inspected"
	nestedCommand    models.Ordering = "nested-command"
	chosenCandidate  models.Ordering = "accept-candidate"
	chosenText       models.Ordering = "accept-text"
	chosenDefault    models.Ordering = "accept-default"
	chosenUntagged   models.Ordering = "accept-untagged"
	dismissed        models.Ordering = "dismiss-picker"
	prefilled        models.Ordering = "prefilled"
	abandoned        models.Ordering = "quit-picker"
	recordedNarrowed models.Ordering = "record-narrowed"
)

// Model is the chooser model.
var Model = &models.Model{
	Name:   "chooser",
	Help:   "A user types, narrows and chooses in one picker whose sources answer at once.",
	Needs:  []string{"fzfa--read", "fzfa--format-narrow-hint"},
	Verbs:  slices.Concat(setUpVerbs, userVerbs, endVerbs),
	Fields: models.WithCommonFields(slices.Concat(viewFields, outcomeFields, facts)...),
	Orderings: []models.Ordering{
		narrowedTo, switched, widened, menuDismissed, leftShownLine, cycled, lineEdited, keyInserted,
		groupsReordered, recentFirst, leadersFirst, cutToLimit, rowInspected, nestedCommand,
		chosenCandidate, chosenText, chosenDefault, chosenUntagged, abandoned, dismissed, prefilled, recordedNarrowed,
		"divert-extract", "divert-inject", "divert-helm", "divert-no-helm",
	},
	Pinned: []string{"result", "text", "returned"},
	New:    func(world *models.World) models.State { return &state{World: world} },
}
