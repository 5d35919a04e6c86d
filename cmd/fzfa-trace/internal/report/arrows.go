package report

import (
	"slices"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// arrow leads from the step that asked for something to the step that answered. Both index a timeline's steps.
type arrow struct {
	From  int       `json:"from"`
	To    int       `json:"to"`
	Kind  arrowKind `json:"kind"`
	Stale bool      `json:"stale"`
}

type arrowKind string

const (
	callbackArrow arrowKind = "callback"
	taskArrow     arrowKind = "task"
	submitArrow   arrowKind = "submit"
)

// unknown stands for an origin that cannot be told. No arrow is better than a wrong one.
const unknown = 0

// pending has, for all work that awaits an answer, the row of the step that it came from.
type pending struct {
	requests map[int]int
	answered map[int]bool
	// tasks mirrors the model's queue of idle work.
	tasks []int
	// submits has the newest request of each handle, and refusing the handles that will refuse the next.
	submits  map[int]int
	refusing map[int]bool
}

func newPending() pending {
	return pending{requests: map[int]int{}, answered: map[int]bool{}, submits: map[int]int{}, refusing: map[int]bool{}}
}

func (f *follower) draw(from int, kind arrowKind, stale bool) {
	a := arrow{From: from, To: f.current.row, Kind: kind, Stale: stale}
	if from != unknown && from < a.To && (len(f.Arrows) == 0 || f.Arrows[len(f.Arrows)-1] != a) {
		f.Arrows = append(f.Arrows, a)
	}
}

// answerCallbacks draws the deliveries of the current step, each of which reaches one event.
// For "all" it draws only first answers, or arrows would grow with the square of a trace.
func (f *follower) answerCallbacks() {
	step := f.current
	if len(step.verb.Params) == 0 || step.verb.Params[0].Type != models.Label {
		return
	}
	requests := step.args[0].Items()
	deliveries := slices.DeleteFunc(slices.Clone(step.Orderings), func(e models.Ordering) bool { return !strings.HasSuffix(string(e), "-delivery") })
	for i := range min(len(requests), len(deliveries)) {
		request := requests[i].Int()
		if !f.answered[request] || !step.written[0].Is("all") {
			f.draw(f.requests[request], callbackArrow, isStale(deliveries[i]))
		}
		f.answered[request] = true
	}
}

func (f *follower) submit(handle int) {
	if !f.refusing[handle] {
		f.submits[handle] = f.current.row
	}
	f.refusing[handle] = false
}

// answerSubmit follows the steps of the scripted matcher, whose drivers get the handle first.
func (f *follower) answerSubmit() {
	if !slices.Contains(f.model.Seams, models.SubmitSeam) {
		return
	}
	switch step := f.current; step.verb.Name {
	case "next-submit":
		f.refusing[step.args[0].Int()] = !step.written[0].Is("reuse")
	case "status":
		if !step.written[0].Is("running") && !step.written[0].Is("gone") {
			f.draw(f.submits[step.args[0].Int()], submitArrow, false)
		}
	case "finish":
		f.draw(f.submits[step.args[0].Int()], submitArrow, false)
	}
}

// takeTasks takes from the queue what a run step is about to run.
func (f *follower) takeTasks() {
	step := f.current
	if step.verb != models.Run {
		return
	}
	from, to := 0, len(f.tasks)
	if n := step.written[0]; n.Kind() != value.WordKind {
		to = max(n.Int(), 1)
		from = to - 1
	}
	step.taken = slices.Clone(f.tasks[from:to])
	f.tasks = slices.Delete(f.tasks, from, to)
}

func (f *follower) answerTasks() {
	step := f.current
	if f.unsureOfRun() {
		f.draw(step.taken[0], taskArrow, false)
	} else {
		for i, from := range step.taken {
			f.draw(from, taskArrow, len(step.Orderings) == len(step.taken) && isStale(step.Orderings[i]))
		}
	}
	f.countQueue()
}

// unsureOfRun reports whether the current step took several tasks, of which a later one may
// have been cancelled, run by a nested step, or left in the queue.
func (f *follower) unsureOfRun() bool {
	step := f.current
	return len(step.taken) > 1 &&
		(f.state.Surroundings().Unwinding() || len(f.Steps) > step.row+1 || f.mayHaveRetried())
}

// countQueue gives the current step the tasks by which the queue has grown. A model shows only
// the length of its queue, so all origins are forgotten when a task may have been cancelled.
func (f *follower) countQueue() {
	queued := models.Queued.Read(f.state).Int()
	if queued < len(f.tasks) || f.unsureOfRun() {
		f.tasks = make([]int, queued)
	}
	if f.mayHaveRetried() {
		clear(f.tasks)
	}
	for len(f.tasks) < queued {
		f.tasks = append(f.tasks, f.current.row)
	}
}

// mayHaveRetried reports whether a picker may have put a new retry in place of an old one, which leaves the length as it was.
func (f *follower) mayHaveRetried() bool {
	return slices.Contains(f.model.Orderings, "retry") &&
		(f.state.Surroundings().InputPending || slices.Contains(f.current.Orderings, "stale-result"))
}
