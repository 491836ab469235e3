package eval

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"sync"

	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/vm/runtime"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

func newHelpers() conf.FunctionsTable {
	table := conf.FunctionsTable{}
	add := func(name string, run func(args ...any) (any, error)) {
		table[name] = &builtin.Function{Name: name, Func: run}
	}
	add(plan.MemberHelper, func(args ...any) (any, error) { return member(args[0], args[1], args[2]), nil })
	add(plan.FetchHelper, func(args ...any) (any, error) { return fetch(args[0].(Host), args[1].(string), args[2].(string)) })
	add(plan.NameHelper, func(args ...any) (any, error) { return args[0].(map[string]any)[args[1].(string)], nil })
	add(plan.StoreHelper, func(args ...any) (any, error) { return args[0].(Host).Stored(args[1].(string)) })
	add(plan.NegateHelper, func(args ...any) (any, error) { return negate(args[0]) })
	add(plan.TimesHelper, func(args ...any) (any, error) { return times(args[0], args[1]), nil })
	add(plan.DivideHelper, func(args ...any) (any, error) { return divide(args[0], args[1]) })
	add(plan.WholeHelper, func(args ...any) (any, error) { return withoutFraction(args[0]) })
	add(plan.TextsHelper, func(args ...any) (any, error) { return asTexts(args[0].([]any)), nil })
	add(plan.BuiltinHelper("abs"), func(args ...any) (any, error) { return abs(args[0]) })
	add(plan.LetHelper, func(args ...any) (any, error) { return let(args[0].(*plan.Let), args[1].(map[string]any), args[2:]) })
	add(plan.OrderHelper, func(args ...any) (any, error) { return order(args[0].(string), args[1], args[2]), nil })
	add(plan.RemainderHelper, func(args ...any) (any, error) { return remainder(args[0], args[1]) })
	add(plan.SliceHelper, func(args ...any) (any, error) {
		return slice(args[0], cmp.Or[any](args[1], 0), cmp.Or[any](args[2], math.MaxInt32))
	})
	add(plan.ChargeHelper, func(args ...any) (any, error) { return charge(args[0].(*int), args[1]) })
	add(plan.WeighHelper, func(args ...any) (any, error) { return weigh(args[0].(*int), args[1]) })
	add(plan.PairsHelper, func(args ...any) (any, error) { return chargePairs(args[0].(*int), args[1]) })
	add(plan.MatchesHelper, func(args ...any) (any, error) { return matches(args[0].(*int), args[1], args[2]) })
	add(plan.MethodHelper, func(args ...any) (any, error) { return methodResult(args[0]), nil })
	add(plan.GivenHelper, func(args ...any) (any, error) { return given(args[0]) })
	add(plan.IntHelper, func(args ...any) (any, error) { return withinInt(args[0]) })
	add(plan.EqualHelper, func(args ...any) (any, error) { return equal(args[0], args[1]), nil })
	add(plan.InHelper, func(args ...any) (any, error) { return isIn(args[0], args[1]) })
	add(plan.ListHelper, func(args ...any) (any, error) { return listFor(args[0].(string), args[1]) })
	add(plan.BuiltinHelper("get"), func(args ...any) (any, error) { return member(args[0], args[1], nil), nil })
	add(plan.BuiltinHelper("uniq"), func(args ...any) (any, error) { return uniq(args[0].([]any)), nil })
	add(plan.BuiltinHelper("sort"), func(args ...any) (any, error) { return sortList(args[0].([]any), args[1:]...) })
	add(plan.BuiltinHelper("sortBy"), func(args ...any) (any, error) { return sortByKeys(args[0].([]any), args[1:]...) })
	add(plan.BuiltinHelper("groupBy"), func(args ...any) (any, error) { return groupByKeys(args[0].([]any)), nil })
	add(plan.BuiltinHelper("fromPairs"), func(args ...any) (any, error) { return fromPairs(args[0].([]any)) })
	add(plan.BuiltinHelper("merge"), func(args ...any) (any, error) { return merge(args) })
	for _, f := range functions {
		add(plan.FunctionHelper(f.Name), func(args ...any) (any, error) { return f.call(call{args[0].(Host), args[1].(*int)}, args[2:]) })
	}
	return table
}

