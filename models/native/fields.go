package native

import (
	"slices"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

const (
	finalResult        models.Ordering = "final-result"
	staleResult        models.Ordering = "stale-result"
	reusedResult       models.Ordering = "reused-result"
	unchangedRequest   models.Ordering = "unchanged-request"
	changedPolicy      models.Ordering = "changed-policy"
	changedLook        models.Ordering = "changed-look"
	poolGrowth         models.Ordering = "pool-growth"
	lostRequest        models.Ordering = "lost-request"
	refusedRequest     models.Ordering = "refused-request"
	cachedRequest      models.Ordering = "cached-request"
	retriedFailure     models.Ordering = "retried-failure"
	unnumberedRequest  models.Ordering = "unnumbered-request"
	uncountedResult    models.Ordering = "uncounted-result"
	swappedOwner       models.Ordering = "swapped-owner"
	reusedID           models.Ordering = "reused-id"
	replacedHandle     models.Ordering = "replaced-handle"
	overtakenSpawn     models.Ordering = "overtaken-spawn"
	matcherFailure     models.Ordering = "matcher-failure"
	producerFailure    models.Ordering = "producer-failure"
	partialOutput      models.Ordering = "partial-output"
	redrawAfterFailure models.Ordering = "redraw-after-failure"
	interrupted        models.Ordering = "interrupted"
)

// SourceOrderings are the events that a Source reaches in any model.
var SourceOrderings = []models.Ordering{
	finalResult, staleResult, reusedResult, unchangedRequest, changedPolicy, changedLook, poolGrowth,
	lostRequest, refusedRequest, unnumberedRequest, uncountedResult, cachedRequest, retriedFailure, reusedID, replacedHandle, overtakenSpawn,
	models.DebouncedRestart, models.DebouncedAgain,
	matcherFailure, producerFailure, partialOutput, redrawAfterFailure, interrupted,
}

// UnrealOrderings are those that neither the real fzf-native nor a user leads to, and so no generator does.
var UnrealOrderings = []models.Ordering{lostRequest, unnumberedRequest, uncountedResult, swappedOwner}

// Seams are the calls that a Source makes.
var Seams = []models.Seam{models.SpawnSeam, models.SubmitSeam, models.StatusSeam, models.SnapshotSeam, models.MessageSeam, models.TimerSeam}

func backendField(name, help string, read func(*Backend) value.Value) models.Field {
	return models.Field{
		Name: name, Help: help,
		Read: models.Read(func(s interface{ Native() *Backend }) value.Value { return read(s.Native()) }),
	}
}

func private(field models.Field) models.Field {
	field.Private = true
	return field
}

func backendFact(name, help string, log func(*Backend) *models.Log) models.Field {
	fact := backendField(name, help, func(b *Backend) value.Value { return log(b).Value(b.world) })
	fact.Fact = true
	return fact
}

// Running is the field that lists live handles.
var Running = backendField("running", "the handles that have not been stopped, numbered as they were spawned",
	func(b *Backend) value.Value { return b.RunningNumbers() })

// RunningNumbers lists the handles that have not been stopped.
func (b *Backend) RunningNumbers() value.Value {
	return value.ListOf(b.running, func(h *Handle) value.Value { return value.Int(h.Number) })
}

// BackendFields say what the backend and the user have seen.
var BackendFields = []models.Field{
	Running,
	private(backendField("spawned", "the command that was spawned last, or none", func(b *Backend) value.Value { return b.spawned })),
	private(backendField("submits", "how many requests have been submitted", func(b *Backend) value.Value { return value.Int(b.submits) })),
	private(backendField("submitted", "the handle, query and limit of the last submit, or none", func(b *Backend) value.Value { return b.submitted })),
	private(backendField("materialized", "how many snapshots have been taken from the matcher", func(b *Backend) value.Value { return value.Int(b.snapshots) })),
	private(backendField("bridged", "the options that fzf-native saw in the last spawn, submit, snapshot or scoring, or none",
		func(b *Backend) value.Value { return b.bridged })),
	backendField("escaped", "fzf-native's own options that no longer have their value", func(*Backend) value.Value { return value.List() }),
	backendField("reports", `the cause that each failure message of this step names, sorted: an exit status, a read error, "matcher", "injected", or "" for a refusal`,
		func(b *Backend) value.Value {
			return value.List(slices.SortedFunc(slices.Values(b.reports.Entries(b.world)), func(x, y value.Value) int {
				return strings.Compare(x.Text(), y.Text())
			})...)
		}),
	models.Timers,
	backendFact("overtaken", "the handles whose spawn, in this step, was overtaken by a restart or a stop",
		func(b *Backend) *models.Log { return &b.overtaken }),
	backendFact("being-reported", "the failures that this step met again while their report was being shown",
		func(b *Backend) *models.Log { return &b.repeated }),
	backendFact("obsolete-failures", "the failures that this step learned of after their handle had been stopped",
		func(b *Backend) *models.Log { return &b.obsolete }),
}

// Value spells an outcome as a record.
func (o Outcome) Value() value.Value {
	kind, total := value.Entry("kind", value.Word(string(o.Kind))), value.Entry("total", models.OrNone(o.Total))
	switch o.Kind {
	case Final:
		return value.Record(kind, value.Entry("candidates", o.Candidates), value.Entry("filtered", models.OrNone(o.Filtered)), total)
	case Pending:
		return value.Record(kind, total)
	case Failed:
		return value.Record(kind, value.Entry("cause", o.Cause), total)
	default:
		return value.Record(kind)
	}
}
