package completion

import (
	"cmp"
	"slices"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Loan is the list that a frontend has been given and may destroy.
type Loan struct {
	// List is what the frontend holds now.
	List value.Value
	// before and how describe the last mutation.
	before []value.Value
	how    string
}

// What a frontend attaches with dot and nconc.
var (
	dottedTail  = value.Int(0)
	frontendRow = value.Text("frontend row")
)

// Mutation is the parameter that names a destructive list operation.
var Mutation = models.Param{Name: "how", Words: []string{"sort", "reverse", "truncate", "dedup", "dot", "nconc"}}

// Check explains why the mutation could not change the list.
func (l *Loan) Check(how value.Value) error {
	if l.List.Kind() == value.RecordKind {
		return models.Refusal("The list has a dotted tail already. Look it up again first.")
	}
	return models.Unless(l.List.Len() > 0 && changes(l.List.Items(), how.Text()),
		"This would not change the list that the frontend holds, so it proves nothing. Look up candidates that it would change.")
}

// Mutate changes the list.
func (l *Loan) Mutate(world *models.World, how value.Value) {
	world.Reach(models.Ordering("mutate-" + how.Text()))
	l.before, l.how = l.List.Items(), how.Text()
	l.List = mutated(l.before, l.how)
}

// From returns the list that now starts in the cell that had the given position before the mutation.
func (l *Loan) From(position int) value.Value {
	switch {
	case l.how == "dot":
		return value.Dotted(value.List(l.before[position:]...), dottedTail)
	case l.how == "reverse":
		return value.List(l.List.Items()[len(l.before)-1-position:]...)
	case position < l.List.Len():
		return value.List(l.List.Items()[position:]...)
	default:
		return value.List(l.before[position:]...)
	}
}

// changes reports whether mutated would differ from items, which are not empty.
func changes(items []value.Value, how string) bool {
	switch how {
	case "dot", "nconc":
		return true
	case "truncate":
		return len(items) > 1
	case "sort":
		return !slices.IsSortedFunc(items, byIdentity)
	default:
		return !slices.EqualFunc(mutated(items, how).Items(), items, value.Value.Equal)
	}
}

func mutated(items []value.Value, how string) value.Value {
	switch how {
	case "dot":
		return value.Dotted(value.List(items...), dottedTail)
	case "nconc":
		return value.List(append(slices.Clip(items), frontendRow)...)
	case "reverse":
		reversed := slices.Clone(items)
		slices.Reverse(reversed)
		return value.List(reversed...)
	case "truncate":
		return value.List(items[:min(1, len(items))]...)
	case "sort":
		sorted := slices.Clone(items)
		slices.SortStableFunc(sorted, byIdentity)
		return value.List(sorted...)
	default:
		seen := map[identity]bool{}
		return value.List(slices.DeleteFunc(slices.Clone(items), func(item value.Value) bool {
			repeated := seen[identify(item)]
			seen[identify(item)] = true
			return repeated
		})...)
	}
}

// identity is what Lisp's equal sees of a candidate: its characters, tag included.
type identity struct {
	text string
	tag  value.Value
}

func identify(candidate value.Value) identity {
	return identity{candidate.Text(), candidate.Get(value.TagKey)}
}

func byIdentity(a, b value.Value) int {
	if order := strings.Compare(a.Text(), b.Text()); order != 0 {
		return order
	}
	return cmp.Compare(a.Get(value.TagKey).Int(), b.Get(value.TagKey).Int())
}
