package plan

import (
	"strings"
	"time"

	"github.com/modctl/modctl/interp/lang"
)

// A Value is what a key stands for. It is an *Expr, or one of the types in this file.
type Value interface{ isValue() }

// A Const is nil, text, a number or a switch.
type Const struct{ Value any }

// A Template is text in which expressions are filled in. One that is a single expression keeps its type.
type Template []Piece

// A Piece is an expression, or else literal text.
type Piece struct {
	Expr *Expr
	Text string
}

// An Address is a template in which values after the start are escaped for the web.
type Address Template

// A Parsed is a template whose text is read in a form, such as that of a duration.
type Parsed struct {
	Template
	Form      lang.Form
	AllowNone bool
	// Least is the shortest that a duration may be.
	Least time.Duration
	// Key and Pos are for the fault.
	Key string
	Pos lang.Pos
}

// A List gives a list.
type List []Value

// An Object gives a group of fields.
type Object []Arg

// Variables give a group of fields in which each is text.
type Variables []Arg

// A Command gives a program and its arguments.
type Command []Word

// A Word is one argument, except that a list outside quotes gives one for each item.
type Word struct {
	Template
	Quoted bool
}

// A Place gives a lang.Place.
type Place struct {
	Text, Root, Name string
	Keys             List
}

// Assignments give a list of lang.Assignment.
type Assignments []Assignment

// An Assignment without a Value gives the place its first value back.
type Assignment struct {
	Place
	Value Value
}

// Steps are run by the action that gets them.
type Steps []*Step

func (*Expr) isValue()       {}
func (Const) isValue()       {}
func (Template) isValue()    {}
func (Address) isValue()     {}
func (List) isValue()        {}
func (Object) isValue()      {}
func (Variables) isValue()   {}
func (Command) isValue()     {}
func (Place) isValue()       {}
func (Assignments) isValue() {}
func (Steps) isValue()       {}

// Only returns the expression when it is the whole template, which then keeps its type.
func (t Template) Only() *Expr {
	if len(t) == 1 {
		return t[0].Expr
	}
	return nil
}

// Constant reports whether there is nothing to fill in.
func (t Template) Constant() bool {
	return len(t) == 0 || len(t) == 1 && t[0].Expr == nil
}

// Type is the type of what it gives.
func (t Template) Type() lang.Type {
	if only := t.Only(); only != nil {
		return only.Type
	}
	text := lang.Text.Type()
	for _, p := range t {
		if p.Expr != nil {
			text.Taint |= p.Expr.Type.DeepTaint()
		}
	}
	return text
}

// Literal returns the text around what is filled in.
func (t Template) Literal() string {
	var text strings.Builder
	for _, p := range t {
		text.WriteString(p.Text)
	}
	return text.String()
}
