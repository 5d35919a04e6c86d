package search

import "fzfa-trace/models"

// chooseMix weighs the verbs. A varied mix leaves some out and favours others,
// which reaches orderings that an even one would bury.
func (g *Generator) chooseMix(varied bool) {
	total := 0
	for i, verb := range g.model.Verbs {
		factor := 1
		switch {
		case varied && verb.Staple:
			factor = 1 + g.random.IntN(3)
		case varied:
			factor = models.Pick(g.random, []int{0, 1, 2, 5})
		}
		total += verb.Weight * factor
		g.mix[i] = total
	}
}

// recentSteps is how far back a step inside a call looks for one to repeat.
const recentSteps = 4

// drawVerb may return nil, which passes the draw over.
func (g *Generator) drawVerb(inside bool) *models.Verb {
	world := g.planner.State().Surroundings()
	// What has been drawn inside a call may be wrong in a way that the next key would hide.
	if g.followed && !inside {
		if g.followed = false; g.random.IntN(2) == 0 {
			return g.model.Verb(models.Settle.Name)
		}
	}
	if g.guideOneIn > 0 && g.random.IntN(g.guideOneIn) == 0 {
		if verb := g.model.Verb(g.guide.Next(g.random)); verb != nil {
			return verb
		}
	}
	// A debounce is set again by most steps, so left to the mix it would seldom fire.
	if g.wait != nil && world.HasTimers() && g.random.IntN(3) == 0 {
		return g.wait
	}
	if inside {
		if verb, ok := g.favourInside(world); ok {
			return verb
		}
	}
	roll, at := g.random.IntN(g.mix[len(g.mix)-1]), 0
	for g.mix[at] <= roll {
		at++
	}
	verb := g.model.Verbs[at]
	// What runs inside a call is most often a timer.
	if inside && verb.Lane != models.TimerLane && g.random.IntN(3) > 0 {
		return nil
	}
	return verb
}

// favourInside sometimes picks a verb that suits the current call. That may be nil.
func (g *Generator) favourInside(world *models.World) (*models.Verb, bool) {
	usual, recent := g.usual[world.Inside], g.written[max(0, len(g.written)-recentSteps):]
	switch {
	case g.run != nil && world.HasQueued() && g.random.IntN(3) == 0:
		return g.run, true
	case usual != nil && g.random.IntN(3) == 0:
		return usual, true
	case len(recent) > 0 && g.random.IntN(3) == 0:
		// The steps that led to a call are the likeliest to enter the same code again.
		return models.Pick(g.random, recent).Verb, true
	default:
		return nil, false
	}
}
