package search

import (
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/models"
)

// Trap implements interp.Improviser. An outermost step gets at most one trap.
// Setting a timer gets none, since in a real Emacs that cannot fail.
func (g *Generator) Trap(seam models.Seam) *dsl.Trap {
	if g.trapOneIn == 0 || g.trap != nil || g.left < 2 || !seam.RunsTimers() || !slices.Contains(g.model.Seams, seam) {
		return nil
	}
	g.calls[seam]++
	g.totalCalls[seam]++
	// A seam that is called often would otherwise take nearly every trap.
	oneIn, runsLisp := g.trapOneIn+g.totalCalls[seam]/2, g.planner.State().Surroundings().RunsLisp()
	if g.guide != nil && runsLisp && g.guide.Rare(seam) {
		oneIn = 1
	}
	if g.random.IntN(oneIn) > 0 {
		return nil
	}
	signal := models.Pick(g.random, signals)
	if signal == models.Returned && !runsLisp {
		return nil
	}
	g.left--
	g.trap = &dsl.Trap{Seam: seam, Call: g.calls[seam], Signal: signal}
	return g.trap
}

var signals = []models.Signal{models.Returned, models.Returned, models.Returned, models.Returned, models.Returned, models.Error, models.Quit}

// Fill implements interp.Improviser.
func (g *Generator) Fill(trap *dsl.Trap) {
	if trap.Signal != models.Returned {
		return
	}
	state := g.planner.State()
	if g.guide != nil && g.random.IntN(2) == 0 {
		g.follow(trap)
	}
	world := state.Surroundings()
	count := 0
	if len(trap.Steps) == 0 {
		count = 1 + g.random.IntN(3)
	}
	for ; count > 0 && g.left > 0; count-- {
		idle := !world.HasTimers() && !world.HasQueued()
		if step := g.move(true); step != nil {
			trap.Steps = append(trap.Steps, *step)
		}
		// Work that a step has put off gets a chance to run inside the same call.
		if idle && (world.HasTimers() || world.HasQueued()) {
			count = max(count, 2)
		}
		if state.Finished() {
			break
		}
	}
	if len(trap.Steps) == 0 {
		// A during cannot be empty, and a fail is always possible.
		trap.Signal = models.Error
	}
}

// follow fills a trap with the guide's steps while they are legal, until the work has gone round once.
func (g *Generator) follow(trap *dsl.Trap) {
	for g.left > 0 {
		verb := g.model.Verb(g.guide.Next(g.random))
		if slices.ContainsFunc(trap.Steps, func(step dsl.Step) bool { return step.Verb == verb }) {
			return
		}
		step := g.attempt(verb, true)
		if step == nil {
			return
		}
		trap.Steps, g.followed = append(trap.Steps, *step), true
	}
}
