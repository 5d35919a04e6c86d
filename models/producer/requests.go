package producer

import (
	"math/rand/v2"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// The events of a source whose candidates come from Lisp.
var (
	Ask    = &models.Event{Name: "ask", Help: "a producer is asked", Params: []string{"source", "request", "query"}}
	Answer = &models.Event{Name: "answer", Help: "a producer calls back", Params: []string{"source", "request", "list"}}
	Yield  = &models.Event{Name: "yield", Help: "a function that returns its candidates is called"}
)

// Requests keeps the callbacks that producers were given, numbered across all the sources of a trace.
type Requests struct {
	// Calls counts the calls of candidate functions.
	Calls int
	// Asked is the query that a producer got last.
	Asked    value.Value
	world    *models.World
	requests []*request
}

type request struct {
	number    int
	source    *Source
	token     int
	isRestart bool
	muted     bool
	returned  bool
}

// NewRequests returns none yet.
func NewRequests(world *models.World) *Requests { return &Requests{world: world, Asked: value.None} }

// NewProducer returns a source that answers when a trace tells it to.
func (d *Requests) NewProducer() *Source {
	return &Source{asks: d, Index: value.Int(0), Snapshot: value.List(), LastResult: value.List()}
}

// NewList returns a source that always answers at once with list.
func (d *Requests) NewList(list value.Value) *Source {
	source := d.NewProducer()
	source.Fixed, source.isList = list, true
	return source
}

func (d *Requests) file(r *request, query value.Value) {
	r.number = len(d.requests)
	d.world.Issue(r.number)
	d.world.Record(Ask, r.source.Index, value.Int(r.number), query)
	d.requests = append(d.requests, r)
	d.Asked = query
}

// Select resolves a label's requests, or the word all, keeping those of one source if it is given.
func (d *Requests) Select(target value.Value, only *Source) value.Value {
	if only == nil && !target.Is("all") {
		return target
	}
	numbers := target.Items()
	if target.Is("all") {
		for i := range d.requests {
			numbers = append(numbers, value.Int(i))
		}
	}
	var kept []value.Value
	for _, number := range numbers {
		if only == nil || d.requests[number.Int()].source.Index == only.Index {
			kept = append(kept, number)
		}
	}
	return value.List(kept...)
}

// Deliver calls back the numbered requests, in order, until one signals.
func (d *Requests) Deliver(numbers, list value.Value) {
	d.world.Work += numbers.Len() * models.CallbackWork
	for _, number := range numbers.Items() {
		if r := d.requests[number.Int()]; !d.world.Unwinding() {
			r.source.publish(r, list)
		}
	}
}

// Sweep fires every saved callback and queued task, as a teardown does.
func (d *Requests) Sweep() {
	for _, r := range d.requests {
		if r.token == r.source.token {
			r.source.publish(r, lateAnswer)
		}
	}
	d.world.RunQueued()
}

var lateAnswer = value.Texts("late")

// DeliverParams are the parameters that every deliver verb starts with.
var DeliverParams = []models.Param{
	{Name: "label", Type: models.Label, Words: []string{"all"}},
	{
		Name: "list", Type: models.Candidates, Small: []value.Value{value.Texts("alpha")},
		Draw: func(_ models.State, random *rand.Rand) value.Value { return models.DrawCandidates(random, 0, 8) },
	},
}

// NoRequest refuses a delivery that has nobody to answer.
const NoRequest = models.Refusal("No producer has been asked, so there is no callback to call.")
