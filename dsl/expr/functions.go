package expr

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"fzfa-trace/models/value"
)

var functions = map[string]function{
	"alltrue":     {1, findBool(false)},
	"anytrue":     {1, findBool(true)},
	"concat":      {variadic, concat},
	"containing":  {2, containing},
	"contains":    {2, contains},
	"distinct":    {1, distinct},
	"flatten":     {1, flatten},
	"having":      {3, having},
	"keys":        {1, keys},
	"length":      {1, length},
	"lookup":      {3, lookup},
	"lower":       {1, lower},
	"max":         {variadic, extreme(1)},
	"merge":       {variadic, merge},
	"min":         {variadic, extreme(-1)},
	"range":       {1, upTo},
	"reverse":     {1, reverse},
	"slice":       {3, slice},
	"sort":        {1, sorted},
	"strcontains": {2, strcontains},
	"text":        {1, func(c *call, args []value.Value) value.Value { return plainText(c, args[0]) }},
	"without":     {2, without},
	"word":        {1, word},
}

// findBool gives wanted if any item is wanted, and its opposite if none is.
func findBool(wanted bool) func(*call, []value.Value) value.Value {
	return func(c *call, args []value.Value) value.Value {
		found := false
		for _, item := range c.list(args[0]) {
			found = c.bool(item) == wanted || found
		}
		return value.Bool(found == wanted)
	}
}

func concat(c *call, args []value.Value) value.Value {
	total := 0
	for _, list := range args {
		total += len(c.list(list))
	}
	items := make([]value.Value, 0, total)
	for _, list := range args {
		items = append(items, list.Items()...)
	}
	return value.List(items...)
}

func containing(c *call, args []value.Value) value.Value {
	part := c.text(args[1])
	return c.filter(args[0], func(item value.Value) bool { return part == "" || strings.Contains(c.text(item), part) })
}

func contains(c *call, args []value.Value) value.Value {
	return value.Bool(slices.ContainsFunc(c.list(args[0]), func(item value.Value) bool { return c.equal(item, args[1]) }))
}

func distinct(c *call, args []value.Value) value.Value {
	var seen Index
	return c.filter(args[0], func(item value.Value) bool {
		_, added := seen.add(c.Expr, []value.Value{item})
		return added
	})
}

func flatten(c *call, args []value.Value) value.Value {
	return value.List(appendFlat(c, nil, c.list(args[0]))...)
}

func appendFlat(c *call, flat, items []value.Value) []value.Value {
	for _, item := range items {
		if item.Kind() == value.ListKind {
			flat = appendFlat(c, flat, c.list(item))
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

func having(c *call, args []value.Value) value.Value {
	key := c.text(args[1])
	var kept []value.Value
	for _, item := range c.list(args[0]) {
		if text := c.text(item); c.equal(item.Get(key), args[2]) {
			others := slices.DeleteFunc(slices.Clone(item.Fields()), func(f value.Field) bool { return f.Key == key })
			kept = append(kept, value.Text(text, others...))
		}
	}
	return value.List(kept...)
}

func keys(c *call, args []value.Value) value.Value {
	return value.ListOf(sortedByKey(c.fields(args[0])), func(f value.Field) value.Value { return value.Text(f.Key) })
}

func length(c *call, args []value.Value) value.Value {
	switch v := args[0]; v.Kind() {
	case value.TextKind:
		return value.Int(utf8.RuneCountInString(c.text(v)))
	case value.RecordKind:
		return value.Int(len(v.Fields()))
	case value.ListKind:
	default:
		c.refuse("a list", v)
	}
	return value.Int(args[0].Len())
}

func lookup(c *call, args []value.Value) value.Value {
	if v, ok := find(c.fields(args[0]), spell(c.node, args[1])); ok {
		return v
	}
	return args[2]
}

func lower(c *call, args []value.Value) value.Value {
	if lowered := strings.ToLower(c.text(args[0])); lowered != args[0].Text() {
		return value.Text(lowered)
	}
	return bare(args[0])
}

// extreme gives the greatest number for 1, and the least for -1.
func extreme(sign int) func(*call, []value.Value) value.Value {
	return func(c *call, args []value.Value) value.Value {
		if slices.ContainsFunc(args, func(v value.Value) bool { return v.Kind() == value.ListKind }) {
			args = appendFlat(c, nil, args)
		}
		if len(args) == 0 {
			fail(c.node, "Invalid function argument", "%s needs at least one number.", c.node.Name)
		}
		best := args[0]
		for _, n := range args {
			if compareNumbers(c.node, n, best) == sign {
				best = n
			}
		}
		return best
	}
}

func merge(c *call, args []value.Value) value.Value {
	var merged []value.Field
	for _, arg := range args {
		if arg.Present() {
			for _, field := range c.fields(arg) {
				merged = c.put(merged, field.Key, field.Value)
			}
		}
	}
	return record(merged)
}

func upTo(c *call, args []value.Value) value.Value {
	count := max(c.int(args[0]), 0)
	c.spend(count)
	items := make([]value.Value, count)
	for i := range items {
		items[i] = value.Int(i)
	}
	return value.List(items...)
}

func reverse(c *call, args []value.Value) value.Value {
	items := slices.Clone(c.list(args[0]))
	slices.Reverse(items)
	return value.List(items...)
}

func slice(c *call, args []value.Value) value.Value {
	items, from, to := c.list(args[0]), c.int(args[1]), c.int(args[2])
	if from < 0 || from > to || to > len(items) {
		fail(c.node, "Invalid function argument", "A list of %d has no slice from %d to %d.", len(items), from, to)
	}
	return value.List(items[from:to:to]...)
}

func sorted(c *call, args []value.Value) value.Value {
	items := slices.Clone(c.list(args[0]))
	for _, item := range items {
		if numbers := isNumber(items[0]); numbers != isNumber(item) || !numbers && !isPlain(item) {
			c.refuse("only numbers or only strings without properties, which text() drops", item)
		}
	}
	slices.SortFunc(items, func(a, b value.Value) int {
		if isNumber(a) {
			return compareNumbers(c.node, a, b)
		}
		return strings.Compare(a.Text(), b.Text())
	})
	return value.List(items...)
}

func strcontains(c *call, args []value.Value) value.Value {
	return value.Bool(strings.Contains(c.text(args[0]), c.text(args[1])))
}

func plainText(c *call, v value.Value) value.Value {
	switch {
	case isString(v):
		return bare(v)
	case v.Kind() != value.ListKind:
		c.refuse("a string or a list of them", v)
	}
	if !slices.ContainsFunc(c.list(v), func(item value.Value) bool { return !isPlain(item) }) {
		return v
	}
	return value.ListOf(v.Items(), func(item value.Value) value.Value { return plainText(c, item) })
}

func without(c *call, args []value.Value) value.Value {
	return c.filter(args[0], func(item value.Value) bool { return !c.equal(item, args[1]) })
}

// BareWord matches the words that a trace and Lisp both read without quotes.
var BareWord = regexp.MustCompile(`^[A-Za-z][\w-]{0,63}$`)

func word(c *call, args []value.Value) value.Value {
	if !BareWord.MatchString(c.text(args[0])) {
		fail(c.node, "Invalid function argument", "%q cannot be written as a word.", args[0].Text())
	}
	return value.Word(args[0].Text())
}
