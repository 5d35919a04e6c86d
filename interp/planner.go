package interp

import (
	"cmp"
	"fmt"
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Planner plays steps on a model. It can be used for one trace after another, by one goroutine.
type Planner struct {
	// Improviser, if set, may spring a trap at any call that the trace has not prepared.
	Improviser Improviser
	// Buffers, if set, is where the plans are kept.
	Buffers *Buffers

	model *models.Model
	gaps  []*catalog.BoundGap
	// settle is nil if the model has no such verb.
	settle *models.Verb
	// recording keeps the model's events, and read lists the fields that its frames show.
	recording bool
	read      []int

	// plan is a draft, whose memory serves the next one too. End copies it into kept.
	plan   Plan
	kept   *Buffers
	state  models.State
	world  models.World
	fields []value.Value
	labels map[string]*Line
	traps  []*ArmedTrap
	// current is the innermost step being played, and actions the list that its action joins.
	current playing
	actions *[]Action
	depth   int
	err     error
	// coming gathers the next frame.
	coming Frame
	scope  catalog.Scope
}

type playing struct {
	*Line
	args []value.Value
}

// StepError says that a step is impossible or idle.
type StepError struct {
	Step *dsl.Step
	// Reason is a full sentence.
	Reason string
	// TooLarge is true if the step is sound, but takes the trace past a limit.
	TooLarge bool
}

func (e *StepError) Error() string { return e.Reason }

// NewPlanner returns a planner for a model. Without rules, its plans know of no gaps.
func NewPlanner(model *models.Model, rules *catalog.Rules) *Planner {
	p := &Planner{
		model: model, settle: model.Verb(models.Settle.Name),
		fields: make([]value.Value, len(model.Fields)), labels: map[string]*Line{},
	}
	for i := range model.Fields {
		p.read = append(p.read, i)
	}
	if rules != nil {
		p.gaps = rules.Gaps
	}
	return p
}

// NewChecker returns a planner that only tells which steps are legal, and so reads no field.
func NewChecker(model *models.Model) *Planner {
	p := NewPlanner(model, nil)
	p.read = nil
	return p
}

// Plan plays one order of a trace. The error is a *StepError, or comes from a condition in the catalog.
func (p *Planner) Plan(trace *dsl.Trace, order []dsl.Step) (*Plan, error) {
	p.Begin(trace)
	for i := range order {
		p.Play(&order[i])
	}
	return p.End(order)
}

// The settle and the teardown are the same in every plan. The start may have expect lines.
var settleLine, teardownLine = &Line{ID: SettleID, Phase: Settle}, &Line{ID: TeardownID, Phase: Teardown}

// Begin starts a plan, and returns where its parts will be kept.
func (p *Planner) Begin(trace *dsl.Trace) *Buffers {
	if p.kept = p.Buffers; p.kept == nil {
		p.kept = &Buffers{}
	}
	start := p.kept.lines.New(Line{ID: StartID, Phase: Start})
	p.plan = Plan{
		Trace: trace, Frames: p.plan.Frames[:0], Actions: p.plan.Actions[:0], Verbs: p.plan.Verbs[:0],
		Lines: append(p.plan.Lines[:0], start, settleLine, teardownLine),
	}
	p.world = models.World{Player: (*player)(p), Recording: p.recording}
	p.state = p.model.New(&p.world)
	p.actions, p.traps, p.err, p.current = &p.plan.Actions, nil, nil, playing{}
	p.coming = Frame{Log: p.coming.Log[:0], Changes: p.coming.Changes[:0], Orderings: p.coming.Orderings[:0]}
	clear(p.fields)
	clear(p.labels)
	p.observe(start)
	return p.kept
}

// State returns the model as it is now.
func (p *Planner) State() models.State { return p.state }

// Labelled reports whether a request has this label.
func (p *Planner) Labelled(label string) bool { return p.requests(label).Present() }

func (p *Planner) requests(label string) value.Value {
	if line := p.labels[label]; line != nil {
		return line.requests
	}
	return value.Value{}
}

// Allows reports whether a verb would be neither impossible nor idle now.
func (p *Planner) Allows(verb *models.Verb, args models.Args) bool {
	_, err := p.Admit(verb, args)
	return err == nil
}

// Play takes one step. The first error ends the plan, and End returns it.
func (p *Planner) Play(step *dsl.Step) {
	switch {
	case p.err != nil:
	case step.Verb == nil:
		p.note(step, p.Try)
	default:
		p.Try(step)
		if step.Label != "" && !p.Labelled(step.Label) {
			p.idle(step, fmt.Sprintf("This step issues no request, so the label %s would name nothing.", step.Label))
		}
	}
}

// look does nothing. It makes a frame for an expect that opens a during.
var look = &models.Verb{Name: "look", Lane: models.FrontendLane, Concurrent: true, Apply: func(models.State, models.Args) {}}

// note takes an expect line or a trap. Take is how to take a step that the expect needs before it.
func (p *Planner) note(step *dsl.Step, take func(*dsl.Step)) {
	if step.Trap != nil {
		trap := &ArmedTrap{Trap: step.Trap, step: step, calls: step.Trap.Call}
		p.traps, *p.actions = append(p.traps, trap), append(*p.actions, Action{Trap: trap})
		return
	}
	last := len(*p.actions) - 1
	for last >= 0 && (*p.actions)[last].Verb == nil {
		last--
	}
	if last < 0 && p.actions != &p.plan.Actions {
		take(&dsl.Step{Verb: look, Origin: step.Origin})
		last = len(*p.actions) - 1
	}
	line := p.plan.Lines[StartID]
	if last >= 0 {
		line = p.plan.Lines[(*p.actions)[last].ID]
	}
	line.Expects = append(line.Expects, step)
	field, want := &p.model.Fields[step.Expect.Field], step.Expect.Value
	p.plan.pins = p.plan.pins || field.Private
	if field.Filter == nil {
		return
	}
	// A row that the model has too may be on show from an earlier filter.
	filter := field.Filter(p.state).Text()
	if row := models.OnlyFuzzy(want, filter); row.Present() && !models.OnlyFuzzy(field.Read(p.state), filter).Present() {
		if p.plan.Fuzzy == nil {
			p.plan.Fuzzy = map[*dsl.Step]string{}
		}
		p.plan.Fuzzy[step] = fmt.Sprintf("%q for the filter %q", row.Text(), filter)
	}
}

// Try plays a verb whose label, if it has one, may turn out to name nothing.
func (p *Planner) Try(step *dsl.Step) {
	args, err := p.Admit(step.Verb, step.Args)
	if err != nil {
		p.idle(step, err.Error())
		p.coming.Skipped = true
		p.observe(p.script(step))
		return
	}
	p.Take(step, args)
}

// Take is Try for a step that has just been admitted, with the arguments that Admit gave.
func (p *Planner) Take(step *dsl.Step, args models.Args) {
	outer, line := p.current, p.line(step)
	p.current = playing{Line: line}
	p.begin(line)
	step.Verb.Apply(p.state, args)
	p.act(line, p.current.args)
	p.current = outer
	p.observe(line)
	if p.world.Work > models.MaxWork && p.err == nil {
		p.err = &StepError{Step: step, TooLarge: true,
			Reason: "By here it has made 250,000 callbacks or gone through 5,000,000 candidates, or a share of each. Split it."}
	}
}

// script gives a step to the subject without playing it on the model.
func (p *Planner) script(step *dsl.Step) *Line {
	line := p.line(step)
	p.act(line, nil)
	return line
}

// line numbers a step. One with a label may have been given its number by an earlier use of that.
func (p *Planner) line(step *dsl.Step) *Line {
	if !slices.Contains(p.plan.Verbs, step.Verb) {
		p.plan.Verbs = append(p.plan.Verbs, step.Verb)
	}
	var line *Line
	if step.Label != "" {
		line = p.labels[step.Label]
	}
	if line == nil || line.Step != nil {
		line = p.newLine(step.Label)
	}
	line.Step, line.Unreal = step, models.Unreal(p.state, step.Verb, step.Args)
	if step.Verb.Overlap != nil {
		line.Overlap = step.Verb.Overlap(p.state, step.Args)
	}
	return line
}

func (p *Planner) newLine(name string) *Line {
	line := p.kept.lines.New(Line{ID: len(p.plan.Lines)})
	if p.plan.Lines = append(p.plan.Lines, line); name != "" {
		p.labels[name] = line
	}
	return line
}

// act adds a step's action, with the arguments that the model has given or else the written ones.
func (p *Planner) act(line *Line, args []value.Value) {
	verb := line.Step.Verb
	if args == nil {
		args = line.Step.Args
		for i := range verb.Params {
			if name, ok := labelAt(verb, args, i); ok {
				named := p.labels[name]
				if named == nil {
					named = p.newLine(name)
				}
				args = p.kept.Args.Keep(args)
				args[i] = value.Int(named.ID)
			}
		}
	}
	*p.actions = append(*p.actions, Action{ID: line.ID, Verb: verb, Args: args})
}

func labelAt(verb *models.Verb, args models.Args, i int) (string, bool) {
	if param := &verb.Params[i]; param.Type == models.Label {
		return args[i].Text(), !slices.Contains(param.Words, args[i].Text())
	}
	return "", false
}

// End settles the model, tears it down and returns the plan, whose steps are given.
func (p *Planner) End(order []dsl.Step) (*Plan, error) {
	for len(p.traps) > 0 {
		trap := p.traps[0]
		p.traps, p.actions = p.traps[1:], &trap.Actions
		p.idle(trap.step, fmt.Sprintf("No later step makes that call to %s, so this would never happen.", trap.Seam))
		for i := range trap.Steps {
			if step := &trap.Steps[i]; step.Verb == nil {
				p.note(step, func(look *dsl.Step) { p.script(look) })
			} else {
				p.script(step)
			}
		}
	}
	if err := cmp.Or(p.world.Declared.Err, p.err); err != nil {
		return nil, err
	}
	improviser := p.Improviser
	p.Improviser, p.current = nil, playing{}
	if p.settle != nil {
		p.plan.Actions = append(p.plan.Actions, Action{ID: SettleID, Verb: p.settle})
		p.phase(settleLine, func() { p.settle.Apply(p.state, nil) })
	}
	p.phase(teardownLine, p.state.Teardown)
	p.Improviser = improviser
	plan := p.kept.plans.New(Plan{
		Trace: p.plan.Trace, Steps: order, Terminal: p.world.Terminal, Fuzzy: p.plan.Fuzzy, pins: p.plan.pins,
		Frames: p.kept.Frames.Keep(p.plan.Frames), Actions: p.kept.actions.Keep(p.plan.Actions),
		Lines: p.kept.lineLists.Keep(p.plan.Lines), Verbs: p.kept.verbs.Keep(p.plan.Verbs),
	})
	return plan, cmp.Or(p.world.Declared.Err, p.err)
}

// phase plays what is the same in every trace, and so does not count as reached.
func (p *Planner) phase(line *Line, play func()) {
	p.begin(line)
	play()
	p.coming.Orderings = p.coming.Orderings[:0]
	p.observe(line)
}

// idle refuses a step that can do nothing, unless some subject may find it something to do.
func (p *Planner) idle(step *dsl.Step, reason string) {
	if !p.world.Unsure {
		p.refuse(step, reason)
	}
}

func (p *Planner) refuse(step *dsl.Step, reason string) {
	if p.err == nil {
		p.err = &StepError{Step: step, Reason: reason}
	}
}

// Admit resolves the labels among args and asks the verb whether it can happen.
func (p *Planner) Admit(verb *models.Verb, args models.Args) (models.Args, error) {
	for i := range verb.Params {
		if name, ok := labelAt(verb, args, i); ok {
			requests := p.requests(name)
			if !requests.Present() {
				return nil, models.Refusal(fmt.Sprintf("No request has the label %s yet.", name))
			}
			args = p.kept.Args.Keep(args)
			args[i] = requests
		}
	}
	if verb.Check == nil {
		return args, nil
	}
	return args, verb.Check(p.state, args)
}
