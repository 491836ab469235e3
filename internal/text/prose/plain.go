package prose

import (
	"strings"
	"unicode"

	"github.com/modctl/modctl/internal/text/lazy"
)

// escapeSequence matches a whole terminal command, so that none of its
// parameters is left behind as text.
var escapeSequence = lazy.Regexp(
	`(?:\x1b\[|\x{9b})[0-?]*[ -/]*[@-~]` +
		`|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)` +
		`|\x1b[ -/]*[0-~]`)

// Plain removes everything that a terminal would obey instead of showing.
// Line breaks and tabs stay.
func Plain(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return -1
		}
		return r
	}, escapeSequence().ReplaceAllString(text, ""))
}

// Line is Plain on one line, with single spaces.
func Line(text string) string { return strings.Join(strings.Fields(Plain(text)), " ") }

func isControl(r rune) bool {
	reordersText := '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
	return unicode.IsControl(r) && r != '\n' && r != '\t' || reordersText
}

var plainWord = lazy.Regexp(`^[\pL\pN_@%+=:,./-]+$`)

// ShellWord quotes text, if it needs that, as one word of a command to copy.
func ShellWord(text string) string {
	if text = Plain(text); plainWord().MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
