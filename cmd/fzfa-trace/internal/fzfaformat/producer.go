package fzfaformat

import (
	"iter"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/value"
)

var producerTarget = target{
	name: "state-producer", modelName: "producer",
	shape: []slot{
		several("fetch", "restart", "deliver", "run").where(func(step, _ move) error {
			asks := step.verb == "fetch" || step.verb == "restart"
			return models.Unless(!asks || !step.args[1].Present(), "Its producer never answers before it returns.")
		}),
		one("stop").atMostOnce(),
	},
	outline: "fetch, restart, deliver and run, and nothing after a stop",
	read:    readProducer, write: writeProducer,
}

func readProducer(im *importer, initial, actions sexp.Form) {
	state := im.plist(initial, "the initial state", "source-name", "step-budget")
	im.text(state["source-name"])
	im.natural(state["step-budget"])
	var labels []value.Value
	for i, action := range im.list(actions) {
		if i == maxActions {
			im.fail(action, "%v", errTooLarge)
			return
		}
		if im.planner.State().Finished() {
			im.fail(action, "no action may follow (stop)")
		}
		var verb string
		if items := im.list(action); len(items) > 0 {
			verb = word(items[0]).Text()
		}
		switch verb {
		case "fetch", "restart":
			query := value.Text(im.text(im.arguments(action, verb+" QUERY")[0]))
			if label := im.play(action, verb, query).Label; label != "" {
				labels = append(labels, value.Word(label))
			}
		case "deliver":
			args := im.arguments(action, "deliver SELECTOR CANDIDATES")
			if selector, list := im.natural(args[0]), im.candidates(args[1]); len(labels) > 0 {
				im.play(action, verb, labels[selector%len(labels)], list)
			} else {
				im.drop(i, verb, "no producer has been asked")
			}
		case "run":
			im.run(i, action)
		case "stop":
			im.arguments(action, verb)
			im.play(action, verb)
		default:
			im.fail(action, "expected one of the actions fetch, restart, deliver, run and stop")
		}
	}
}

func (im *importer) run(position int, action sexp.Form) {
	selector := im.natural(im.arguments(action, "run SELECTOR")[0])
	switch queued := models.Queued.Read(im.planner.State()).Int(); {
	case queued == 0:
		im.drop(position, "run", "nothing is queued")
	case selector%queued == 0:
		im.play(action, "run")
	default:
		im.play(action, "run", value.Int(selector%queued+1))
	}
}

func writeProducer(plan *interp.Plan) (value.Value, iter.Seq[value.Value]) {
	initial := value.Record(value.Entry("source-name", value.Text("state")), value.Entry("step-budget", value.Int(plan.StepCount())))
	states, queued, calls := plan.States(), producer.Model.FieldIndex(models.Queued.Name), producer.Model.FieldIndex("calls")
	return initial, func(yield func(value.Value) bool) {
		// earlier has, for each step's id, how many requests came before it.
		earlier := map[int]int{}
		for i, step := range plan.Actions {
			earlier[step.ID] = states[i][calls].Int()
			for _, each := range producerActions(step, states[i][queued].Int(), earlier) {
				if !yield(each) {
					return
				}
			}
		}
	}
}

// producerActions spells a step, whose label the plan has turned into the id of the step that asked.
func producerActions(step interp.Action, queued int, earlier map[int]int) (actions []value.Value) {
	switch verb, args := step.Verb.Name, step.Args; {
	case verb == "deliver" && args[0].Is("all"):
		for request := range earlier[step.ID] {
			actions = append(actions, action(verb, value.Int(request), args[1]))
		}
		return actions
	case verb == "deliver":
		return []value.Value{action(verb, value.Int(earlier[args[0].Int()]), args[1])}
	case verb == "run" && args[0].Is("all"):
		for range queued {
			actions = append(actions, action(verb, value.Int(0)))
		}
		return actions
	case verb == "run":
		return []value.Value{action(verb, value.Int(max(args[0].Int()-1, 0)))}
	case verb == "stop":
		return []value.Value{action(verb)}
	default:
		return []value.Value{action(verb, args[0])}
	}
}
