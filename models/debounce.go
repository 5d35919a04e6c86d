package models

import "fzfa-trace/models/value"

// The delays of a debounced restart, in milliseconds. The adapter sets the subject's options to these.
const (
	restartDebounce = 200
	restartThrottle = 500
)

// The orderings of a Debouncer.
const (
	DebouncedRestart Ordering = "debounced-restart"
	DebouncedAgain   Ordering = "debounced-again"
)

// Debouncer is the contract of a source's restarts in time: one waits at most, until typing
// has paused and the last one is not too recent.
type Debouncer struct {
	waiting *Task
	// calmAt is the first time at which the last restart holds nothing back.
	calmAt int
}

// Restarted notes a restart, debounced or not.
func (d *Debouncer) Restarted(w *World) {
	d.calmAt = w.Now + restartThrottle
	w.Matters(restartThrottle)
}

// Soon puts restart in place of the one that waits.
func (d *Debouncer) Soon(w *World, restart func()) {
	if d.Cancel(w) {
		w.Reach(DebouncedAgain)
	}
	if !w.Call(TimerSeam) {
		return
	}
	delay := max(restartDebounce, d.calmAt-w.Now)
	w.Record(Timer, value.Int(delay), value.None)
	d.waiting = w.After(delay, func() {
		w.Reach(DebouncedRestart)
		d.waiting = nil
		restart()
	})
}

// Cancel forgets the restart that waits, and reports whether there was one.
func (d *Debouncer) Cancel(w *World) bool {
	task := d.waiting
	d.waiting = nil
	return task != nil && w.Cancel(task)
}

// Waiting reports whether a restart waits.
func (d *Debouncer) Waiting() bool { return d.waiting != nil }
