package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// Every function returns tuples, never cty's lists: a list converts its items
// to one type, and equals no tuple.
var functions = map[string]function.Function{
	"alltrue":  onList(findBool(false)),
	"anytrue":  onList(findBool(true)),
	"concat":   stdlib.ConcatFunc,
	"contains": define(contains, "list", "value"),
	"distinct": onList(distinct),
	"flatten":  stdlib.FlattenFunc,
	"keys":     stdlib.KeysFunc,
	"length":   stdlib.LengthFunc,
	"max":      flattening(stdlib.MaxFunc),
	"merge":    stdlib.MergeFunc,
	"min":      flattening(stdlib.MinFunc),
	"reverse":  stdlib.ReverseListFunc,
	"slice":    stdlib.SliceFunc,
	"sort":     onList(sorted),
	"text":     define(func(args []cty.Value) (cty.Value, error) { return plainText(args[0]) }, "value"),
}

func anyValue(name string) function.Parameter {
	return function.Parameter{Name: name, Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true}
}

func define(impl func([]cty.Value) (cty.Value, error), params ...string) function.Function {
	spec := &function.Spec{
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if !cty.TupleVal(args).IsWhollyKnown() {
				return cty.DynamicVal, nil
			}
			return impl(args)
		},
	}
	for _, name := range params {
		spec.Params = append(spec.Params, anyValue(name))
	}
	return function.New(spec)
}

func onList(impl func(items []cty.Value) (cty.Value, error)) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		items, err := itemsOf(args[0])
		if err != nil {
			return cty.NilVal, err
		}
		return impl(items)
	}, "list")
}

// flattening lets a function of several numbers take lists of them too.
func flattening(inner function.Function) function.Function {
	numbers := anyValue("numbers")
	return function.New(&function.Spec{
		VarParam: &numbers,
		Type:     function.StaticReturnType(cty.Number),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			flat, err := stdlib.Flatten(cty.TupleVal(args))
			if err != nil {
				return cty.NilVal, err
			}
			result, err := inner.Call(flat.AsValueSlice())
			if err != nil {
				// An argument's position in the flat list would blame the wrong one.
				return cty.NilVal, errors.New(err.Error())
			}
			return result, nil
		},
	})
}

func itemsOf(list cty.Value) ([]cty.Value, error) {
	if list.IsNull() || !list.Type().IsTupleType() {
		return nil, fmt.Errorf("it needs a list, not %s", describe(list))
	}
	return list.AsValueSlice(), nil
}

func contains(args []cty.Value) (cty.Value, error) {
	items, err := itemsOf(args[0])
	return cty.BoolVal(slices.ContainsFunc(items, args[1].RawEquals)), err
}

// findBool gives wanted if any item is wanted, and its opposite if none is.
func findBool(wanted bool) func([]cty.Value) (cty.Value, error) {
	return func(items []cty.Value) (cty.Value, error) {
		found := false
		for _, item := range items {
			if item.Type() != cty.Bool {
				return cty.NilVal, fmt.Errorf("each item must be true or false, not %s", describe(item))
			}
			found = found || item.True() == wanted
		}
		return cty.BoolVal(found == wanted), nil
	}
}

func distinct(items []cty.Value) (cty.Value, error) {
	seen := map[string]bool{}
	var kept []cty.Value
	for _, item := range items {
		converted, err := fromHCL(item)
		if err != nil {
			return cty.NilVal, err
		}
		if spelling := converted.String(); !seen[spelling] {
			seen[spelling] = true
			kept = append(kept, item)
		}
	}
	return cty.TupleVal(kept), nil
}

func sorted(items []cty.Value) (cty.Value, error) {
	all := func(kind cty.Type) bool {
		return !slices.ContainsFunc(items, func(item cty.Value) bool { return item.Type() != kind })
	}
	switch {
	case all(cty.Number):
		slices.SortFunc(items, func(a, b cty.Value) int { return a.AsBigFloat().Cmp(b.AsBigFloat()) })
	case all(cty.String):
		slices.SortFunc(items, func(a, b cty.Value) int {
			return strings.Compare(unescape(a.AsString()), unescape(b.AsString()))
		})
	default:
		return cty.NilVal, errors.New("it needs only numbers or only plain strings; text() drops properties")
	}
	return cty.TupleVal(items), nil
}

func plainText(v cty.Value) (cty.Value, error) {
	switch {
	case v.Type() == cty.String:
		return v, nil
	case hasProperties(v):
		return v.GetAttr("text"), nil
	case !v.Type().IsTupleType():
		return cty.NilVal, fmt.Errorf("it needs a string or a list of them, not %s", describe(v))
	}
	items := v.AsValueSlice()
	for i := range items {
		var err error
		if items[i], err = plainText(items[i]); err != nil {
			return cty.NilVal, err
		}
	}
	return cty.TupleVal(items), nil
}
