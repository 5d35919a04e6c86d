package dsl

import (
	"slices"
	"strconv"
	"strings"

	"fzfa-trace/grammar"
	"fzfa-trace/models"
)

// definition is a define statement. Its steps are checked at each use, against that trace's model.
type definition struct {
	*grammar.Define
	// params gives the position of each parameter.
	params map[string]int
	outline
	measured bool
	// broken definitions have been reported and are never expanded.
	broken bool
}

// outline is what can be said of some statements without expanding them.
type outline struct {
	// size counts the statements after expansion, up to just past MaxSteps.
	size int
	// labels holds the words that become labels, after "as" or through a definition.
	labels map[string]bool
}

// define adds a definition. It may hide a verb, so that a verb that is added later breaks no file.
func (c *checker) define(s *grammar.Define) {
	name, at := s.Name.Value, grammar.RangeOf(s.Name)
	if first := c.definitions[name]; first != nil && first.Define != nil {
		c.errorf(at, "duplicate definition "+strconv.Quote(name), "It is already defined at %s.", place(grammar.RangeOf(first.Name)))
		return
	}
	if slices.Contains(grammar.Keywords, strings.ToLower(name)) {
		c.errorf(at, "definition named after a keyword", "Choose another name than %q.", name)
		return
	}
	d := &definition{Define: s, params: map[string]int{}}
	for i, param := range s.Params {
		word := param.Word.Value
		if _, taken := d.params[word]; taken || word == "all" || word == "as" || word == "quit" {
			c.errorf(grammar.RangeOf(param.Word), "invalid parameter "+strconv.Quote(word),
				"Each parameter needs its own name, other than all, as and quit.")
			d.broken = true
		}
		d.params[word] = i
	}
	if len(s.Block.Statements) == 0 {
		c.errorf(at, "empty block", "Give the definition at least one step.")
		d.broken = true
	}
	c.definitions[name], c.defined = d, append(c.defined, name)
}

func (c *checker) modelWithVerb(name string) *models.Model {
	for _, model := range c.Models {
		if model.Verb(name) != nil {
			return model
		}
	}
	return nil
}

func (c *checker) measureDefinitions() {
	for _, name := range c.defined {
		c.measure(c.definitions[name], nil)
	}
}

// measure outlines a definition, once. chain names the definitions that are being measured.
func (c *checker) measure(d *definition, chain []string) {
	if !d.measured && !d.broken {
		d.outline = c.outline(d.Block.Statements, append(chain, d.Name.Value))
		d.measured = true
	}
}

func (c *checker) outline(statements []*grammar.Statement, chain []string) outline {
	o := outline{labels: map[string]bool{}}
	walk(statements, func(s *grammar.Statement) {
		o.size = min(o.size+1, MaxSteps+1)
		if s.Step == nil {
			return
		}
		if label := s.Step.Label.Value; label != "" {
			o.labels[label] = true
		}
		d := c.definitions[s.Step.Name.Value]
		if d == nil || d.broken || !d.measured && !c.mayEnter(d, s.Step, chain) {
			return
		}
		c.measure(d, chain)
		o.size = min(o.size+d.size, MaxSteps+1)
		for i, arg := range s.Step.Args {
			if arg.Word != "" && i < len(d.Params) && d.labels[d.Params[i].Word.Value] {
				o.labels[arg.Word] = true
			}
		}
	})
	return o
}

func (c *checker) mayEnter(d *definition, use *grammar.Step, chain []string) bool {
	at := grammar.RangeOf(use.Name)
	if i := slices.Index(chain, use.Name.Value); i >= 0 {
		c.errorf(at, "recursive definition", "A definition cannot use itself: %s -> %s.", strings.Join(chain[i:], " -> "), chain[i])
		d.broken = true
	} else if len(chain) >= grammar.MaxNesting {
		c.add(tooDeep(at))
		d.broken = true
	}
	return !d.broken
}

// checkDefinitions finds what is wrong under any model, also in a definition that nothing uses.
func (c *checker) checkDefinitions() {
	for _, name := range c.defined {
		walk(c.definitions[name].Block.Statements, func(s *grammar.Statement) {
			if d := misplaced(s); d != nil {
				c.add(d)
			} else if s.Step != nil && !c.incomplete {
				if name := s.Step.Name.Value; c.definitions[name] == nil && c.modelWithVerb(name) == nil {
					c.add(unknownStep(s.Step, c.stepNames(c.Models...)))
				}
			}
		})
	}
}

func walk(statements []*grammar.Statement, visit func(*grammar.Statement)) {
	for _, s := range statements {
		visit(s)
		if block := s.Block(); block != nil {
			walk(block.Statements, visit)
		}
	}
}
