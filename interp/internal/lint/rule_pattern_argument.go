package lint

import (
	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(eachNode(patternArguments)) }

// patternArguments reports the patterns given to runs, onlyRuns and glob that cannot be read.
func patternArguments(p pass, e exprs.LoggedExpr, call *ast.CallNode) {
	switch name := calleeOf(call); {
	case !e.Uses[name]:
	case (name == "runs" || name == "onlyRuns" || name == "prints") && len(call.Arguments) > 0:
		p.commandPatterns(e, name, call.Arguments)
	case name == "glob" && len(call.Arguments) == 2:
		for _, text := range plan.LiteralTexts(call.Arguments[1]) {
			if _, err := paths.Compile(text.Value); err != nil {
				p.Errorf(e.Pos(text), checks.BadPattern, "this is no path: %s", err)
			}
		}
	}
}

func (p pass) commandPatterns(e exprs.LoggedExpr, function string, args []ast.Node) {
	for _, text := range plan.LiteralTexts(args[0]) {
		if pattern, err := shell.Compile(text.Value); err != nil {
			p.Errorf(e.Pos(text), checks.BadPattern, "this is no command pattern: %s", err)
		} else if pattern.IsPipeline() && function == "onlyRuns" {
			p.Errorf(e.Pos(text), checks.BadPattern, "onlyRuns judges each command by itself, and takes no pipeline").Hintf("List the commands one by one.")
		}
	}
	if second, ok := args[len(args)-1].(*ast.StringNode); ok && len(args) == 2 {
		p.Errorf(e.Pos(second), checks.Foregone, "the second value is the line to look at, not another pattern").
			Hintf(`Put several patterns in a list, as in %s(["ls", "git status"]).`, function)
	}
}
