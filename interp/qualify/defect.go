package qualify

import (
	"context"
	"slices"

	"fzfa-trace/dsl"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/search"
)

// evidence gathers what trials show about a defect.
type evidence struct {
	defect *catalog.Defect
	// unproven lists the fields on which its oracle has yet to reject it. "" is any field.
	unproven []string
	worst    Catch
}

func newEvidence(defect *catalog.Defect) *evidence {
	e := &evidence{defect: defect, unproven: slices.Clone(defect.Fields), worst: NotTriggered}
	if len(e.unproven) == 0 {
		e.unproven = []string{""}
	}
	return e
}

// add weighs a trial, and reports whether the named oracle rejects it on the defect's first field.
func (e *evidence) add(trial interp.Trial) bool {
	failure, first := trial.Failure, append(slices.Clip(e.defect.Fields), "")[0]
	switch {
	case failure != nil && failure.Crash != nil:
		e.worst = Crashed
	case !trial.Triggered:
	case failure == nil:
		if e.worst == NotTriggered {
			e.worst = Survived
		}
	default:
		e.worst = OtherOracle
		e.unproven = slices.DeleteFunc(e.unproven, func(field string) bool { return failure.Rejects(e.defect.CaughtBy, field) })
		return failure.Rejects(e.defect.CaughtBy, first)
	}
	return false
}

func (e *evidence) catch() Catch {
	if len(e.unproven) == 0 {
		return Rejected
	}
	return e.worst
}

// tryDefect injects a defect under its witness.
func tryDefect(ctx context.Context, runner interp.Runner, defect *catalog.Defect, witnesses []*dsl.Trace) (*DefectOutcome, error) {
	outcome := &DefectOutcome{Defect: defect, Model: witnesses[0].Model, Witness: Skipped}
	found, setup := newEvidence(defect), interp.Setup{Defect: defect.Inject}
	// Its oracle alone is heard, or another that saw the defect sooner would end the trace.
	runner.Only = defect.CaughtBy
	for _, trace := range witnesses {
		result, err := runner.RunTrace(ctx, trace, setup)
		if err != nil {
			return nil, err
		}
		if result.Status == interp.Skipped {
			outcome.Missing = append(outcome.Missing, result.Missing...)
			continue
		}
		found.unproven = slices.DeleteFunc(found.unproven, func(field string) bool { return slices.Contains(result.MissingFields, field) })
		if len(found.unproven) == 0 {
			outcome.Missing, outcome.Witness = result.MissingFields, Skipped
			return outcome, nil
		}
		if found.add(result.Trial) {
			outcome.Model = trace.Model
		}
		if outcome.Witness = found.catch(); outcome.Witness == Rejected {
			break
		}
	}
	// The trace that shows the defect may be one that the subject cannot replay.
	if len(outcome.Missing) > 0 && outcome.Witness != Rejected {
		outcome.Witness = Skipped
	}
	return outcome, nil
}

// search injects the defect under generated traces. The first that rejects it is shrunk only for qualify, which shows it.
func (d *DefectOutcome) search(ctx context.Context, runner interp.Runner) error {
	runner.Only = d.Defect.CaughtBy
	setup := interp.Setup{Defect: d.Defect.Inject}
	if err := d.generate(ctx, runner, setup); err != nil || d.Case == 0 || !d.both {
		return err
	}
	return d.shrink(ctx, runner, setup)
}

// generate replays cases in growing batches, since most defects fall to the first few.
// A case that the subject cannot replay does not use up one of a slow model's few.
func (d *DefectOutcome) generate(ctx context.Context, runner interp.Runner, setup interp.Setup) error {
	replayer, found := runner.Replayer(d.Model), newEvidence(d.Defect)
	replayer.Trim()
	generator := search.NewGenerator(d.Model, replayer.Planner)
	found.unproven = slices.DeleteFunc(found.unproven, func(field string) bool { return slices.Contains(replayer.MissingFields(), field) })
	left := caseCount(d.Model, defectSeeds)
	for number, batch := 1, 1; left > 0 && number <= defectSeeds && len(found.unproven) > 0; batch = min(2*batch, 128) {
		var plans []*interp.Plan
		var numbers []int
		for range batch {
			plan, err := generator.Case(seed, number, caseSteps)
			if err != nil {
				return err
			}
			if len(replayer.Missing(plan)) == 0 {
				plans, numbers = append(plans, plan), append(numbers, number)
			}
			number++
		}
		left -= len(plans)
		trials, err := replayer.Replay(ctx, plans, setup)
		if err != nil {
			return err
		}
		for i, trial := range trials {
			if found.add(trial) && d.Case == 0 {
				d.Case, d.Smallest = numbers[i], trial
			}
			if trial.Failure != nil && trial.Failure.Crash.Fatal() {
				d.Generated = Crashed
				return nil
			}
		}
	}
	d.Generated = found.catch()
	return nil
}

func (d *DefectOutcome) shrink(ctx context.Context, runner interp.Runner, setup interp.Setup) (err error) {
	causes := d.Smallest.Failure.Causes()
	at := slices.IndexFunc(causes, func(c interp.Cause) bool { return len(d.Defect.Fields) > 0 && c.What == d.Defect.Fields[0] })
	ctx, cancel := context.WithTimeout(ctx, shrinkBudget)
	defer cancel()
	d.Smallest, err = search.Shrink(ctx, runner, setup, d.Smallest, causes[max(0, at)])
	return err
}
