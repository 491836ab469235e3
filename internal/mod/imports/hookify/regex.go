package hookify

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
)

var (
	// pythonPart matches an escape, a class, or one of the other parts that Go reads differently.
	pythonPart    = lazy.Regexp(`\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{,\d+\}|\(\?#[^)]*\)|\(\?<?[=!]|\$`)
	unicodeEscape = lazy.Regexp(`\\\\|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}`)
	multiline     = lazy.Regexp(`\(\?[a-z]*m`)
)

// translateRegex gives Go's form of a Python regular expression that ignores case.
func translateRegex(pattern string, mayEndInBreak bool) (string, error) {
	var err error
	translated := "(?i)" + pythonPart().ReplaceAllStringFunc(strings.TrimPrefix(pattern, "(?i)"), func(part string) string {
		switch {
		case part == "$" && mayEndInBreak && !multiline().MatchString(pattern):
			return `\n?$` // Python's also matches before a last line break.
		case part == `\Z`:
			return `\z`
		case strings.HasPrefix(part, "{,"):
			return "{0" + part[1:]
		case strings.HasPrefix(part, "(?#"):
			return ""
		case strings.HasPrefix(part, "(?"):
			err = errors.New("its pattern looks ahead or behind, which no regular expression in a mod can; test that part by itself, under unless")
		case len(part) == 2 && part[0] == '\\' && '1' <= part[1] && part[1] <= '9':
			err = fmt.Errorf("its pattern refers back with %s, which no regular expression in a mod can", part)
		}
		return unicodeEscape().ReplaceAllStringFunc(part, func(escape string) string {
			if escape == `\\` {
				return escape
			}
			return `\x{` + escape[2:] + "}"
		})
	})
	if _, compileErr := regexp.Compile(translated); err == nil {
		if bad, ok := errors.AsType[*syntax.Error](compileErr); ok {
			err = fmt.Errorf("its pattern is no regular expression that a mod can use: %s: %s", bad.Code, strings.TrimPrefix(bad.Expr, "(?i)"))
		}
	}
	return translated, err
}
