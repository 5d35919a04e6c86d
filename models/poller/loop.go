package poller

import (
	"fzfa-trace/models"
	"fzfa-trace/models/native"
)

// throttle is the least time between publications once something is shown, in milliseconds.
// The adapter sets the subject's option to this.
const throttle = 200

const (
	committed        models.Ordering = "commit"
	stalePublication models.Ordering = "stale-publication"
	declined         models.Ordering = "declined-refresh"
	ownerLostBefore  models.Ordering = "owner-lost-before-refresh"
	ownerLostDuring  models.Ordering = "owner-lost-during-refresh"
	throttled        models.Ordering = "throttled"
	heldByInput      models.Ordering = "held-by-input"
	immediateRefresh models.Ordering = "immediate-refresh"
	severalCommitted models.Ordering = "several-generations"
)

// LoopOrderings are the events that a scheduled Loop reaches in any model.
var LoopOrderings = []models.Ordering{
	committed, stalePublication, declined, ownerLostBefore, ownerLostDuring, throttled, heldByInput, severalCommitted,
}

// Loop is the contract of the poll timer: a generation is committed only once its owner has rendered it.
type Loop struct {
	Sources []*native.Source
	// Shown turns the throttle on.
	Shown bool

	world *models.World
	// immediate commits first and refreshes within the tick, for a frontend that cannot be scheduled.
	immediate   bool
	alive       func() bool
	refresh     func() bool
	publishedAt int
	scheduled   bool
	ticks       int
}

// Ticking reports whether a tick is under way. Emacs fires no timer inside its own call.
func (l *Loop) Ticking() bool { return l.ticks > 0 }

// Throttled reports whether it is too soon for another publication.
func (l *Loop) Throttled() bool { return l.Shown && l.world.Now-l.publishedAt < throttle }

// sighting is a generation that a tick saw on a handle.
type sighting struct {
	source     *native.Source
	handle     *native.Handle
	generation int
}

// NewLoop returns a loop with no sources. Refresh reports whether the frontend rendered.
func NewLoop(world *models.World, alive, refresh func() bool) *Loop {
	return &Loop{world: world, alive: alive, refresh: refresh, publishedAt: models.LongAgo}
}

// Tick looks for new generations and publishes them, or schedules that.
func (l *Loop) Tick() {
	if !l.alive() {
		return
	}
	l.ticks++
	defer func() { l.ticks-- }()
	news := l.sight()
	switch {
	case len(news) == 0 || l.scheduled:
	case l.world.InputPending:
		l.world.Reach(heldByInput)
	case l.Throttled():
		l.world.Reach(throttled)
	case l.immediate:
		l.world.Reach(immediateRefresh)
		l.commit(news)
		l.published()
		l.refresh()
	default:
		l.scheduled = true
		l.world.WhenIdle(func() { l.publish(news) })
	}
}

func (l *Loop) sight() []sighting {
	var news []sighting
	for _, source := range l.Sources {
		handle := source.Handle
		if handle == nil || source.Downgraded() {
			continue
		}
		generation, gone := handle.Generation, handle.Gone
		if !l.world.CallWithoutLisp(models.StatusSeam, native.StatusRunsNoLisp) {
			return nil
		}
		if !gone && generation != source.Committed {
			news = append(news, sighting{source, handle, generation})
		}
	}
	return news
}

func (l *Loop) publish(news []sighting) {
	l.scheduled = false
	switch {
	case !l.alive():
		l.world.Reach(ownerLostBefore)
	case l.world.InputPending:
		l.world.Reach(heldByInput)
	case !l.refresh() || l.world.Unwinding():
		l.world.Reach(declined)
	default:
		l.settle(news)
	}
}

// settle commits what a refresh has rendered, unless the owner was lost meanwhile.
func (l *Loop) settle(news []sighting) {
	if !l.alive() {
		l.world.Reach(ownerLostDuring)
	} else if l.commit(news) {
		l.published()
	}
}

func (l *Loop) published() {
	l.publishedAt = l.world.Now
	l.world.Matters(throttle)
}

func (l *Loop) commit(news []sighting) bool {
	count := 0
	for _, seen := range news {
		if seen.handle != seen.source.Handle || seen.generation <= seen.source.Committed {
			l.world.Reach(stalePublication)
			continue
		}
		l.world.Reach(committed)
		seen.source.Committed = seen.generation
		count++
	}
	if count > 1 {
		l.world.Reach(severalCommitted)
	}
	return count > 0
}
