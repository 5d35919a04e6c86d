package mutate

import (
	"cmp"
	"slices"
)

// probed is a changed function with a probe at its start and at each step that holds a change.
type probed struct {
	*changed
	// steps has those with probes, each after those that must run before it. The first is the function's first.
	steps []*step
	// number gives a step's first probe, which goes off when it begins. A test has the next two, for nil and non-nil.
	number map[*step]int
}

const probesPerStep = 3

// outcomes are the conditions of a test's two further probes.
var outcomes = []condition{whenNil, whenNonNil}

// probe numbers the probes of each changed function.
func (d *Diff) probe() []*probed {
	var functions []*probed
	count := 0
	for _, function := range d.functions {
		steps := d.head.walk(function.form).steps
		if len(steps) == 0 {
			// The body is empty, so this is its value.
			function.items = append(function.items, &form{text: "nil", at: function.end - 1, end: function.end - 1})
			steps = d.head.walk(function.form).steps
		}
		p := &probed{changed: function, number: map[*step]int{}}
		for i, s := range steps {
			if _, holds := function.firstMark(s.form); holds || i == 0 {
				p.steps, p.number[s] = append(p.steps, s), count
				count += probesPerStep
			}
		}
		functions = append(functions, p)
	}
	return functions
}

// twoWay is true of a test that can go either way.
func (s *step) twoWay() bool { return s.decides && !constant.MatchString(s.text) }

func (p *probed) definition() string {
	openings := map[*form][]string{}
	for _, s := range p.steps {
		openings[s.form] = []string{probe(p.number[s], whenReached)}
		for i, outcome := range outcomes {
			if s.twoWay() {
				openings[s.form] = append(openings[s.form], probe(p.number[s]+1+i, outcome))
			}
		}
	}
	return p.wrapped(openings)
}

// overlay returns, by name, the files that have changed functions, with the probes in them.
func overlay(functions []*probed) map[string][]byte {
	files := map[string][]byte{}
	done := 0
	for i, p := range functions {
		text, name := p.file.text, p.file.name
		files[name] = append(append(files[name], text[done:p.at]...), p.definition()...)
		if done = p.end; i+1 == len(functions) || functions[i+1].file != p.file {
			files[name], done = append(files[name], text[done:]...), 0
		}
	}
	return files
}

// innermost returns, for each mark, the smallest step that holds it. For a mark in the parameters that is the first step.
func (p *probed) innermost() map[int]*step {
	holders := map[int]*step{}
	for _, mark := range p.marks {
		holders[mark] = p.steps[0]
	}
	for _, s := range p.steps {
		for i, _ := slices.BinarySearch(p.marks, s.at); i < len(p.marks) && p.marks[i] < s.end; i++ {
			holders[p.marks[i]] = s
		}
	}
	return holders
}

// firstRun returns the first change that ran, given the probes that went off.
func (p *probed) firstRun(hit map[int]bool) (int, bool) {
	holders := p.innermost()
	at := slices.IndexFunc(p.marks, func(mark int) bool { return hit[p.number[holders[mark]]] })
	return p.marks[max(0, at)], at >= 0
}

// unreached lists the changes that did not run, given the probes that went off. Of those that depend on each other it gives the first.
func (p *probed) unreached(hit map[int]bool) []Spot {
	if !hit[p.number[p.steps[0]]] {
		return []Spot{p.spot(p.marks[0], "never called")}
	}
	var spots []Spot
	holders, listed, explained := p.innermost(), map[*step]bool{}, map[*step]bool{}
	for _, s := range p.steps {
		if hit[p.number[s]] || s.follows(listed) {
			continue
		}
		mark, _ := p.firstMark(s.form)
		listed[s], spots = true, append(spots, p.spot(mark, "never ran "+holders[mark].quote()))
		if s.after != nil && s.at >= s.after.end {
			explained[s.after] = true
		}
	}
	for _, s := range p.steps {
		for i, outcome := range outcomes {
			if s.twoWay() && hit[p.number[s]] && !hit[p.number[s]+1+i] && !explained[s] {
				mark, _ := p.firstMark(s.form)
				spots = append(spots, p.spot(mark, quote(s.form)+" was never "+string(outcome)))
			}
		}
	}
	slices.SortStableFunc(spots, func(a, b Spot) int { return cmp.Compare(a.Line, b.Line) })
	return spots
}

// quote spells a step. An atom is hard to find alone, so it comes with the step before it.
func (s *step) quote() string {
	if len(s.items) == 0 && s.after != nil && s.at >= s.after.end {
		return "the " + quote(s.form) + " after " + quote(s.after.form)
	}
	return quote(s.form)
}

// follows reports whether one of some steps must begin before this one can.
func (s *step) follows(some map[*step]bool) bool {
	for s = s.after; s != nil && !some[s]; s = s.after {
	}
	return s != nil
}
