package shell

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang/limits"
)

var (
	// SplitOperator matches an operator that a backslash spreads over several lines. The library reads that otherwise than bash does.
	SplitOperator = lazy.Regexp(`\$\\\n|[<>&|;](?:\\\n)+[<>&|;(]|\((?:\\\n)+[()]`)
	// oddComment matches where the library may get a comment wrong.
	oddComment = lazy.Regexp(`\S#|\\\n#|#.*\\\n`)
)

// parse works round the library's faults, behind which a command could hide.
func parse(text string) (*syntax.File, error) {
	const mostMended = 8
	for range mostMended {
		if strings.Contains(text, "\\\n") && SplitOperator().MatchString(text) {
			break
		}
		mended := mendComment(text)
		if mended == text {
			return parseAsItIs(text)
		}
		text = mended
	}
	return nil, errors.New("it cannot be read as bash would")
}

// mendComment rewrites the first # that the library gets wrong. Inside brackets, the library takes the # of "a"#b for
// a comment. After a comment that ends in a backslash, it goes on with the same command.
func mendComment(text string) string {
	if !strings.Contains(text, "#") || !oddComment().MatchString(text) {
		return text
	}
	// The brackets that a wrong comment hides are then missing.
	file, err := syntax.NewParser(syntax.KeepComments(true), syntax.RecoverErrors(limits.MaxNesting)).Parse(&shallowReader{strings.NewReader(text)}, "")
	if err != nil {
		return text
	}
	for node := range syntax.Preorder(file) {
		switch n := node.(type) {
		case *syntax.Word:
			if end := afterJoins(text, int(n.End().Offset())); n.End().IsValid() && end < len(text) && text[end] == '#' {
				return text[:end] + `\` + text[end:]
			}
		case *syntax.Comment:
			hash := int(n.Hash.Offset())
			if hash < len(text) && text[hash] == '#' && endsInWord(text[:hash]) {
				return text[:hash] + `\` + text[hash:]
			}
			if end := hash + strings.IndexByte(text[min(hash, len(text)):], '\n'); end > hash && text[end-1] == '\\' {
				return text[:end] + " " + text[end:]
			}
		}
	}
	return text
}

// afterJoins skips the backslashes that carry a word on to the next line.
func afterJoins(text string, at int) int {
	for at < len(text) && strings.HasPrefix(text[at:], "\\\n") {
		at += len("\\\n")
	}
	return at
}

// endsInWord reports whether what follows the text would go on with a word.
func endsInWord(text string) bool {
	for strings.HasSuffix(text, "\\\n") && !strings.HasSuffix(text, "\\\\\n") {
		text = strings.TrimSuffix(text, "\\\n")
	}
	return text != "" && !strings.ContainsRune(" \t\r\n;&|()<>`", rune(text[len(text)-1]))
}
