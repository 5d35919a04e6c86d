package native

import (
	"slices"
	"strconv"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Backend is the scripted fzf-native, with counts of the calls that it gets.
// Nothing here is a contract: it is the world that a Source lives in.
type Backend struct {
	Settings Settings
	// Downgraded is true once the functions for requests are gone.
	Downgraded bool

	world              *models.World
	spawns             int
	running            []*Handle
	submits, snapshots int
	spawned, submitted value.Value
	bridged            value.Value
	// reports holds the causes of the failures that were reported. The other logs are facts.
	reports, repeated, obsolete, overtaken models.Log
}

// Handle is one running command and its matcher.
type Handle struct {
	Number     int
	Generation int
	// Gone is true once the handle no longer answers.
	Gone bool

	source  value.Value
	pool    []value.Value
	request *request
	// exit is absent while the command runs.
	exit value.Value
	// nextSubmit is "refuse", "cached", "reuse" or "zero" if a trace has prepared one.
	nextSubmit string
	reported   bool
	// exitSeen is true once the exit has raised the generation.
	exitSeen bool
}

// request is the newest request that a handle has accepted.
type request struct {
	id    int
	query string
	// settings are those that it was submitted with.
	settings Settings
	state    string
	// grown is true if lines have come since it completed or failed, so that the matcher will try it again.
	grown bool
	// early is true if it completed before the command had written anything, which is stale until that ends.
	early   bool
	matches value.Value
	// found and total are absent if the matcher has given no counts.
	found, total value.Value
}

// status is a handle's answer, copied when it is asked.
type status struct {
	state                 string
	stale                 bool
	matches, found, total value.Value
	generation, pool      int
	// failure is the cause of the command's failure, or absent.
	failure value.Value
}

// NewBackend returns a backend with no handles.
func NewBackend(world *models.World) *Backend {
	return &Backend{world: world, Settings: defaults, spawned: value.None, submitted: value.None, bridged: value.None}
}

// Native lets shared verbs and fields find the Backend in any state that embeds one.
func (b *Backend) Native() *Backend { return b }

// Downgrade is the verb that takes the request API away.
var Downgrade = &models.Verb{
	Name: "downgrade", Help: "fzf-native loses its request API, as in a version before 2.7; no command can start after that",
	Lane: models.ProducerLane, Outermost: true,
	Check: models.Check(func(s interface{ Native() *Backend }, _ models.Args) error {
		if s.Native().world.HasTimers() {
			return models.Refusal("A restart is waiting, and could not start its command.")
		}
		return s.Native().CheckSpawn()
	}),
	Apply: models.Apply(func(s interface{ Native() *Backend }, _ models.Args) { s.Native().Downgraded = true }),
}

// CheckSpawn explains why no command could start.
func (b *Backend) CheckSpawn() error {
	return models.Unless(!b.Downgraded, "fzf-native has been downgraded.")
}

// Bridge notes that a call into the backend sees the subject's settings.
func (b *Backend) Bridge() { b.bridged = b.Settings.bridged() }

// Score notes a call of the scorer.
func (b *Backend) Score() {
	b.Bridge()
	b.world.Record(Score, b.Settings[caseSetting], b.Settings[fuzzySetting])
}

func (b *Backend) newHandle(source, command value.Value, overtaken bool) *Handle {
	b.spawns++
	b.running = append(b.running, &Handle{Number: b.spawns, source: source})
	b.world.Record(spawnEvent, source, value.Int(b.spawns), command, value.Bool(overtaken), b.Settings[lineLengthSetting])
	return b.running[len(b.running)-1]
}

func (b *Backend) stop(handle *Handle) {
	if at := slices.Index(b.running, handle); at >= 0 {
		b.running = slices.Delete(b.running, at, at+1)
		b.world.Record(stopEvent, handle.source, value.Int(handle.Number))
	}
}

// Finish lets the matcher complete what is in flight, and give notice of each exit.
func (b *Backend) Finish() {
	for _, handle := range b.running {
		if !handle.Gone && handle.inFlight() {
			b.complete(handle)
		}
		if handle.exitUnseen() {
			b.noticeExit(handle)
		}
	}
}

// The reasons why no Lisp can run inside a call.
const (
	StatusRunsNoLisp   = "the real fzf-native runs no Lisp inside a status"
	submitRunsNoLisp   = "the real fzf-native runs no Lisp inside a submit"
	snapshotRunsNoLisp = "the real fzf-native runs Lisp inside a snapshot only to highlight a match of a query that is not empty"
)

// noID is the answer of a submit that neither accepts nor refuses its request.
const noID = -1

// submit returns the request's id, noID, or 0 if it was refused or signalled.
func (b *Backend) submit(handle *Handle, query value.Value) int {
	limit := b.Settings[limitSetting]
	b.Bridge()
	b.submits++
	b.submitted = value.Record(value.Entry("handle", value.Int(handle.Number)), value.Entry("query", query), value.Entry("limit", limit))
	if !b.world.CallWithoutLisp(models.SubmitSeam, submitRunsNoLisp) {
		if b.world.Raised == models.Error {
			b.world.Record(failureEvent, handle.source, ofRequest, injectedCause)
		}
		return 0
	}
	id, prepared, last := 1, handle.nextSubmit, handle.request
	handle.nextSubmit = ""
	switch {
	case prepared == "refuse":
		b.recordSubmit(handle, 0, query)
		b.world.Record(failureEvent, handle.source, ofRequest, noCause)
		return 0
	case prepared == "zero":
		b.recordSubmit(handle, 0, query)
		b.world.Record(lostEvent, handle.source, value.Word(prepared))
		return noID
	case prepared == "reuse":
		b.world.Reach(reusedID)
		id = last.id
	case last != nil && last.query == query.Text() && last.settings.matchesLike(&b.Settings) && slices.Contains([]string{"queued", "running", "complete"}, last.state):
		b.world.Reach(reusedID)
		// A subject that avoids this, with a request of its own in between, leaves the matcher other work.
		b.world.Unsure = true
		b.recordSubmit(handle, last.id, query)
		return last.id
	case last != nil:
		id = last.id + 1
	}
	handle.request = &request{id: id, query: query.Text(), settings: b.Settings, state: "queued"}
	b.recordSubmit(handle, id, query)
	if prepared == "cached" {
		b.world.Reach(cachedRequest)
		b.complete(handle)
	}
	return id
}

func (b *Backend) recordSubmit(handle *Handle, id int, query value.Value) {
	if b.world.Recording {
		key := value.List(append([]value.Value{query}, b.Settings[:lastMatching+1]...)...)
		b.world.Record(submitEvent, handle.source, value.Int(handle.Number), value.Int(id), key)
	}
}

// What a failure is of.
var ofRequest, ofCommand = value.Word("request"), value.Word("command")

// status answers for a request. It returns nil if the handle is gone.
func (h *Handle) status(id int) *status {
	if h.Gone {
		return nil
	}
	answer := &status{state: "superseded", generation: h.Generation, pool: len(h.pool)}
	if r := h.request; r != nil && r.id == id {
		answer.state, answer.stale = r.state, r.grown || r.early && !h.exit.Present()
		answer.matches, answer.found, answer.total = r.matches, r.found, r.total
	}
	answer.failure = h.failure()
	return answer
}

// failure returns the cause of the command's failure, if it has failed.
func (h *Handle) failure() value.Value {
	switch {
	case h.exit.Kind() == value.TextKind:
		return h.exit
	case h.exit.Int() > 0:
		return value.Text(strconv.Itoa(h.exit.Int()))
	default:
		return value.Value{}
	}
}

// report tells the user of a failure and says whether that returned.
func (b *Backend) report(cause value.Value) bool {
	b.world.Record(reportEvent, cause)
	if !b.world.Call(models.MessageSeam) {
		return false
	}
	b.reports.Add(b.world, cause)
	return true
}
