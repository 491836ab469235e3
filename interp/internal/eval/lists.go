package eval

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/expr-lang/expr/vm/runtime"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
)

// The functions in this file take the place of expr's own, whose results depend on Go's types and on the order of a map.

func listFor(name string, value any) ([]any, error) {
	items, ok := lang.Items(value)
	if !ok {
		return nil, fmt.Errorf(messages.NeedsList, name, lang.KindOf(value))
	}
	return items, nil
}

// equal compares lists and groups by what is in them.
func equal(a, b any) bool {
	switch kind := lang.KindOf(a); {
	case kind != lang.KindOf(b):
		return false
	case kind == lang.List:
		first, _ := lang.Items(a)
		second, _ := lang.Items(b)
		return slices.EqualFunc(first, second, equal)
	case kind == lang.Object:
		first, _ := lang.Entries(a)
		second, _ := lang.Entries(b)
		return maps.EqualFunc(first, second, equal)
	}
	return runtime.Equal(a, b)
}

func isIn(item, all any) (bool, error) {
	if items, ok := lang.Items(all); ok {
		return slices.ContainsFunc(items, func(other any) bool { return equal(other, item) }), nil
	}
	entries, ok := lang.Entries(all)
	if !ok && all != nil {
		return false, fmt.Errorf(messages.InNeedsList, lang.KindOf(all))
	}
	_, found := entries[lang.Format(item)]
	return found, nil
}

func uniq(list []any) []any {
	kept := []any{}
	for _, item := range list {
		if !slices.ContainsFunc(kept, func(other any) bool { return equal(item, other) }) {
			kept = append(kept, item)
		}
	}
	return kept
}

func sortList(list []any, order ...any) ([]any, error) {
	keyed := make([]any, len(list))
	for i, item := range list {
		keyed[i] = []any{item, item}
	}
	return sortByKeys(keyed, order...)
}

// sortByKeys sorts [key, item] pairs, and returns the items. Those with equal keys keep their order.
func sortByKeys(keyed []any, order ...any) ([]any, error) {
	sign := map[any]int{"asc": 1, "desc": -1}[lang.Format(append(order, "asc")[0])]
	if sign == 0 {
		return nil, errors.New(messages.WrongOrder)
	}
	sorted := slices.SortedStableFunc(slices.Values(keyed), func(a, b any) int { return sign * compareKeys(a.([]any)[0], b.([]any)[0]) })
	items := make([]any, len(sorted))
	for i, pair := range sorted {
		items[i] = pair.([]any)[1]
	}
	return items, nil
}

func compareKeys(a, b any) int {
	switch {
	case runtime.Less(a, b):
		return -1
	case runtime.Less(b, a):
		return 1
	case lang.KindOf(a) == lang.Number:
		return cmp.Compare(runtime.ToFloat64(a), runtime.ToFloat64(b)) // This puts NaN first.
	}
	return 0
}

// groupByKeys groups the items of [key, item] pairs.
func groupByKeys(keyed []any) map[string]any {
	groups := map[string]any{}
	for _, pair := range keyed {
		key := lang.Format(pair.([]any)[0])
		items, _ := groups[key].([]any)
		groups[key] = append(items, pair.([]any)[1])
	}
	return groups
}

func fromPairs(list []any) (map[string]any, error) {
	group := map[string]any{}
	for _, item := range list {
		pair, _ := lang.Items(item)
		if len(pair) != 2 {
			return nil, errors.New(messages.NeedsPairs)
		}
		group[lang.Format(pair[0])] = pair[1]
	}
	return group, nil
}

func merge(groups []any) (map[string]any, error) {
	merged := map[string]any{}
	for _, group := range groups {
		entries, ok := lang.Entries(group)
		if !ok {
			return nil, fmt.Errorf("cannot merge %s", lang.KindOf(group))
		}
		maps.Copy(merged, entries)
	}
	return merged, nil
}
