package search

import (
	"context"
	"slices"
	"time"

	"fzfa-trace/dsl"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Exploration is every ordering of a model's small alphabet, up to a depth.
// Nothing is pruned: two paths to one state of the model may differ inside the subject.
type Exploration struct {
	Model *models.Model
	Depth int
	// Orderings has, for each length that was explored to its end, how many orderings there were.
	Orderings []int
	// Progress, if set, is told of each number of orderings done.
	Progress func(orderings int)
}

// Alphabet spells the moves that are tried at each point, where they are legal.
func (e *Exploration) Alphabet() []string {
	var moves []string
	for _, move := range alphabet(e.Model, []value.Value{value.Word("LABEL")}, 0) {
		moves = append(moves, move.Text(e.Model))
	}
	return moves
}

// Run replays the orderings, shortest first, and ends after the first length at which any fails.
func (e *Exploration) Run(ctx context.Context, runner interp.Runner) (*Summary, error) {
	total, started := &Summary{Steps: e.Depth, Tallies: []*Tally{newTally(e.Model)}}, time.Now()
	for length := 1; length <= e.Depth && len(total.Findings()) == 0 && !total.Interrupted; length++ {
		level, count, err := e.level(ctx, runner, length)
		if err != nil {
			return nil, err
		}
		total.Tallies[0].merge(level.Tallies[0])
		if total.Interrupted, total.Abandoned = level.Interrupted, level.Abandoned; !level.Interrupted && !level.Abandoned {
			e.Orderings = append(e.Orderings, count)
		}
	}
	total.Elapsed = time.Since(started)
	return total, nil
}

// ordering is a numbered sequence of steps.
type ordering struct {
	number int
	steps  []dsl.Step
}

func (e *Exploration) level(ctx context.Context, runner interp.Runner, length int) (*Summary, int, error) {
	walking, stop := context.WithCancel(ctx)
	orderings, count := make(chan ordering, 1024), 0
	go func() {
		defer close(orderings)
		walker := walker{model: e.Model, planner: interp.NewChecker(e.Model)}
		walker.planner.Buffers = &interp.Buffers{}
		walker.extend(nil, length, func(steps []dsl.Step) bool {
			count++
			orderings <- ordering{count, steps}
			return walking.Err() == nil
		})
	}()
	summary := &Summary{}
	err := summary.gather(ctx, runner, []*models.Model{e.Model}, interp.Setup{}, func(ctx context.Context, batchers []*batcher) error {
		for next := range orderings {
			plan, err := batchers[0].replayer.Plan(&dsl.Trace{Model: e.Model, Steps: next.steps}, next.steps)
			if err == nil {
				err = batchers[0].add(ctx, next.number, plan)
			}
			if err != nil {
				return err
			}
			if e.Progress != nil {
				e.Progress(1)
			}
		}
		return batchers[0].flush(ctx)
	})
	stop()
	for range orderings { //nolint:revive // the walker must not be left waiting to send
	}
	return summary, count, err
}

// walker lists the legal orderings. A model's state cannot be copied, so it plays each prefix again.
type walker struct {
	model   *models.Model
	planner *interp.Planner
	names   labelNames
}

// extend visits every ordering that adds so many steps to prefix, and reports whether to go on.
func (w *walker) extend(prefix []dsl.Step, more int, visit func([]dsl.Step) bool) bool {
	if more == 0 {
		return visit(prefix)
	}
	for _, move := range w.moves(prefix) {
		if !w.extend(append(slices.Clip(prefix), move), more-1, visit) {
			return false
		}
	}
	return true
}

func (w *walker) moves(prefix []dsl.Step) []dsl.Step {
	var labels []value.Value
	for _, step := range prefix {
		if step.Label != "" {
			labels = append(labels, w.names.at(len(labels)))
		}
	}
	if w.play(prefix); w.planner.State().Finished() {
		return nil
	}
	moves := slices.DeleteFunc(alphabet(w.model, labels, len(prefix)), func(move dsl.Step) bool {
		return !w.planner.Allows(move.Verb, move.Args) || models.Unreal(w.planner.State(), move.Verb, move.Args) != ""
	})
	for i := range moves {
		if move := &moves[i]; move.Verb.Labelled {
			move.Label = w.names.at(len(labels)).Text()
			w.play(prefix)
			if w.planner.Try(move); !w.planner.Labelled(move.Label) {
				move.Label = ""
			}
		}
	}
	return moves
}

func (w *walker) play(steps []dsl.Step) {
	w.planner.Buffers.Reset()
	w.planner.Begin(&dsl.Trace{Model: w.model})
	for i := range steps {
		w.planner.Play(&steps[i])
	}
}

// alphabet lists each verb with each combination of its small arguments.
// A list that answers a request names its position, so that no two answers look alike.
func alphabet(model *models.Model, labels []value.Value, position int) []dsl.Step {
	var moves []dsl.Step
	for _, verb := range model.Verbs {
		if verb.Weight == 0 {
			continue
		}
		combinations := []models.Args{nil}
		for i := range verb.Params {
			param := &verb.Params[i]
			choices := param.Alphabet()
			if param.Type == models.Label {
				choices = labels
			} else if i > 0 && verb.Params[i-1].Type == models.Label {
				choices = []value.Value{value.Texts("answer " + value.Int(position+1).String())}
			}
			var longer []models.Args
			for _, args := range combinations {
				for _, choice := range choices {
					longer = append(longer, append(slices.Clip(args), choice))
				}
			}
			combinations = longer
		}
		for _, args := range combinations {
			moves = append(moves, dsl.Step{Verb: verb, Args: args})
		}
	}
	return moves
}
