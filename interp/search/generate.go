// Package search looks for failures: it generates traces from seeds, explores every ordering,
// and shrinks what it finds. It works on steps, never on text.
package search

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Generator makes traces by drawing from a model's legal next moves. It serves one goroutine.
type Generator struct {
	planner *interp.Planner
	model   *models.Model
	// wait and run are the model's verbs that fire what has been put off. Either may be nil.
	wait, run *models.Verb
	usual     map[models.Seam]*models.Verb
	salt      uint64
	source    *rand.PCG
	random    *rand.Rand
	names     labelNames
	choices   map[*models.Param][]value.Value

	// mix holds this case's running totals of the verbs' weights.
	mix []int
	// trapOneIn is how rarely a call springs a trap in this case. Zero is never.
	trapOneIn int
	// guide is the state, if it is a Guide, and guideOneIn is how rarely it chooses the verb. Zero is never.
	guide      models.Guide
	guideOneIn int
	// followed is true from when a trap has followed the guide until the next outermost step is drawn.
	followed bool
	left     int
	written  []dsl.Step
	labels   int
	// calls counts, by seam, the calls of the outermost step, and trap is the one trap that it may have.
	calls map[models.Seam]int
	trap  *dsl.Trap
	// totalCalls counts those of the whole case.
	totalCalls map[models.Seam]int
	// args holds those of the move being tried.
	args models.Args
	kept *interp.Buffers
}

// NewGenerator takes over a planner of the model.
func NewGenerator(model *models.Model, planner *interp.Planner) *Generator {
	hash := fnv.New64a()
	hash.Write([]byte(model.Name))
	g := &Generator{
		planner: planner, model: model, wait: model.Verb(models.Wait.Name), run: model.Verb(models.Run.Name),
		salt: hash.Sum64(), source: rand.NewPCG(0, 0),
		mix: make([]int, len(model.Verbs)), calls: map[models.Seam]int{}, totalCalls: map[models.Seam]int{},
		choices: map[*models.Param][]value.Value{}, usual: map[models.Seam]*models.Verb{},
	}
	for _, verb := range model.Verbs {
		g.usual[verb.UsualIn] = verb
	}
	g.random = rand.New(g.source)
	planner.Improviser = g
	return g
}

// Case returns one case of a seed, with at most so many steps. It depends on nothing else.
// Its trace has no name and no expect lines: see Present.
func (g *Generator) Case(seed uint64, number, steps int) (*interp.Plan, error) {
	g.source.Seed(scramble(seed^g.salt), scramble(uint64(number)))
	g.left, g.labels, g.followed = steps, 0, false
	if typical := g.model.TypicalSteps; typical > 0 {
		g.left = min(steps, (typical+1)/2+g.random.IntN(typical+1))
	}
	g.chooseMix(true)
	clear(g.totalCalls)
	g.trapOneIn = models.Pick(g.random, []int{0, 10, 4, 2})

	trace := &dsl.Trace{Model: g.model}
	g.kept = g.planner.Begin(trace)
	if g.guide, _ = g.planner.State().(models.Guide); g.guide != nil {
		g.guideOneIn = models.Pick(g.random, []int{0, 4, 2, 2})
	}
	g.written = g.written[:0]
	for g.left > 0 && !g.planner.State().Finished() {
		if g.trap = nil; len(g.calls) > 0 {
			clear(g.calls)
		}
		step := g.move(false)
		if step == nil {
			break
		}
		if g.trap != nil {
			g.written = append(g.written, dsl.Step{Trap: g.trap})
		}
		g.written = append(g.written, *step)
	}
	trace.Steps = g.kept.Steps.Keep(g.written)
	return g.planner.End(trace.Steps)
}

// scramble is SplitMix64's finalizer, which sets neighbouring seeds far apart.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// patience is how many illegal moves are drawn before the mix is evened out, and again before giving up.
const patience = 500

// move draws a legal step and plays it. It returns nil if there seems to be none.
func (g *Generator) move(inside bool) *dsl.Step {
	for attempt := range 2 * patience {
		if attempt == patience {
			g.chooseMix(false)
		}
		if step := g.attempt(g.drawVerb(inside), inside); step != nil {
			return step
		}
	}
	return nil
}

// attempt draws arguments for a verb, which may be nil, and plays the step if it is legal and real.
func (g *Generator) attempt(verb *models.Verb, inside bool) *dsl.Step {
	if verb == nil || inside && verb.Outermost {
		return nil
	}
	args, ok := g.drawArgs(verb)
	if !ok {
		return nil
	}
	args = g.kept.Args.Keep(args)
	admitted, err := g.planner.Admit(verb, args)
	if err != nil || models.Unreal(g.planner.State(), verb, args) != "" {
		return nil
	}
	return g.play(g.kept.Steps.New(dsl.Step{Verb: verb, Args: args}), admitted)
}

func (g *Generator) drawArgs(verb *models.Verb) (models.Args, bool) {
	g.args = slices.Grow(g.args[:0], len(verb.Params))
	args := g.args[:len(verb.Params)]
	for i := range verb.Params {
		param := &verb.Params[i]
		switch {
		case param.Draw != nil:
			args[i] = param.Draw(g.planner.State(), g.random)
		case param.Type == models.Label:
			args[i] = g.drawLabel(param)
		default:
			if g.choices[param] == nil {
				g.choices[param] = param.Choices()
			}
			args[i] = models.Pick(g.random, g.choices[param])
		}
		if !args[i].Present() && !param.Optional {
			return nil, false
		}
	}
	state := g.planner.State()
	return args, (verb.Unpromised == nil || !verb.Unpromised(state, args)) && (verb.Overlap == nil || verb.Overlap(state, args) == "")
}

// drawLabel favours the newest request, without which little would ever be published.
func (g *Generator) drawLabel(param *models.Param) value.Value {
	known := g.labels
	if known > 0 && !g.planner.Labelled(g.names.at(known-1).Text()) {
		known--
	}
	switch roll := g.random.IntN(20); {
	case roll == 0 && len(param.Words) > 0 && known > 1:
		return value.Word(param.Words[0])
	case known == 0:
		return value.Value{}
	case roll < 6:
		return g.names.at(known - 1)
	default:
		return g.names.at(g.random.IntN(known))
	}
}

func (g *Generator) play(step *dsl.Step, args models.Args) *dsl.Step {
	g.left--
	if !step.Verb.Labelled {
		g.planner.Take(step, args)
		return step
	}
	mine := g.labels
	step.Label = g.names.at(mine).Text()
	g.labels++
	g.planner.Take(step, args)
	if !g.planner.Labelled(step.Label) {
		step.Label = ""
		if g.labels == mine+1 {
			g.labels--
		}
	}
	return step
}

// labelNames holds the words r1, r2 and so on.
type labelNames []value.Value

func (n *labelNames) at(i int) value.Value {
	for len(*n) <= i {
		*n = append(*n, value.Word("r"+strconv.Itoa(len(*n)+1)))
	}
	return (*n)[i]
}
