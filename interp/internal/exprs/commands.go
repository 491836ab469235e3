package exprs

import (
	"cmp"
	"fmt"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
)

var (
	patternsParam = lang.Unknown.Field("patterns", "")
	textParam     = lang.Text.Field("text", "")
)

var commandFunctions = []*Function{
	{
		Name: "runs", Doc: "Whether the shell line would run one of these commands, as in a hook's runs key.",
		Params: []lang.Field{patternsParam, textParam}, Optional: 1, Result: lang.Switch.Type(), Conceals: true, ReadsLine: true, Check: (*walker).commandCall,
		Run: runs,
	},
	{
		Name: "onlyRuns", Doc: "Whether every command in the line is one of these, with no redirect to a file. Only this is fit for allow.",
		Params: []lang.Field{patternsParam, textParam}, Optional: 1, Result: lang.Switch.Type(), Conceals: true, ReadsLine: true, Check: (*walker).commandCall,
		Run: onlyRuns,
	},
	{
		Name: "opaque", Doc: "Whether the line runs a program whose name cannot be known, such as $TOOL, or does not parse.",
		Params: []lang.Field{textParam}, Optional: 1, Result: lang.Switch.Type(), Conceals: true, ReadsLine: true, Check: (*walker).commandCall,
		Run: opaque,
	},
}

// lineOf returns the text that is given, or else the event's line, and pays for matching so many patterns with it.
func lineOf(c call, text []any, patterns int) (*shell.Line, error) {
	var line *shell.Line
	if len(text) == 0 {
		line = c.Line()
	} else {
		given := lang.Format(text[0])
		if err := spend(c.budget, len(given)); err != nil {
			return nil, err
		}
		line = shell.Parse(given)
	}
	return line, spend(c.budget, line.Size()*patterns)
}

func runs(c call, args []any) (any, error) {
	patterns, err := c.Patterns(args[0])
	line, tooLong := lineOf(c, args[1:], len(patterns))
	if err := cmp.Or(err, tooLong); err != nil {
		return nil, err
	}
	if line.FindAll(patterns) != nil {
		return true, nil
	}
	return false, line.Unread
}

func onlyRuns(c call, args []any) (any, error) {
	patterns, err := c.Patterns(args[0])
	line, tooLong := lineOf(c, args[1:], len(patterns))
	err = cmp.Or(err, tooLong)
	return err == nil && line.Only(patterns), err
}

func opaque(c call, args []any) (any, error) {
	line, err := lineOf(c, args, 0)
	return err == nil && line.Opaque, err
}

// A PatternCache compiles each command pattern once.
type PatternCache map[string]*shell.Pattern

// Patterns compiles a pattern, or a list of them. Empty ones are left out.
func (c PatternCache) Patterns(value any) ([]*shell.Pattern, error) {
	const mostKept = 10_000
	items, isList := lang.Items(value)
	if !isList {
		items = []any{value}
	}
	var patterns []*shell.Pattern
	for _, item := range items {
		text := lang.Format(item)
		if text == "" {
			continue
		}
		p := c[text]
		if p == nil {
			var err error
			if p, err = shell.Compile(text); err != nil {
				return nil, fmt.Errorf("%q is no command pattern: %w", text, err)
			}
			if len(c) < mostKept {
				c[text] = p
			}
		}
		patterns = append(patterns, p)
	}
	return patterns, nil
}

// commandCall checks what can be known of a call of runs and its like.
func (w *walker) commandCall(call ast.Node, f *Function, args []ast.Node) {
	if len(args) < len(f.Params) && !w.scope.HasLine {
		w.errorf(call, "foregone", "no shell command is at hand here for %s to look at", f.Name).
			Hintf("Use it in a hook on a shell tool, or give it the text as its last argument.")
	}
	if len(args) == 0 || f.Params[0].Name != patternsParam.Name {
		return
	}
	for _, text := range literalTexts(args[0]) {
		if p, err := shell.Compile(text.Value); err != nil {
			w.errorf(text, "bad-pattern", "this is no command pattern: %s", err)
		} else if p.IsPipeline() && f.Name == "onlyRuns" {
			w.errorf(text, "bad-pattern", "onlyRuns judges each command by itself, and takes no pipeline").Hintf("List the commands one by one.")
		}
	}
	if second, ok := args[len(args)-1].(*ast.StringNode); ok && len(args) == 2 {
		w.errorf(second, "foregone", "the second value is the line to look at, not another pattern").
			Hintf(`Put several patterns in a list, as in %s(["ls", "git status"]).`, f.Name)
	}
}
