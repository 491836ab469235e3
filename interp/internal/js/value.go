package js

import (
	"fmt"
	"strconv"

	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
)

// value writes what eval.Value works out.
func (s scope) value(value plan.Value) string {
	switch v := value.(type) {
	case plan.Const:
		return s.literal(v.Value)
	case *plan.Expr:
		return s.expression("evaluate", v)
	case plan.Template:
		if only := v.Only(); only != nil {
			return s.value(only)
		}
		return s.text(v)
	case plan.Address:
		return s.address(v)
	case plan.Parsed:
		return s.parsed(v)
	case plan.List:
		return list(each(v, s.value))
	case plan.Object:
		return s.fields(v, s.value)
	case plan.Variables:
		return s.fields(v, s.asText)
	case plan.Command:
		return list(each(v, s.word))
	case plan.Place:
		return s.assignment(plan.Assignment{Place: v})
	case plan.Assignments:
		return list(each(v, s.assignment))
	case plan.Steps:
		return s.call("nestedSteps", s.vars(), list(each(v, s.step)))
	}
	panic(fmt.Sprintf("a %T has no JavaScript", value))
}

func (s scope) text(t plan.Template) string {
	if t.Constant() {
		return quote(t.Literal())
	}
	return s.call("fillIn", each(t, func(p plan.Piece) string {
		if p.Expr == nil {
			return quote(p.Text)
		}
		return s.value(p.Expr)
	})...)
}

func (s scope) asText(value plan.Value) string {
	switch v := value.(type) {
	case plan.Template:
		return s.text(v)
	case plan.Address:
		return s.address(v)
	case plan.Parsed:
		if v.Form == lang.TextForm {
			return s.text(v.Template)
		}
	}
	return s.call("format", s.value(value))
}

// address gives fillInAddress its pieces in turns, starting with one that is written out.
func (s scope) address(t plan.Address) string {
	if plan.Template(t).Constant() {
		known, _ := eval.Value(t, nil) // It has no expression to fail.
		return s.literal(known)
	}
	var pieces []string
	for _, p := range t {
		if isFilledIn := len(pieces)%2 == 1; isFilledIn != (p.Expr != nil) {
			pieces = append(pieces, `""`)
		}
		pieces = append(pieces, s.value(plan.Template{p}))
	}
	return s.call("fillInAddress", pieces...)
}

var readers = map[lang.Form]string{lang.DurationForm: "asDuration", lang.CountForm: "asCount", lang.SizeForm: "asSize", lang.SwitchForm: "asSwitch"}

func (s scope) parsed(p plan.Parsed) string {
	if readers[p.Form] == "" {
		return s.text(p.Template)
	}
	if p.Constant() {
		known, _ := eval.Value(p, nil) // It has been checked.
		return s.literal(known)
	}
	code := s.call("readKey", strconv.Itoa(p.Pos.Line), quote(p.Key), s.use(readers[p.Form]), s.value(p.Template), strconv.FormatBool(p.AllowNone))
	if p.Least > 0 {
		return s.call("atLeast", code, s.literal(p.Least), quote(p.Key))
	}
	return code
}

// fields keeps the order in which they are written, which is that in which they are worked out.
func (s scope) fields(args []plan.Arg, write func(plan.Value) string) string {
	var fields []string
	for _, arg := range args {
		if arg.Late {
			fields = append(fields, arg.Name, s.later(arg.Value))
		} else {
			fields = append(fields, arg.Name, write(arg.Value))
		}
	}
	return object(fields...)
}

// later leaves it to the action to work a value out.
func (s scope) later(value plan.Value) string {
	code, _ := s.arrow("", func() string { return s.value(value) })
	return code
}

func (s scope) word(w plan.Word) string {
	if w.Quoted || w.Only() == nil {
		return s.text(w.Template)
	}
	return "..." + s.call("argumentsOf", s.value(w.Template))
}

func (s scope) assignment(a plan.Assignment) string {
	s.stores[a.Root] = true
	var keys, value string
	if len(a.Keys) > 0 {
		keys = s.later(a.Keys)
	}
	if a.Value != nil {
		value = s.later(a.Value)
	}
	return object("text", quote(a.Text), "root", text(a.Root), "name", quote(a.Name), "keys", keys, "value", value)
}

// item writes one of a filter, which stands for several when a list is filled in.
func (s scope) item(t plan.Template) string {
	if t.Constant() {
		return quote(t.Literal())
	}
	return "..." + s.call("combinations", each(t, func(p plan.Piece) string {
		switch {
		case p.Expr == nil:
			return list([]string{quote(p.Text)})
		case p.Expr.Type.IsCommand:
			return s.call("commandChoice", s.value(p.Expr))
		}
		return s.call("choicesOf", s.value(p.Expr))
	})...)
}
