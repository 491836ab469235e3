package eval

import (
	"cmp"
	"fmt"
	"time"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

// Value works out any value but plan.Steps, in the shape that lang.Args has for its form.
func Value(value plan.Value, vars Vars) (any, error) {
	switch v := value.(type) {
	case plan.Const:
		return v.Value, nil
	case *plan.Expr:
		return run(v, v.Tree, vars)
	case plan.Template:
		return fillIn(v, vars)
	case plan.Address:
		return fillInAddress(v, vars)
	case plan.Parsed:
		return parse(v, vars)
	case plan.List:
		return list(v, vars)
	case plan.Object:
		return object(v, vars, func(field any) any { return field })
	case plan.Variables:
		return object(v, vars, lang.Format)
	case plan.Command:
		return argv(v, vars)
	case plan.Place:
		return place(v, vars), nil
	case plan.Assignments:
		return assignments(v, vars), nil
	}
	panic(fmt.Sprintf("a %T has no value", value))
}

func parse(p plan.Parsed, vars Vars) (any, error) {
	value, err := fillIn(p.Template, vars)
	if err != nil {
		return nil, err
	}
	if value, err = spec.Parse(lang.Format(value), p.Form, p.AllowNone); err != nil {
		return nil, &Error{p.Pos, fmt.Sprintf("%s: %s", p.Key, err)}
	}
	if d, ok := value.(time.Duration); ok && p.Least > 0 && d < p.Least {
		return nil, fmt.Errorf("%s must be at least %s", p.Key, p.Least)
	}
	return value, nil
}

func list(values plan.List, vars Vars) (items []any, err error) {
	items = make([]any, len(values))
	for i, value := range values {
		if items[i], err = Value(value, vars); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func object[T any](fields []plan.Arg, vars Vars, convert func(any) T) (map[string]T, error) {
	all := make(map[string]T, len(fields))
	for _, field := range fields {
		value, err := Value(field.Value, vars)
		if err != nil {
			return nil, err
		}
		all[field.Name] = convert(value)
	}
	return all, nil
}

func argv(command plan.Command, vars Vars) ([]string, error) {
	args := []string{}
	for _, word := range command {
		value, err := fillIn(word.Template, vars)
		if err != nil {
			return nil, err
		}
		items, isList := lang.Items(value)
		if !isList || word.Quoted {
			items = []any{value}
		}
		for _, item := range items {
			args = append(args, lang.Format(item))
		}
	}
	return args, nil
}

func place(p plan.Place, vars Vars) lang.Place {
	return lang.Place{Text: p.Text, Root: p.Root, Name: p.Name, Keys: func() ([]any, error) { return list(p.Keys, vars) }}
}

// assignments leaves each value to be worked out in its turn.
func assignments(given plan.Assignments, vars Vars) []lang.Assignment {
	all := make([]lang.Assignment, len(given))
	for i, a := range given {
		if all[i].Place = place(a.Place, vars); a.Value != nil {
			all[i].Value = func(any) (any, error) { return Value(a.Value, vars) }
		}
	}
	return all
}

// Draw works out all of a part but its children and its handle.
func Draw(part *plan.Part, vars Vars) (spec.Draft, error) {
	draft := spec.Draft{Node: protocol.Node{Kind: part.Kind}}
	for _, arg := range part.Args {
		value, err := Value(arg.Value, vars)
		if err != nil {
			return draft, err
		}
		if err := spec.KeyOf(part.Kind, arg.Name).Set(&draft, value); err != nil {
			return draft, &Error{arg.Pos, fmt.Sprintf("%s: %s", arg.Name, err)}
		}
	}
	draft.Text = cmp.Or(draft.Text, draft.URL)
	return draft, nil
}
