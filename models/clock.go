package models

import (
	"math/rand/v2"
	"slices"

	"fzfa-trace/models/value"
)

// Clock is virtual time, in milliseconds, with the work that waits on it.
type Clock struct {
	Now int
	// queue holds idle tasks, oldest first. timers holds timed ones, soonest first.
	queue, timers []*Task
	// mattersUntil is the last time at which anything could happen, or be held back.
	mattersUntil int
}

// LongAgo is a time from which every throttle has run out.
const LongAgo = -MaxNumber

// Task is work that the subject has put off.
type Task struct {
	due int
	run func()
}

// WhenIdle queues run until a run step picks it.
func (c *Clock) WhenIdle(run func()) *Task {
	task := &Task{run: run}
	c.queue = append(c.queue, task)
	return task
}

// After sets run to fire once a wait step has passed the delay.
func (c *Clock) After(delay int, run func()) *Task {
	task := &Task{due: c.Now + delay, run: run}
	c.Matters(delay)
	at := slices.IndexFunc(c.timers, func(t *Task) bool { return t.due > task.due })
	if at < 0 {
		at = len(c.timers)
	}
	c.timers = slices.Insert(c.timers, at, task)
	return task
}

// Matters notes that something depends on the next so many milliseconds.
func (c *Clock) Matters(delay int) { c.mattersUntil = max(c.mattersUntil, c.Now+delay) }

// HasTimers reports whether a timed task is waiting.
func (c *Clock) HasTimers() bool { return len(c.timers) > 0 }

// HasQueued reports whether an idle task is waiting.
func (c *Clock) HasQueued() bool { return len(c.queue) > 0 }

// Cancel forgets a task and reports whether it was waiting. The task may be nil.
func (c *Clock) Cancel(task *Task) bool { return remove(&c.queue, task) || remove(&c.timers, task) }

func remove(tasks *[]*Task, task *Task) bool {
	switch at := slices.Index(*tasks, task); at {
	case -1:
		return false
	case 0:
		*tasks = (*tasks)[1:]
	default:
		*tasks = slices.Delete(*tasks, at, at+1)
	}
	return true
}

// RunQueued runs the tasks that are queued now, oldest first.
func (w *World) RunQueued() {
	tasks := slices.Clone(w.queue)
	w.fire(func() (task *Task) {
		for task == nil && len(tasks) > 0 {
			if slices.Contains(w.queue, tasks[0]) {
				task = tasks[0]
			}
			tasks = tasks[1:]
		}
		return task
	})
}

// pass moves the clock on, and fires the timers that come due.
func (w *World) pass(delay int) {
	until := w.Now + delay
	w.fire(func() *Task {
		if len(w.timers) == 0 || w.timers[0].due > until {
			return nil
		}
		return w.timers[0]
	})
	if w.Raised != Quit {
		w.Now = max(w.Now, until)
	}
	w.recordTime()
}

// fire runs tasks until there is no next one, or one quits. As in Emacs, an error ends only its own task.
func (w *World) fire(next func() *Task) {
	raised := Returned
	for task := next(); task != nil && raised != Quit; task = next() {
		w.Cancel(task)
		w.Now, w.Raised = max(w.Now, task.due), Returned
		if task.run(); w.Unwinding() {
			raised, w.Unsure = w.Raised, true
		}
	}
	w.Raised = raised
}

// Run is the verb that picks queued idle work.
var Run = &Verb{
	Name: "run", Help: "runs the N-th oldest queued task (default 1), or all that are queued",
	Params: []Param{{
		Name: "n", Type: Number, Words: []string{"all"}, Optional: true,
		Small: []value.Value{{}, value.Int(2)}, Draw: drawTask,
	}},
	Lane: TimerLane, Weight: 18, Staple: true,
	Check: func(s State, args Args) error {
		queued := len(s.Surroundings().queue)
		switch {
		case args[0].Is("all"):
			return nil
		case queued == 0:
			return Refusal(`Nothing is queued. Queue work first, or write "run all", which allows an empty queue.`)
		default:
			return Unless(args[0].Int() <= queued, "Fewer tasks than that are queued.")
		}
	},
	Apply: func(s State, args Args) {
		w := s.Surroundings()
		if args[0].Is("all") {
			w.RunQueued()
			return
		}
		task := w.queue[max(args[0].Int(), 1)-1]
		w.Cancel(task)
		task.run()
		// A timer runs with quitting put off, so how much more of it runs is the subject's affair.
		w.Unsure = w.Unsure || w.Raised == Quit
	},
}

func drawTask(s State, random *rand.Rand) value.Value {
	queued := len(s.Surroundings().queue)
	if queued < 2 {
		return value.Value{}
	}
	switch n := random.IntN(queued + 1); n {
	case 0:
		return value.All
	case 1:
		return value.Value{}
	default:
		return value.Int(n)
	}
}

// Wait is the verb that moves the clock.
var Wait = &Verb{
	Name: "wait", Help: "moves the clock on by MS milliseconds and fires the one-shot timers that come due",
	Params: []Param{{
		Name: "ms", Type: Number, Small: []value.Value{value.Int(200)},
		Draw: drawWait,
	}},
	Lane: TimerLane, Weight: 10,
	Check: func(s State, _ Args) error {
		w := s.Surroundings()
		return Unless(w.Now < w.mattersUntil || len(w.timers) > 0, "No timer or throttle is running, so waiting changes nothing.")
	},
	Apply: func(s State, args Args) { s.Surroundings().pass(args[0].Int()) },
}

var waits = value.ListOf([]int{1, 100, 199, 200, 200, 299, 300, 499, 500}, value.Int).Items()

// drawWait mostly lets the next timer fire, since an arbitrary wait is seldom long enough.
func drawWait(s State, random *rand.Rand) value.Value {
	if w := s.Surroundings(); w.HasTimers() && random.IntN(3) > 0 {
		return value.Int(w.timers[0].due - w.Now)
	}
	return Pick(random, waits)
}

// Fields about the clock.
var (
	Queued = Field{
		Name: "queued", Private: true, Help: "how many idle tasks wait for run",
		Read: func(s State) value.Value { return value.Int(len(s.Surroundings().queue)) },
	}
	Timers = Field{
		Name: "timers", Private: true, Help: "when each one-shot timer is due, in milliseconds from now",
		Read: func(s State) value.Value {
			w := s.Surroundings()
			return value.ListOf(w.timers, func(t *Task) value.Value { return value.Int(t.due - w.Now) })
		},
	}
)
