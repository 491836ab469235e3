package lint

import (
	"strings"

	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(each(args, script)) }

// script reports an expression in a shell script, and what a word processor has done to one.
func script(p pass, arg check.Arg) {
	if arg.Key.Form != lang.ScriptForm {
		return
	}
	if at := strings.Index(arg.Text, "${{"); at >= 0 {
		p.Errorf(arg.Locate(at), checks.ExpressionInShell, "${{ }} is not allowed in a shell script, where a value could be run as a command").
			Hintf("Put the value under env, as in \"FILE: ${{ e.file_path }}\", and write \"$FILE\" here, or in PowerShell $env:FILE.")
	}
	p.typography(arg.Node)
}