// config is made once, as that takes longer than most expressions do.
var config func() *conf.Config

// A let's helper compiles expressions, so config cannot have an initial value.
func init() {
	config = sync.OnceValue(func() *conf.Config {
		c := conf.CreateNew()
		c.Functions = newHelpers()
		return c
	})
}

func (f *Function) call(c call, args []any) (any, error) {
	for i, arg := range args {
		if want, got := f.Params[i].Type.Kind, lang.KindOf(arg); !Fits(got.Type(), want) {
			return nil, fmt.Errorf(messages.NeedsKind, f.Name, want, got)
		}
	}
	return f.Run(c, args)
}

// member reads a field or an item. Whatever has no such part gives nil.
func member(owner, key, absent any) any {
	if index, ok := lang.Normalize(key).(int); ok {
		if items, ok := lang.Items(owner); ok {
			if index < 0 {
				index += len(items)
			}
			if index < 0 || index >= len(items) {
				return nil
			}
			return items[index]
		}
	}
	entries, ok := lang.Entries(owner)
	if !ok {
		return nil
	}
	if value := entries[lang.Format(key)]; value != nil {
		return value
	}
	return absent
}

func fetch(host Host, root, name string) (any, error) {
	if root == "env" {
		var value string
		err := host.Call(protocol.Env{Name: name}, &value)
		return value, err
	}
	return host.Session(name)
}

// order compares. What is absent is neither more nor less than anything.
func order(operator string, a, b any) bool {
	if a == nil || b == nil {
		return false
	}
	a, b = inMillis(a), inMillis(b)
	switch operator {
	case "<":
		return runtime.Less(a, b)
	case ">":
		return runtime.More(a, b)
	case "<=":
		return runtime.LessOrEqual(a, b)
	}
	return runtime.MoreOrEqual(a, b)
}

// remainder is %, which in expr refuses the result of a division.
func remainder(a, b any) (any, error) {
	if lang.KindOf(a) != lang.Number || lang.KindOf(b) != lang.Number {
		return nil, fmt.Errorf("%% needs numbers, but got %s and %s", lang.KindOf(a), lang.KindOf(b))
	}
	divisor := runtime.ToFloat64(b)
	if divisor == 0 {
		return nil, errors.New("% cannot divide by zero")
	}
	return lang.Normalize(math.Mod(runtime.ToFloat64(a), divisor)), nil
}

// slice is x[from:to]. It cuts text between characters, where expr cuts bytes.
func slice(value, from, to any) (any, error) {
	for _, bound := range []any{from, to} {
		if kind := kindOfGoType(fmt.Sprintf("%T", bound)); kind != kindOfGoType("int") {
			return nil, fmt.Errorf(messages.NeedsNumber, kind)
		}
	}
	switch value := value.(type) {
	case nil:
		return nil, nil
	case string:
		return string(runtime.Slice([]rune(value), from, to).([]rune)), nil
	}
	return runtime.Slice(value, from, to), nil
}

func let(l *plan.Let, vars Vars, args []any) (any, error) {
	const cost = 50
	if err := spend(vars[plan.BudgetVar].(*int), cost); err != nil {
		return nil, err
	}
	site, inside := vars[insideLetVar].(Vars)
	if !inside {
		site = vars
	}
	own := maps.Clone(site)
	own[insideLetVar] = site
	for i, param := range l.Params {
		own[param] = args[i]
	}
	return Value(l.Value, own)
}

// given refuses nil, which expr would take for the year 1 or for no time at all.
func given(value any) (any, error) {
	if value == nil {
		return nil, errors.New("got nil where it needs a value")
	}
	return value, nil
}

// withinInt refuses a number that does not fit an int, since processors differ in what they convert it to.
func withinInt(value any) (any, error) {
	if n, ok := value.(float64); ok && (math.IsNaN(n) || math.Abs(n) >= 1<<63) {
		return nil, errors.New(messages.NumberTooLarge)
	}
	return value, nil
}

func asTexts(items []any) []any {
	texts := make([]any, len(items))
	for i, item := range items {
		texts[i] = lang.Format(item)
	}
	return texts
}
