package native

import "fzfa-trace/models"

// The events of a command source. Options are named as the verb set names them.
var (
	spawnEvent = &models.Event{
		Name: "spawn", Help: "a command starts; overtaken if its source was restarted or stopped meanwhile",
		Params: []string{"source", "handle", "command", "overtaken", "line-length"},
	}
	stopEvent   = &models.Event{Name: "kill", Help: "a command is stopped", Params: []string{"source", "handle"}}
	submitEvent = &models.Event{
		Name: "submit", Help: "the matcher is given a request; key has the query, limit, case, fuzzy, filter-length and filter-logic",
		Params: []string{"source", "handle", "id", "key"},
	}
	matchEvent    = &models.Event{Name: "match", Help: "the matcher completes the newest request", Params: []string{"source", "list", "filtered", "total"}}
	outputEvent   = &models.Event{Name: "output", Help: "a command has written lines or has ended, with so many lines in all", Params: []string{"source", "total"}}
	snapshotEvent = &models.Event{
		Name: "snapshot", Help: "the matches of a complete request are copied out; look has highlight and highlighter",
		Params: []string{"source", "handle", "look"},
	}
	lostEvent    = &models.Event{Name: "lost", Help: "the matcher drops a request, or stops answering (gone)", Params: []string{"source", "how"}}
	failureEvent = &models.Event{Name: "failure", Help: "a command or a request fails", Params: []string{"source", "of", "cause"}}
	reportEvent  = &models.Event{Name: "report", Help: "the user is told of a failure", Params: []string{"cause"}}
	// Score is a call of the scorer on Lisp's own strings.
	Score = &models.Event{Name: "score", Help: "the scorer is called", Params: []string{"case", "fuzzy"}}
	// Refresh is a redraw in a model that has no frontend.
	Refresh = &models.Event{Name: "refresh", Help: "the frontend is asked to redraw"}

	resultEvent = &models.Event{Name: "result", Help: "a lookup returns", Params: []string{"source", "outcome"}}
	makeEvent   = &models.Event{
		Name: "make", Help: "a source is made from the spec, or from both; parts has those that differ in one made from the argument alone, which has others",
		Params: []string{"from", "parts", "others"},
	}
)

// Events are those that a Backend records.
var Events = []*models.Event{spawnEvent, stopEvent, submitEvent, matchEvent, outputEvent, snapshotEvent, lostEvent, failureEvent, reportEvent}
