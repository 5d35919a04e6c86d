// Package chooser models a user at fzfa's public pickers. The world goes quiet after each step, so all that is seen
// is a function of the steps, in scripted surroundings and in a terminal alike. docs/chooser.md states its promises.
package chooser

import (
	"slices"

	"fzfa-trace/models"
)

const (
	calledAlone      models.Ordering = "call-single"
	calledMerged     models.Ordering = "call-multi"
	calledAgain      models.Ordering = "call-again"
	nested           models.Ordering = "nested-picker"
	chosenAfterNest  models.Ordering = "accept-after-nested"
	replayed         models.Ordering = "replay-picker"
	replayedNarrowed models.Ordering = "replay-narrowed"
	replayedLine     models.Ordering = "replay-shown-line"
	narrowedTo       models.Ordering = "narrow"
	switched         models.Ordering = "narrow-switch"
	widened          models.Ordering = "widen"
	menuDismissed    models.Ordering = "menu-dismissed"
	leftShownLine    models.Ordering = "narrow-hides-line"
	cycled           models.Ordering = "display-cycle"
	lineEdited       models.Ordering = "line-edited"
	separatorDeleted models.Ordering = "separator-deleted"
	keyInserted      models.Ordering = "key-inserted"
	caseChanged      models.Ordering = "case-changed"
	groupsReordered  models.Ordering = "groups-reordered"
	recentFirst      models.Ordering = "recent-first"
	chosenAgain      models.Ordering = "accept-from-history"
	leadersFirst     models.Ordering = "leaders-first"
	cutToLimit       models.Ordering = "cut-to-limit"
	rowInspected     models.Ordering = "row-inspected"
	nestedCommand    models.Ordering = "nested-command"
	chosenCandidate  models.Ordering = "accept-candidate"
	chosenText       models.Ordering = "accept-text"
	chosenDefault    models.Ordering = "accept-default"
	chosenUntagged   models.Ordering = "accept-untagged"
	refusedText      models.Ordering = "accept-refused"
	dismissed        models.Ordering = "dismiss-picker"
	prefilled        models.Ordering = "prefilled"
	abandoned        models.Ordering = "quit-picker"
	recordedNarrowed models.Ordering = "record-narrowed"
	previewed        models.Ordering = "preview"
	previewedAway    models.Ordering = "preview-from-other-window"
	previewSkipped   models.Ordering = "preview-skipped"
	previewDropped   models.Ordering = "preview-due-at-exit"
	windowRestored   models.Ordering = "window-restored"
	applied          models.Ordering = "apply"
	applyKept        models.Ordering = "apply-then-quit"
	applyReplaced    models.Ordering = "apply-then-accept"
	answeredLate     models.Ordering = "late-answer"
	staleAnswer      models.Ordering = "stale-answer"
	staleAfterClose  models.Ordering = "stale-answer-in-next-picker"
	collected        models.Ordering = "collect"
	interrupted      models.Ordering = "key-interrupts-producer"
	commandEnded     models.Ordering = "command-ended"
	calledInPrompt   models.Ordering = "call-in-prompt"
	selectionKept    models.Ordering = "late-rows-under-selection"
	emitted          models.Ordering = "late-output"
	staleOutput      models.Ordering = "stale-output"
)

// Model is the chooser model.
var Model = &models.Model{
	Name:   "chooser",
	Help:   "A user calls pickers over lists, producers and commands, and types, narrows, previews and chooses in them.",
	Verbs:  slices.Concat(sourceVerbs, placeVerbs, producerVerbs, outputVerbs, callVerbs, userVerbs, previewVerbs, endVerbs, internalVerbs),
	Fields: models.WithCommonFields(slices.Concat(viewFields, outcomeFields, privateFields, facts)...),
	Orderings: []models.Ordering{
		calledAlone, calledMerged, calledAgain, nested, chosenAfterNest, replayed, replayedNarrowed, replayedLine,
		narrowedTo, switched, widened, menuDismissed, leftShownLine, cycled, lineEdited, separatorDeleted, keyInserted, caseChanged,
		groupsReordered, recentFirst, chosenAgain, leadersFirst, cutToLimit, rowInspected, nestedCommand,
		chosenCandidate, chosenText, chosenDefault, chosenUntagged, refusedText, abandoned, dismissed, prefilled, recordedNarrowed,
		previewed, previewedAway, previewSkipped, previewDropped, windowRestored, applied, applyKept, applyReplaced,
		answeredLate, staleAnswer, staleAfterClose, emitted, staleOutput, collected, interrupted, commandEnded, calledInPrompt, selectionKept,
		"divert-extract", "divert-inject", "divert-helm", "divert-no-helm",
	},
	Pinned:       []string{"shown", "text", "returned", "previews"},
	TypicalSteps: 24, AlsoLive: true,
	New: func(world *models.World) models.State {
		return &state{World: world, picker: &picker{}, showing: homeLine}
	},
}
