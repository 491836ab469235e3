package exprs

import (
	"errors"
	"strings"

	"github.com/expr-lang/expr/file"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

var unexpectedToken = lazy.Regexp(`^unexpected token \w+\("(.*)"\)$`)

var groupAsItem = lazy.Regexp(`,\s*\{\s*"?\w+"?\s*$`)

func reportSyntax(src yamltree.Span, err error, problems *lang.Diagnostics) {
	located, ok := errors.AsType[*file.Error](err)
	if !ok {
		problems.Errorf(src.Locate(0), checks.ExpressionSyntax, "%s", err)
		return
	}
	pos := src.Locate(src.Offset(located.From))
	switch match := unexpectedToken().FindStringSubmatch(located.Message); {
	case strings.HasSuffix(located.Message, "EOF"), located.Message == "unexpected end of expression":
		problems.Errorf(src.Locate(len(src.Text)), checks.ExpressionSyntax, "the expression ends too early").
			Hintf("Look for a missing value or closing bracket.")
	case located.Message == "literal not terminated":
		problems.Errorf(pos, checks.ExpressionSyntax, "this quote is never closed")
	case match != nil && match[1] == ":" && groupAsItem().MatchString(src.Text[:src.Offset(located.From)]):
		problems.Errorf(pos, checks.ExpressionSyntax, "a group needs round brackets around it here").Hintf("Write it like map(list, ({name: .name})).")
	case match != nil:
		problems.Errorf(pos, checks.ExpressionSyntax, "the expression cannot go on with %s here", match[1]).
			Hintf("Text stands in quotes, and two values need a test such as == or contains between them.")
	default:
		problems.Errorf(pos, checks.ExpressionSyntax, "%s", located.Message)
	}
}
