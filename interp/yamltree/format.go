package yamltree

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// FormatScalar writes a YAML value that may follow "key: " or "- ". Further lines start with indent.
func FormatScalar(text, indent string) string {
	switch {
	case strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && isHidden(r) }):
		return doubleQuote(text)
	case isPlain(text):
		return text
	case fitsBlock(text):
		lines := []string{"|-"}
		if strings.HasSuffix(text, "\n") {
			lines[0] = "|"
		}
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimRight(indent+line, " \n"))
		}
		return strings.Join(lines, "\n")
	}
	return quote(text)
}

// quote writes a YAML value on one line, in whichever quotes leave it more readable.
func quote(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.ContainsFunc(text, isHidden) {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return doubleQuote(text)
}

func isHidden(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\uFEFF' || r == '\uFFFE' || r == '\uFFFF' || r == unicode.ReplacementChar
}

// doubleQuote writes text in double quotes, with only the escapes that both YAML and expr read.
func doubleQuote(text string) string {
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

// EscapeTemplate escapes each ${{ in a text, so that a mod shows it and does not fill it in.
func EscapeTemplate(text string) string { return strings.ReplaceAll(text, "${{", `${{ "${{" }}`) }

// FormatLiteral writes text inside an expression.
func FormatLiteral(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.Contains(text, "`") && !strings.ContainsFunc(text, isHidden) {
		return "`" + text + "`"
	}
	return doubleQuote(text)
}

func formatKey(key string) string {
	if strings.Contains(key, "\n") {
		return quote(key)
	}
	return FormatScalar(key, "")
}

// hasSpareQuotes reports whether a scalar has quotes that YAML does not need. They keep a value such as "42" text.
func (n *Node) hasSpareQuotes() bool {
	return (n.Style == SingleQuoted || n.Style == DoubleQuoted) && (n.Text == "" || FormatScalar(n.Text, "") == n.Text)
}

// format writes what follows a key's colon or a dash that stands in a column, in block style.
func (n *Node) format(column int, afterDash bool) string {
	margin := strings.Repeat(" ", column+2)
	switch {
	case n.Kind == Empty:
		return strings.TrimRight(" "+n.Text, " ")
	case n.hasSpareQuotes():
		return " " + quote(n.Text)
	case n.Kind == Scalar:
		return " " + FormatScalar(n.Text, margin)
	case n.IsBare():
		return map[Kind]string{List: " []", Map: " {}"}[n.Kind]
	case afterDash:
		return " " + n.formatEntries(column+2)
	}
	return "\n" + margin + n.formatEntries(column+2)
}

// formatEntries writes the entries of a list or map, the first without its margin.
func (n *Node) formatEntries(column int) string {
	var lines []string
	for _, item := range n.Items {
		lines = append(lines, "-"+item.format(column, true))
	}
	for _, pair := range n.Pairs {
		lines = append(lines, formatKey(pair.Key.Text)+":"+pair.Value.format(column, false))
	}
	return strings.Join(lines, "\n"+strings.Repeat(" ", column))
}
