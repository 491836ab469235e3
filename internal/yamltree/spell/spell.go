// Package spell writes text so that it stays the same text in a manifest.
package spell

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// Scalar writes a YAML value that may follow "key: " or "- ". Further lines start with indent.
func Scalar(text, indent string) string {
	switch {
	case strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && isHidden(r) }):
		return quoted(text)
	case isPlain(text):
		return text
	case fitsBlock(text):
		lines := []string{map[bool]string{false: "|-", true: "|"}[strings.HasSuffix(text, "\n")]}
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimRight(indent+line, " \n"))
		}
		return strings.Join(lines, "\n")
	}
	return Quoted(text)
}

// Quoted writes a YAML value on one line, in whichever quotes leave it more readable.
func Quoted(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.ContainsFunc(text, isHidden) {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return quoted(text)
}

func isHidden(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\uFEFF' || r == '\uFFFE' || r == '\uFFFF' || r == unicode.ReplacementChar
}

// quoted is good for both YAML and expr.
func quoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\' || r == '\n' || r == '\t':
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		case isHidden(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + strings.ReplaceAll(out.String(), `"`, `\"`) + `"`
}

func isPlain(text string) bool {
	var doc yaml.Node
	if text == "" || strings.ContainsAny(text[:1], "-?") && len(text) < 3 || strings.HasPrefix(text, "“") || yaml.Unmarshal([]byte("- "+text), &doc) != nil {
		return false
	}
	n := doc.Content[0].Content[0]
	return n.Kind == yaml.ScalarNode && n.Style == 0 && n.Value == text && n.Tag != "!!null" && n.Tag != "!!merge"
}

func fitsBlock(text string) bool {
	return strings.Contains(text, "\n") && strings.TrimLeft(text, " \n") == text && !strings.HasSuffix(text, "\n\n") &&
		!strings.Contains(text+"\n", " \n")
}

// Text keeps a value in which ${{ }} would be filled in as it is.
func Text(text string) string { return strings.ReplaceAll(text, "${{", `${{ "${{" }}`) }

// Literal writes text inside an expression.
func Literal(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.Contains(text, "`") && !strings.ContainsFunc(text, isHidden) {
		return "`" + text + "`"
	}
	return quoted(text)
}
